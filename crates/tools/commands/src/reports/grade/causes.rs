//! The words for each [`Cause`], which is a reason that `grade` has found for a program's failure.
//!
//! [`in_short`] is for a row of a class's results, and [`in_full`] for the report on one program. Text
//! that came from the program, such as a crash's message, is empty if it is withheld from a student, so
//! such causes have a second wording without it. `is_call` is true if one of the program's functions
//! was graded, with `--call`.

use std::time::Duration;

use coach::cause::{Faults, Miss};
use coach::grade::Cause;
use console::text::{BOLD, shown};
use itertools::Itertools;
use launcher::{FileForm, InputFault};
use puzzle_core::{Part, printable};

use crate::reports::quote;

/// The cause as a clause that is safe to print, such as `it gives no answer`.
pub(super) fn in_short(cause: &Cause) -> String {
    match cause {
        Cause::Input { fault, is_right_otherwise } => input_fault(fault, *is_right_otherwise),
        Cause::ReturnsNothing { prints_right_answers: true } => {
            "it prints the right answers, but returns nothing".into()
        }
        Cause::ReturnsNothing { .. } => "it returns nothing".into(),
        Cause::ReturnsOther(value) if value.is_empty() => {
            "it returns something other than one number".into()
        }
        Cause::ReturnsOther(value) => {
            format!("it returns `{}`, which is not one number", quote::line(value))
        }
        Cause::BadStatus => {
            "it gives the right answers, but ends with a status other than 0".into()
        }
        Cause::PartsSwapped => "its parts are swapped".into(),
        Cause::OtherPart => "it gives the other part's answer".into(),
        Cause::OnePart { part, passed } => {
            format!("it answers only part {part}, which is right on {passed} of the cases")
        }
        Cause::WrongRule { alternatives, .. } => wrong_rule_in_short(alternatives),
        Cause::NeedsForm { works, fails } => format!(
            "it fails on a file with {}, and is right on one with {}",
            form_differences(*fails, *works),
            form_differences(*works, *fails)
        ),
        Cause::OnlyOwnInput => "it is right on your own input, but fails on most others".into(),
        Cause::Crash(message) if message.is_empty() => "it crashes".into(),
        Cause::Crash(message) => quote::line(&message.lines().map(str::trim).join(" ")),
        Cause::SilentCrash(status) => format!("it crashed ({status})"),
        Cause::Hangs(limit) => {
            format!("it had not stopped after {} on a small case", seconds(*limit))
        }
        Cause::TooSlow => "it is right wherever it finishes, but too slow to check".into(),
        Cause::FinishesNoCase(limit) => {
            format!("it had not stopped after {} on any case", seconds(*limit))
        }
        Cause::NoAnswer => "it gives no answer".into(),
    }
}

/// All the causes in one line, each said once.
pub(super) fn all_in_short(causes: &[Cause]) -> String {
    causes.iter().map(in_short).unique().join("; ")
}

/// The cause in whole sentences, with what to look for in the program.
pub(super) fn in_full(cause: &Cause, is_call: bool) -> String {
    let advice = match cause {
        Cause::WrongRule { part, alternatives } => return wrong_rule_in_full(*part, alternatives),
        Cause::Crash(message) if !message.is_empty() => {
            return format!("It crashes, with this message:\n{}", quote::lines(message.lines()));
        }
        Cause::Input { .. } if is_call => " Open the file whose name the function is given.",
        Cause::Input { fault: InputFault::SameOutput, .. } => {
            " If the input is pasted into its source, or opened by an absolute path, read it from \
             a file in the program's own folder, or from standard input."
        }
        Cause::Input { fault: InputFault::AbsolutePath(_), .. } => {
            " Open it by a short name, such as input.txt, so that the program runs anywhere."
        }
        Cause::ReturnsNothing { .. } => " The function has to return its answer, not print it.",
        Cause::ReturnsOther(_) => " The function has to return the number alone.",
        Cause::BadStatus => " A program that has succeeded ends with status 0.",
        Cause::PartsSwapped => " It gives part 2's answer for part 1, and part 1's for part 2.",
        Cause::NeedsForm { .. } => " Look at how it splits the file into lines.",
        Cause::OnlyOwnInput => {
            " See whether it takes something for granted, such as the input's size."
        }
        Cause::Hangs(_) => {
            " That case takes most programs a moment, so look for a loop that does not end."
        }
        Cause::NoAnswer => " Print the count once the run has ended.",
        _ => "",
    };
    format!("{}.{advice}\n", capitalised(&in_short(cause)))
}

fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().unwrap_or_default().to_ascii_uppercase();
    format!("{first}{}", letters.as_str())
}

pub(super) const NAME_THE_FILE: &str = "If it opens a file, say which, as in `--as data.txt`.";

/// The option of `grade` that may help, for whoever runs it.
pub(super) fn option_to_try(cause: &Cause, is_call: bool) -> Option<String> {
    Some(match cause {
        Cause::Input { fault: InputFault::CannotOpen(_) | InputFault::SameOutput, .. }
            if !is_call =>
        {
            NAME_THE_FILE.into()
        }
        Cause::OnePart { part, .. } => format!("To grade that part alone, add `--part {part}`."),
        Cause::OtherPart => "If it solves that part, say so with `--part`.".into(),
        Cause::TooSlow => "Give it more time with `--timeout SECONDS`.".into(),
        Cause::Hangs(_) | Cause::FinishesNoCase(_) => {
            "If it is only slow, give it more time with `--timeout SECONDS`.".into()
        }
        _ => return None,
    })
}

/// A time limit, rounded down so that the program is sure to have had that long.
pub(super) fn seconds(limit: Duration) -> String {
    match limit.as_secs() {
        0 => format!("{} ms", limit.as_millis()),
        1 => "1 second".into(),
        seconds => format!("{seconds} seconds"),
    }
}

fn input_fault(fault: &InputFault, is_right_otherwise: bool) -> String {
    match fault {
        InputFault::SameOutput => "it does the same whatever input it is given".into(),
        InputFault::CannotOpen(message) if message.is_empty() => "it cannot open a file".into(),
        InputFault::AbsolutePath(path) if path.is_empty() => {
            "it opens an absolute path, where no case can be put".into()
        }
        InputFault::CannotOpen(message) => {
            format!("it cannot open a file: {}", quote::line(message))
        }
        InputFault::AbsolutePath(path) => {
            format!("it opens the absolute path {}, where no case can be put", printable(path))
        }
        InputFault::IgnoresParameter(file) => {
            let though = if is_right_otherwise { ", though its answers are right" } else { "" };
            let file =
                if file.as_os_str().is_empty() { "another file".into() } else { shown(file) };
            format!("it ignores its parameter and opens {file}{though}")
        }
    }
}

/// The names of the mistakes, and then the other faults.
fn clauses(faults: &Faults) -> Vec<String> {
    let names = faults.mistakes.iter().map(|mistake| mistake.name.into());
    names.chain(unnamed(faults)).collect()
}

/// A clause for each fault that is not a named mistake: other changes to the rule, and then an answer
/// that is too high or too low.
fn unnamed(faults: &Faults) -> impl Iterator<Item = String> {
    let miss = faults.miss.map(|Miss { is_high, is_by_one }| {
        let distance = if is_by_one { "one " } else { "" };
        format!("the answer is {distance}too {}", if is_high { "high" } else { "low" })
    });
    faults.changes.iter().cloned().chain(miss)
}

/// Each of the `alternatives` is a set of faults that would explain the program's results by itself.
/// They are joined as in `A or B`, or as in `A and B, or else C`.
fn wrong_rule_in_short(alternatives: &[Faults]) -> String {
    let any_has_several_faults = alternatives.iter().any(|faults| clauses(faults).len() > 1);
    let separator = if any_has_several_faults { ", or else " } else { " or " };
    alternatives.iter().map(|faults| clauses(faults).join(" and ")).join(separator)
}

/// The same alternatives with a line for each fault, and advice on each named mistake.
fn wrong_rule_in_full(part: Part, alternatives: &[Faults]) -> String {
    let list = |faults: &Faults| {
        let named = faults
            .mistakes
            .iter()
            .map(|mistake| format!("{BOLD}{}{BOLD:#}: {}\n", mistake.name, mistake.advice));
        let others = unnamed(faults).map(|clause| format!("{BOLD}{clause}{BOLD:#}\n"));
        format!("  {}", named.chain(others).join("  and "))
    };
    let faults = if clauses(&alternatives[0]).len() == 1 { "this fault" } else { "these faults" };
    format!(
        "In part {part} it behaves as if it had {faults}, on new inputs too:\n{}",
        alternatives.iter().map(list).join("or, which gives the same results:\n")
    )
}

/// What `form` has that `other` does not, as in `CRLF line ends and no final newline`.
pub(super) fn form_differences(form: FileForm, other: FileForm) -> String {
    let features = |form: FileForm| {
        let ending = match form.final_newlines {
            0 => "no final newline",
            1 => "a final newline",
            _ => "empty lines at its end",
        };
        let mark =
            if form.has_byte_order_mark { "a byte-order mark" } else { "no byte-order mark" };
        [mark, if form.has_crlf { "CRLF line ends" } else { "LF line ends" }, ending]
    };
    features(form).into_iter().filter(|feature| !features(other).contains(feature)).join(" and ")
}
