//! Describes an ambiguous program: the number that it seems to state as its answer is wrong or
//! missing, but another number in its output is right on every case. A person has to decide which one
//! the author means.
//!
//! So both numbers are quoted, each in its line from one run: the `right` one and the `stated` one.
//! There are no quotes if that run has to stay hidden, as one on a teacher's secret case does.

use coach::Printed;
use coach::grade::{Ambiguity, Quotes, Report};
use itertools::Itertools;
use puzzle_core::Part;

use super::causes;
use crate::reports::quote;

/// What all ambiguous programs have in common, for a class's summary.
pub(super) const IN_GENERAL: &str = "it is not clear which number is its answer";
/// What the summary tells the teacher to do about them.
pub(super) const TO_DO: &str =
    "Each row quotes two numbers. If the student means the first, the program is right.";

/// Both possibilities in one line, for a row of a class's results.
pub(super) fn in_short(report: &Report) -> String {
    let each_part = report.ambiguities.iter().map(part_in_short).join("; ");
    let mut text = format!("{IN_GENERAL}: {each_part}");
    if has_causes_to_tell(report) {
        text += &format!(" ({})", causes::all_in_short(&report.causes));
    }
    text
}

fn part_in_short(Ambiguity { part, quotes }: &Ambiguity) -> String {
    let Some(quotes) = quotes else {
        return format!("in part {part} another number than the stated one is always right");
    };
    let (candidate, advice) = (number_in_line(&quotes.right), how_to_settle(*part, Some(quotes)));
    let if_right = format!("if part {part}'s answer is {candidate}, it is right, and {advice}");
    match &quotes.stated {
        Some(stated) => format!("{if_right}; if it is {}, it is wrong", number_in_line(stated)),
        None => format!("{if_right}; if not, it gives no answer to part {part}"),
    }
}

/// Both possibilities in paragraphs, for the program's author.
pub(super) fn in_full(report: &Report) -> String {
    let mut text = report.ambiguities.iter().map(part_in_full).join("\n");
    if has_causes_to_tell(report) {
        text += "\nIf it is wrong, this is why.\n";
        // The doubt is between printed numbers, so the advice is for a program that prints its answer.
        let is_call = false;
        text.extend(report.causes.iter().map(|cause| causes::in_full(cause, is_call)));
    }
    text
}

fn part_in_full(Ambiguity { part, quotes }: &Ambiguity) -> String {
    let advice = how_to_settle(*part, quotes.as_ref());
    let Some(Quotes { right, stated, .. }) = quotes else {
        return format!(
            "In part {part}, the number that it states is not always right, but another one is. If \
             that one is your answer, the program is right, and {advice}. If not, it is wrong.\n"
        );
    };
    let if_right = format!(
        "If the {} in this line is your answer to part {part}, the program is right, and {advice}:\n{}",
        number(right),
        quote::lines([&right.line])
    );
    match stated {
        Some(stated) => format!(
            "{if_right}If the {} in this line is, it is wrong:\n{}",
            number(stated),
            quote::lines([&stated.line])
        ),
        None => format!("{if_right}If not, it gives no answer to part {part}.\n"),
    }
}

/// How the author can make the right number the stated answer.
fn how_to_settle(part: Part, quotes: Option<&Quotes>) -> String {
    if quotes.is_some_and(|quotes| quotes.needs_no_label) {
        format!("printing it last or as `Part {part}: N` settles it")
    } else {
        format!("printing it last as `Part {part}: N` settles it")
    }
}

/// Whether to add the report's causes, which say why the stated answers are wrong. They are left out if
/// the quotes show that a part has no stated answer, since they would only repeat that.
fn has_causes_to_tell(report: &Report) -> bool {
    let mut all_quotes = report.ambiguities.iter().filter_map(|each| each.quotes.as_ref());
    !report.causes.is_empty() && all_quotes.all(|quotes| quotes.stated.is_some())
}

fn number_in_line(answer: &Printed) -> String {
    format!("the {} in `{}`", number(answer), quote::line(&answer.line))
}

/// The number, or the word `text` for an answer that is not one.
fn number(answer: &Printed) -> String {
    answer.number.map_or("text".into(), |number| number.to_string())
}
