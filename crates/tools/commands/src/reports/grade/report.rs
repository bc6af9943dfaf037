//! The full report on one program: its result, the causes, and a case that fails.

use std::io;
use std::path::PathBuf;

use coach::Subject;
use coach::compare::Agreement;
use coach::grade::{
    AnswerVerdict, Cause, Failure, Mark, Method, OWN_INPUT, Origin, PartResult, Report,
};
use console::text::{BOLD, duration, shown};
use draw::scene::Scene;
use itertools::Itertools;
use launcher::{BuildError, Exit, FileForm, NotRun, OutputSource};
use puzzle_core::{Error, Options, Part, Text, printable};

use super::causes;
use super::submission::{Submission, mark_words};
use crate::reports::{diff, quote, worked};

/// How many right rounds are shown to a program that prints none.
const FIRST_ROUNDS: u64 = 2;

const SANDBOX_LIMITS: &str = "It says that it was denied something. It ran in a sandbox, which keeps \
    a program to a copy of its own folder, and off the network.\n";

/// Who reads a report.
pub(crate) enum Audience {
    /// A student, who has only the report. It has no option, no time and nothing else that would
    /// differ between two runs.
    Student,
    /// Whoever ran the command.
    User {
        /// Where the failing case was saved, if there is one.
        saved_case: Option<io::Result<PathBuf>>,
    },
}

/// The report, in paragraphs. Only a student gets one if the work was not graded.
pub(crate) fn text(submission: &Submission, audience: Audience) -> String {
    match &submission.result {
        Ok(report) => Writer { submission, report, audience }.text(),
        Err(NotRun::DoesNotBuild(build)) => does_not_build(build),
        Err(NotRun::NoFunction(_)) => format!("No case was run: {}.\n", submission.reason()),
        Err(NotRun::Toolchain(_) | NotRun::Shortage(_)) => {
            "Your work has not been graded, through no fault of yours.\n".into()
        }
        Err(_) => {
            // What follows a semicolon is advice for whoever grades.
            let reason = submission.reason();
            let fault = reason.split("; ").next().unwrap_or_default();
            format!("Your work has not been graded, and a person has to look at it: {fault}.\n")
        }
    }
}

fn does_not_build(build: &BuildError) -> String {
    let mut text = format!("{BOLD}The program does not build, so no case was run.{BOLD:#}\n");
    text += &quote::lines(build.error.lines());
    if let Some(toolchain) = &build.toolchain {
        text += &format!("It was built with {}.\n", printable(toolchain));
    }
    if build.was_refused { text + SANDBOX_LIMITS } else { text }
}

/// Hides every number of a line but the answer, since a time would differ between two runs.
fn without_other_numbers(line: &str, answer: i128) -> String {
    let answer = answer.unsigned_abs().to_string();
    let mut text = String::new();
    for (is_number, characters) in &line.chars().chunk_by(char::is_ascii_digit) {
        let piece: String = characters.collect();
        text += if is_number && piece != answer { "…" } else { &piece };
    }
    text
}

struct Writer<'a> {
    submission: &'a Submission,
    report: &'a Report,
    audience: Audience,
}

impl Writer<'_> {
    fn text(&self) -> String {
        let mut paragraphs = match self.audience {
            Audience::Student => vec![self.tally() + &self.causes()],
            Audience::User { .. } => vec![self.tally() + &self.method(), self.causes()],
        };
        paragraphs.push(self.refusal());
        // No case is to blame if the program never got its input.
        let has_input = !matches!(self.report.causes[..], [Cause::Input { .. }]);
        if let Some(failure) = self.report.failure.as_ref().filter(|_| has_input) {
            paragraphs.push(self.failing_case(failure) + &self.what_happened(failure));
            paragraphs.extend(self.rounds(failure).ok());
        }
        if self.is_for_student() {
            paragraphs.extend([self.case_list(), self.method()]);
        }
        paragraphs.iter().filter(|paragraph| !paragraph.is_empty()).join("\n")
    }

    fn is_for_student(&self) -> bool {
        matches!(self.audience, Audience::Student)
    }

    fn tally(&self) -> String {
        let (passed, cases) = (self.submission.passed(), self.submission.cases());
        let tally = match self.report.causes.first() {
            _ if passed == cases => format!("{passed} of {cases} cases right"),
            Some(Cause::OnePart { part, passed }) => format!(
                "{passed} of {cases} cases right in part {part}, and no answer to part {}",
                part.other()
            ),
            _ => format!("{passed} of {cases} cases right: {}", self.submission.failures()),
        };
        format!("{BOLD}{tally}.{BOLD:#}\n")
    }

    /// What was run, what was found out about its input and output, and how long it took.
    fn method(&self) -> String {
        let Method { ran, opened, form, is_own_form, unusual_answers, .. } = &self.report.method;
        let mut text = String::new();
        if let Some(file) = opened {
            text += &format!("It opens {}, so each case was put there, in a copy.\n", shown(file));
        }
        text += &self.output_source();
        if *form != FileForm::PLAIN {
            let reason = if *is_own_form { "as your own file has" } else { "which it needs" };
            let differences = causes::form_differences(*form, FileForm::PLAIN);
            text += &format!("The cases had {differences}, {reason}.\n");
        }
        for (part, answer) in unusual_answers {
            let number = answer.number.unwrap_or_default();
            let line = match self.audience {
                Audience::Student => quote::line(&without_other_numbers(&answer.line, number)),
                Audience::User { .. } => quote::line(&answer.line),
            };
            text += &format!("Its answer to part {part} is read like the {number} in `{line}`.\n");
        }
        let is_one_part = matches!(self.report.causes.first(), Some(Cause::OnePart { .. }));
        if let Some(own) = self.report.cases.iter().find(|case| case.is_own && !is_one_part) {
            text += match own.mark {
                Mark::Right => "It is right on your own input.\n",
                Mark::Wrong | Mark::Crashed | Mark::NoAnswer => "It fails on your own input.\n",
                Mark::OutOfTime => "It runs out of time on your own input.\n",
                Mark::Skipped => "",
            };
        }
        text += &format!("What was run: {}\n", quote::line(ran));
        let largest = self.report.cases.last();
        let finished = largest.filter(|case| matches!(case.mark, Mark::Right | Mark::Wrong));
        if let Some(time) = finished.and_then(|case| case.time).filter(|_| !self.is_for_student()) {
            text += &format!("It took {} on the largest case.\n", duration(time));
        }
        text
    }

    fn output_source(&self) -> String {
        let place = match &self.report.method.source {
            OutputSource::Stdout => return String::new(),
            OutputSource::Stderr => "standard error".into(),
            // A program could name the file after a secret case.
            OutputSource::File(_) if self.is_for_student() => "the file that it writes".into(),
            OutputSource::File(name) => format!("the file {}, which it writes", printable(name)),
        };
        format!("It prints no answer on standard output, so the answer was read from {place}.\n")
    }

    /// What the sandbox has denied a program that has then failed.
    fn refusal(&self) -> String {
        match self.report.method.refusal.as_ref().filter(|_| !self.report.is_pass()) {
            None => String::new(),
            // The line may be from a run on a secret case.
            Some(_) if self.is_for_student() => SANDBOX_LIMITS.into(),
            Some(line) => quote::lines([line]) + SANDBOX_LIMITS,
        }
    }

    fn causes(&self) -> String {
        let report = self.report;
        let mut text = String::new();
        let mut options = Vec::new();
        for cause in &report.causes {
            // The tally has said this already.
            if !matches!(cause, Cause::OnePart { .. }) {
                text += &causes::in_full(cause, report.method.is_call);
            }
            options.extend(causes::option_to_try(cause, report.method.is_call));
        }
        if text.is_empty() && report.failure.is_some() {
            text += "No known mistake fits these results. Work through the case by hand, and compare.\n";
        }
        if let Some(part) = self.only_right_part().filter(|_| report.causes.is_empty()) {
            options.push(format!("If it is meant to solve only part {part}, add `--part {part}`."));
        }
        if !self.is_for_student() {
            text.extend(options.iter().map(|option| format!("{option}\n")));
        }
        text
    }

    /// The part that is right on every case, if the other is wrong on most.
    fn only_right_part(&self) -> Option<Part> {
        let cases = &self.report.cases;
        let results = cases.iter().flat_map(|case| &case.parts);
        let right = results.filter(|result| result.verdict == AnswerVerdict::Right);
        let is_always_right = |&part: &Part| {
            right.clone().filter(|result| result.part == part).count() == cases.len()
        };
        let is_mostly_wrong = cases[0].parts.len() == 2 && 2 * self.report.passed() < cases.len();
        Part::BOTH.into_iter().find(is_always_right).filter(|_| is_mostly_wrong)
    }

    fn failing_case(&self, failure: &Failure) -> String {
        let name = match failure.result.name.as_str() {
            OWN_INPUT => "your own input".into(),
            name => printable(name),
        };
        let mut text = match failure.origin {
            Origin::CutDown => format!("It fails on this case, which is cut down from {name}:\n"),
            Origin::Smallest => format!("The smallest case that fails is {name}:\n"),
            Origin::Clearest => format!("One case that fails is {name}:\n"),
        };
        let Audience::User { saved_case } = &self.audience else {
            return text + &quote::lines(String::from_utf8_lossy(&failure.input).lines());
        };
        text += &quote::case(&failure.input).unwrap_or("  (too large to show)\n".into());
        let day = format!("day{:02}", self.report.number);
        text + &match saved_case {
            Some(Ok(path)) => {
                format!("It is saved as {}, for `trace {day}` or `diff {day}`.\n", shown(path))
            }
            Some(Err(error)) => format!("It could not be saved: {error}\n"),
            None => String::new(),
        }
    }

    /// What was expected in each part that failed, and what the program did.
    fn what_happened(&self, failure: &Failure) -> String {
        let mut text = String::new();
        for result in &failure.result.parts {
            if result.verdict != AnswerVerdict::Right {
                text += &format!("Part {}: {}.\n", result.part, self.wrong_answer(result));
            }
        }
        let time = failure.result.time.filter(|_| !self.is_for_student());
        match (&failure.exit, &failure.message) {
            (Exit::OutOfTime, _) => {
                let after = time.map(|time| format!(" after {}", duration(time)));
                text + &format!("The program was stopped{}.", after.unwrap_or_default())
                    + &self.last_lines(failure)
            }
            (Exit::Failure(status), None) => {
                text + &format!("The program ended with {status}.{}", self.last_lines(failure))
            }
            (Exit::Failure(status), Some(message)) => {
                let message = quote::lines(message.lines());
                text + &format!("The program ended with {status}, and this message:\n{message}")
            }
            _ if failure.result.mark == Mark::NoAnswer && !self.report.method.is_call => {
                text + "An answer is read as the last whole number of a line."
                    + &self.last_lines(failure)
            }
            _ => text,
        }
    }

    fn wrong_answer(&self, result: &PartResult) -> String {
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
        match given.number.filter(|_| result.verdict != AnswerVerdict::Wrong) {
            None => format!("expected {expected}, got `{}`", quote::line(&given.line)),
            Some(number) if self.report.method.is_call => {
                format!("expected {expected}, returned {number}")
            }
            Some(number) if self.is_for_student() => format!("expected {expected}, got {number}"),
            Some(number) => {
                let line = quote::line(&given.line);
                format!("expected {expected}, got {number} from the line `{line}`")
            }
        }
    }

    /// The end of a sentence, with the program's last lines if they are worth showing.
    fn last_lines(&self, failure: &Failure) -> String {
        match &failure.last_lines {
            _ if self.report.method.is_call => "\n".into(),
            Some(lines) if lines.is_empty() => " It printed nothing.\n".into(),
            Some(lines) if !self.is_for_student() => {
                format!(" The end of its output:\n{}", quote::lines(lines))
            }
            _ => "\n".into(),
        }
    }

    /// Where the program's rounds first go wrong, or else the right first rounds of a small case.
    fn rounds(&self, failure: &Failure) -> Result<String, Error> {
        let is_about_the_rule = |cause: &Cause| {
            use Cause::*;
            matches!(
                cause,
                WrongRule { .. }
                    | OnePart { .. }
                    | OnlyOwnInput
                    | Crash(_)
                    | NeverStops
                    | NeverFinishes
                    | NoAnswer
            )
        };
        let Report { day, number, causes, .. } = self.report;
        let Some(style) = day.style.filter(|_| causes.iter().all(is_about_the_rule)) else {
            return Ok(String::new());
        };
        let text = &Text::decode(failure.input.clone())?;
        let puzzle = &*(day.parse)(text, &mut Vec::new())?;
        // How far a program got before it was stopped differs from run to run.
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
        if failure.result.mark == Mark::Crashed || failure.result.is_own {
            return Ok(String::new());
        }
        let part = failure.part;
        let rounds = worked::first_rounds(&Scene { puzzle, style, part }, FIRST_ROUNDS)?;
        Ok(format!("A right run of part {part} starts like this.\n{rounds}"))
    }

    fn case_list(&self) -> String {
        let cases = &self.report.cases;
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        let mut text = String::from("The cases:\n");
        for case in cases {
            text += &format!("  {:width$}  {}\n", printable(&case.name), mark_words(case.mark));
        }
        text
    }
}
