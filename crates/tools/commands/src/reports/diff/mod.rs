//! Puts what `diff` has found in a program's output into words.
//!
//! The output has rounds to compare with the right ones, or only final answers, or nothing that can be
//! read. A `Style` gives the puzzle's own words, such as `day` for a round.

mod rounds;
mod unreadable;

use coach::Subject;
use coach::compare::{Difference, Rounds};
use coach::diff::{Diff, Review};
use coach::why::Finding;
use console::input::Input;
use console::text::BOLD;
use itertools::Itertools;
use puzzle_core::{Error, Mistake, Style};

use crate::reports::why;
pub(crate) use unreadable::Output;

const WHICH_INPUT: &str = "The input in use is the built-in example. If your program read a file, name it after the day.\n";

/// All that there is to say about a program's `output` on this `input`.
pub(crate) fn text(input: &Input, style: &Style, output: &Output, diff: &Diff) -> String {
    let mut text = match diff {
        Diff::Rounds(review) => of_review(style, review),
        Diff::Answers { findings, is_for_other_part } => {
            of_answers(input, style, findings, *is_for_other_part)
        }
        Diff::Unreadable { cause, input_size } => {
            unreadable::text(style, output, cause, *input_size)
        }
    };
    // If none of the output fits the example, the program has probably read another input.
    if input.is_example && diff.fits_nothing() {
        text += WHICH_INPUT;
    }
    text
}

/// Says how some rounds were read, how far they agree, and what their first difference is. It is for
/// `grade`'s report on a failing case.
pub(crate) fn rounds(subject: &Subject, rounds: &Rounds) -> Result<String, Error> {
    let style = subject.day.style.ok_or("this day has no rounds")?;
    Ok(rounds::text(style, rounds, Difference::find(subject, rounds)?.as_ref()))
}

/// The text for output that has rounds: how they compare, and which known mistakes would give them.
fn of_review(style: &Style, review: &Review) -> String {
    let mut text = String::new();
    if review.has_changed_part {
        let (part, other) = (review.rounds.part, review.rounds.part.other());
        text +=
            &format!("Your output agrees for longer with part {part} than with part {other}.\n");
    }
    text += &rounds::text(style, &review.rounds, review.difference.as_ref());
    text + &of_mistakes(style, &review.mistakes)
}

/// The mistakes that give the same rounds. If there are several, any one of them is enough.
fn of_mistakes(style: &Style, mistakes: &[&Mistake]) -> String {
    let names = mistakes.iter().map(|each| format!("{BOLD}{}{BOLD:#}", each.name)).join(" or ");
    let claim =
        format!("A program with the mistake {names} prints exactly these {}s.", style.round);
    match mistakes {
        [] => String::new(),
        [mistake] => format!("{claim} {}\n", mistake.advice),
        _ => format!("{claim}\n{}", mistakes.iter().map(|each| why::advice(each)).join("")),
    }
}

/// The text for output that has final answers but no rounds. Wrong answers are explained as in `why`.
/// If they are right, or right for the other part, the user is asked to print every round.
fn of_answers(
    input: &Input,
    style: &Style,
    findings: &[Finding],
    is_for_other_part: bool,
) -> String {
    let round_word = style.round;
    let no_rounds = format!("but no {round_word}s to compare; print every {round_word}");
    if findings.iter().all(Finding::is_right) {
        let parts = findings.iter().map(|finding| finding.part).join(" and of part ");
        format!("the output has the right final result of part {parts}, {no_rounds}\n")
    } else if is_for_other_part {
        let other = findings[0].part.other();
        format!("the output has part {other}'s right answer, {no_rounds}, and add --part {other}\n")
    } else {
        let explanation = why::explain(input, findings);
        format!("Your output has final answers, and no {round_word}s.\n\n{explanation}")
    }
}
