//! Shows one failing case: the input, what the program did with it, and how to find the fault.
//!
//! ```text
//! The smallest case that fails is diagonal-neighbours:
//!   | L.L
//!   | .L.
//!   | L.L
//! Part 1: expected 4, got 5 from the line `Answer: 5`.
//!
//! A right run of part 1 starts like this.
//! ```

use coach::Subject;
use coach::compare::Agreement;
use coach::grade::{
    AnswerVerdict, Cause, Failure, Mark, OWN_INPUT, Origin, PartResult, Privacy, Report, TestCase,
};
use console::text::shown;
use draw::scene::Scene;
use itertools::Itertools;
use launcher::Exit;
use puzzle_core::{Error, Options, Text, printable};

use super::causes::seconds;
use super::report::Audience;
use crate::reports::{diff, quote, worked};

/// How many right rounds are shown to a program that prints none.
const FIRST_ROUNDS: u64 = 2;

/// A notice of a case that has failed, for somebody who is waiting for the report.
pub(crate) fn early_notice(case: &TestCase) -> String {
    let mut text =
        format!("It fails on {}. The report follows when all is checked.\n", case_name(&case.name));
    // The user's own input is not quoted, since its answers may have to stay hidden.
    if let Some(input) = quote::case(&case.input).filter(|_| case.privacy != Privacy::Own) {
        text += &input;
        for (part, expected) in (1..).zip(&case.expected) {
            text.extend(
                expected
                    .as_deref()
                    .map(|each| format!("Part {part}: expected {}.\n", printable(each))),
            );
        }
    }
    text + "\n"
}

fn case_name(name: &str) -> String {
    if name == OWN_INPUT { "your own input".into() } else { printable(name) }
}

/// One of a report's failures, as it is shown to one reader.
pub(super) struct ShownFailure<'a> {
    pub(super) report: &'a Report,
    pub(super) failure: &'a Failure,
    pub(super) audience: &'a Audience,
}

impl ShownFailure<'_> {
    /// Two paragraphs: the case with what the program did on it, and then its rounds. `is_saved` is
    /// true only for a report's first failure, since only that case is saved in a file.
    pub(super) fn paragraphs(&self, is_saved: bool) -> [String; 2] {
        let saved = if is_saved { self.where_it_is_saved() } else { String::new() };
        let case = self.input() + &saved + &self.wrong_answers() + &self.ending();
        [case, self.rounds().unwrap_or_default()]
    }

    fn is_for_student(&self) -> bool {
        matches!(self.audience, Audience::Student)
    }

    fn input(&self) -> String {
        let Failure { result, origin, input, .. } = self.failure;
        let name = case_name(&result.name);
        let heading = match origin {
            _ if name.is_empty() => "It fails on this case:\n".into(),
            Origin::CutDown => format!("It fails on this case, which is cut down from {name}:\n"),
            Origin::Smallest => format!("The smallest case that fails is {name}:\n"),
            Origin::Clearest => format!("One case that fails is {name}:\n"),
        };
        // A student has no other way to get the case, so it is shown however large it is.
        if self.is_for_student() {
            return heading + &quote::lines(String::from_utf8_lossy(input).lines());
        }
        heading + &quote::case(input).unwrap_or("  (too large to show)\n".into())
    }

    fn where_it_is_saved(&self) -> String {
        let day = format!("day{:02}", self.report.number);
        match self.audience {
            Audience::User { saved_case: Some(Ok(path)) } => {
                format!("It is saved as {}, for `trace {day}` or `diff {day}`.\n", shown(path))
            }
            Audience::User { saved_case: Some(Err(error)) } => {
                format!("It could not be saved: {error}\n")
            }
            _ => String::new(),
        }
    }

    fn wrong_answers(&self) -> String {
        let results = self.failure.result.parts.iter();
        let wrong = results.filter(|result| result.verdict != AnswerVerdict::Right);
        wrong
            .map(|result| format!("Part {}: {}.\n", result.part, self.wrong_answer(result)))
            .join("")
    }

    fn wrong_answer(&self, result: &PartResult) -> String {
        // If the right answer is withheld, only the verdict is given.
        let Some(expected) = result.expected.as_deref().map(printable) else {
            return match result.verdict {
                AnswerVerdict::TooHigh => "its answer is too high",
                AnswerVerdict::TooLow => "its answer is too low",
                AnswerVerdict::Missing => "no answer",
                _ => "its answer is wrong",
            }
            .into();
        };
        let Some(given) = &result.given else {
            return format!("expected {expected}, got no answer");
        };
        let line = quote::line(&given.line);
        match given.number.filter(|_| result.verdict != AnswerVerdict::DifferentText) {
            None => format!("expected {expected}, got `{line}`"),
            Some(number) if self.report.method.is_call => {
                format!("expected {expected}, returned {number}")
            }
            Some(number) => format!("expected {expected}, got {number} from the line `{line}`"),
        }
    }

    /// How the run ended, if that was not with an answer.
    fn ending(&self) -> String {
        let Failure { exit, message, time_limit, result, .. } = self.failure;
        let sentence = match (exit, message, time_limit) {
            (_, _, Some(limit)) => {
                format!("The program had not stopped after {}.", seconds(*limit))
            }
            (Exit::Failure(status), Some(message), _) => {
                let message = quote::lines(message.lines());
                return format!("The program ended with {status}, and this message:\n{message}");
            }
            (Exit::Failure(status), None, _) => format!("The program ended with {status}."),
            _ if result.mark == Mark::NoAnswer && !self.report.method.is_call => {
                "An answer is read as the last whole number of a line.".into()
            }
            _ => return String::new(),
        };
        match &self.failure.last_lines {
            _ if self.report.method.is_call => sentence + "\n",
            Some(lines) if lines.is_empty() => sentence + " It printed nothing.\n",
            Some(lines) if !self.is_for_student() => {
                format!("{sentence} The end of its output:\n{}", quote::lines(lines))
            }
            _ => sentence + "\n",
        }
    }

    /// Where the program's rounds first go wrong, or else the right first rounds of a small case.
    fn rounds(&self) -> Result<String, Error> {
        let (Report { day, number, causes, .. }, failure) = (self.report, self.failure);
        let Some(style) = day.style.filter(|_| causes.iter().all(may_be_in_the_rounds)) else {
            return Ok(String::new());
        };
        let text = &Text::decode(failure.input.clone())?;
        let puzzle = &*(day.parse)(text, &mut Vec::new())?;
        // A student is not told how far the rounds agreed before a timeout, since that differs from
        // run to run. A wrong round is still shown.
        let is_cut_short = self.is_for_student() && failure.exit == Exit::OutOfTime;
        let rounds = failure.rounds.as_deref().filter(|rounds| match rounds.agreement {
            Agreement::Differs(_) => true,
            Agreement::RightAnswer => false,
            _ => !is_cut_short,
        });
        if let Some(rounds) = rounds {
            let subject =
                Subject { day, number: *number, text, puzzle, options: Options::default() };
            return diff::rounds(&subject, rounds);
        }
        if failure.result.mark == Mark::Crashed || failure.result.privacy == Privacy::Own {
            return Ok(String::new());
        }

        let (part, name) = (failure.part, style.round);
        let scene = Scene { puzzle, style, part };
        let drawing = worked::first_rounds(&scene, FIRST_ROUNDS)?;
        let mut paragraph =
            format!("A right run of part {part} starts like this.\n{}", drawing.text);
        if puzzle.last_round(part, &Options::default())? == 0 {
            paragraph += &worked::lines_that_meet(day, &scene, text);
        }
        let has_cause =
            |cause: &Cause| matches!(cause, Cause::WrongRule { part: own, .. } if *own == part);
        if failure.result.mark == Mark::Wrong && !causes.iter().any(has_cause) {
            // A wrong answer shows in the drawing only if that has the whole run.
            paragraph += &match drawing.is_whole_run {
                true => "Work through it by hand, and compare.\n".into(),
                false => format!(
                    "The fault may show only later. To find the first wrong {name}, print each \
                     {name}'s count, as in `{name} 3: 51`, and have it graded again.\n"
                ),
            };
        }
        Ok(paragraph)
    }
}

/// Whether the failing case's rounds could help with this cause. They cannot if the fault lies
/// elsewhere, such as in how the program gets its input or returns its answer.
fn may_be_in_the_rounds(cause: &Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        WrongRule { .. }
            | OnePart { .. }
            | OnlyOwnInput
            | Crash(_)
            | SilentCrash(_)
            | Hangs(_)
            | FinishesNoCase(_)
            | NoAnswer
    )
}
