//! The section of a `grade` report that shows one failing case, so that the program's author can find
//! the fault: the input, what the program did with it, and how the rounds should have gone.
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
use coach::compare::{Agreement, Rounds};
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

/// How many right rounds are drawn after round 0.
const FIRST_ROUNDS: u64 = 2;

/// A notice of a case that has failed, for somebody who is waiting for the report.
pub(crate) fn early_notice(case: &TestCase) -> String {
    let mut text =
        format!("It fails on {}. The report follows when all is checked.\n", case_name(&case.name));
    // The user's own input is not quoted, since its answers may have to stay hidden.
    if case.privacy != Privacy::Own
        && let Some(input) = quote::case(&case.input)
    {
        text += &input;
        for (part, expected) in (1..).zip(&case.expected) {
            if let Some(expected) = expected {
                text += &format!("Part {part}: expected {}.\n", printable(expected));
            }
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
        // The rounds are only an aid, so the report goes on without them if they cannot be worked out.
        [case, self.rounds().unwrap_or_default()]
    }

    fn is_for_student(&self) -> bool {
        matches!(self.audience, Audience::Student)
    }

    fn input(&self) -> String {
        let Failure { result, origin, input, .. } = self.failure;
        let name = case_name(&result.name);
        let heading = match origin {
            // The case has no name that may be shown.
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
        let compared_number =
            if result.verdict == AnswerVerdict::DifferentText { None } else { given.number };
        match compared_number {
            None => format!("expected {expected}, got `{line}`"),
            Some(number) if self.report.method.is_call => {
                format!("expected {expected}, returned {number}")
            }
            Some(number) => format!("expected {expected}, got {number} from the line `{line}`"),
        }
    }

    /// Says so if the program ran out of time, ended with an error, or printed no answer.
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
        sentence + &self.end_of_output()
    }

    /// What follows the sentence of [`Self::ending`]: the program's last lines, or only a line break.
    fn end_of_output(&self) -> String {
        match &self.failure.last_lines {
            // A function that is called is graded on what it returns, whatever it prints.
            _ if self.report.method.is_call => "\n".into(),
            Some(lines) if lines.is_empty() => " It printed nothing.\n".into(),
            Some(lines) if !self.is_for_student() => {
                format!(" The end of its output:\n{}", quote::lines(lines))
            }
            _ => "\n".into(),
        }
    }

    /// Compares the rounds that the program printed with the right ones, or else draws the first right
    /// rounds. It is empty where neither would help.
    fn rounds(&self) -> Result<String, Error> {
        let Report { day, number, causes, .. } = self.report;
        let Failure { input, result, part, .. } = self.failure;
        // Only a puzzle that has rounds has a style to draw them in.
        let Some(style) = day.style else { return Ok(String::new()) };
        if !causes.iter().all(may_be_in_the_rounds) {
            return Ok(String::new());
        }
        let text = &Text::decode(input.clone())?;
        let puzzle = &*(day.parse)(text, &mut Vec::new())?;
        if let Some(rounds) = self.comparison_worth_showing() {
            let subject =
                Subject { day, number: *number, text, puzzle, options: Options::default() };
            return diff::rounds(&subject, rounds);
        }
        // A drawing does not explain a crash, and one of the user's own input could be a spoiler.
        if result.mark == Mark::Crashed || result.privacy == Privacy::Own {
            return Ok(String::new());
        }
        self.first_right_rounds(&Scene { puzzle, style, part: *part }, text)
    }

    /// How the rounds that the program printed compare with the right ones, if that helps the reader.
    fn comparison_worth_showing(&self) -> Option<&Rounds> {
        let rounds = self.failure.rounds.as_deref()?;
        let is_worth_showing = match rounds.agreement {
            Agreement::Differs(_) => true,
            // The rounds and the final answer all agree, so they show no fault.
            Agreement::RightAnswer => false,
            // How far a program gets before a timeout varies, and a student's report must not.
            _ => !(self.is_for_student() && self.failure.exit == Exit::OutOfTime),
        };
        is_worth_showing.then_some(rounds)
    }

    /// Draws how the rounds should start on this `input`. For a wrong answer that no known wrong rule
    /// explains, it adds how to look for the fault.
    fn first_right_rounds(&self, scene: &Scene, input: &Text) -> Result<String, Error> {
        let part = scene.part;
        let drawing = worked::first_rounds(scene, FIRST_ROUNDS)?;
        let mut paragraph =
            format!("A right run of part {part} starts like this.\n{}", drawing.text);
        // A part that takes no step, such as day 24's first, depends only on where each line leads.
        if scene.puzzle.last_round(part, &Options::default())? == 0 {
            paragraph += &worked::lines_that_meet(&self.report.day, scene, input);
        }
        let is_explained =
            self.report.causes.iter().any(
                |cause| matches!(cause, Cause::WrongRule { part: faulty, .. } if *faulty == part),
            );
        if self.failure.result.mark == Mark::Wrong && !is_explained {
            paragraph += &how_to_find_the_fault(drawing.is_whole_run, scene.style.round);
        }
        Ok(paragraph)
    }
}

/// `round_word` is what the puzzle calls a round, such as `day`.
fn how_to_find_the_fault(is_every_round_drawn: bool, round_word: &str) -> String {
    if is_every_round_drawn {
        return "Work through it by hand, and compare.\n".into();
    }
    format!(
        "The fault may show only later. To find the first wrong {round_word}, print each \
         {round_word}'s count, as in `{round_word} 3: 51`, and have it graded again.\n"
    )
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
