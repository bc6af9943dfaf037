//! The full report on one program: its result, the causes, and a case that fails.

use std::io;
use std::path::PathBuf;

use coach::grade::{Cause, Mark, Method, Privacy, Report};
use console::text::{BOLD, duration, shown};
use itertools::Itertools;
use launcher::{BuildError, FileForm, NotRun, OutputSource};
use puzzle_core::{Part, printable};

use super::failure::ShownFailure;
use super::submission::{Submission, mark_words};
use super::{ambiguity, causes};
use crate::reports::quote;

const SANDBOX_LIMITS: &str = "It says that it was denied something. It ran in a sandbox, which keeps \
    a program to a copy of its own folder, and off the network.\n";

/// Who reads a report.
pub(crate) enum Audience {
    /// A student, who has only the report. It shows none of the teacher's secret cases, suggests no
    /// command-line option, and has no measured time, which would differ between two runs.
    Student,
    /// Whoever ran the command.
    User {
        /// Where the failing case was saved, if there is one.
        saved_case: Option<io::Result<PathBuf>>,
    },
}

/// The report, in paragraphs. The texts that start `Your work has not been graded` reach only
/// students, since the user gets an error or a row in their place.
pub(crate) fn text(submission: &Submission, audience: Audience) -> String {
    match &submission.result {
        Ok(report) if matches!(audience, Audience::Student) => {
            Writer { submission, report: &report.for_student(), audience }.text()
        }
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
    if build.refusal.is_some() { text + SANDBOX_LIMITS } else { text }
}

struct Writer<'a> {
    submission: &'a Submission,
    report: &'a Report,
    audience: Audience,
}

impl Writer<'_> {
    fn text(&self) -> String {
        let Self { report, audience, .. } = self;
        if !report.ambiguities.is_empty() {
            let heading = format!("{BOLD}Not graded: {}.{BOLD:#}\n", ambiguity::IN_GENERAL);
            return [heading + &self.method(), ambiguity::in_full(report)].join("\n");
        }
        let result = self.tally() + &self.each_part();
        let mut paragraphs = match audience {
            Audience::Student => vec![result + &self.causes()],
            Audience::User { .. } => vec![result + &self.method(), self.causes()],
        };
        paragraphs.push(self.refusal());
        // No case is to blame if the program never got its input.
        if !matches!(report.causes[..], [Cause::Input { .. }]) {
            for (index, failure) in report.failures.iter().enumerate() {
                paragraphs
                    .extend(ShownFailure { report, failure, audience }.paragraphs(index == 0));
            }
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

    /// How each part did, if both are graded and the program answers both but does not pass.
    fn each_part(&self) -> String {
        let Report { cases, causes, .. } = self.report;
        let says_it_all =
            matches!(causes.first(), Some(Cause::OnePart { .. } | Cause::Input { .. }));
        if self.report.is_pass() || says_it_all || cases[0].parts.len() < Part::BOTH.len() {
            return String::new();
        }
        let tried = cases.iter().filter(|case| case.mark != Mark::Skipped).collect_vec();
        let total = tried.len();
        let noun = if total < cases.len() { "cases that were run" } else { "cases" };
        let own = tried.iter().find(|case| case.privacy == Privacy::Own);
        let one_part = |part| {
            let right = cases.iter().filter(|case| case.is_right_in(part)).count();
            let on_own_input = match own.map(|own| own.is_right_in(part)) {
                Some(true) => ", among them your own input",
                Some(false) => ", and not on your own input",
                None => "",
            };
            format!("Part {part} is right on {right} of {total} {noun}{on_own_input}.\n")
        };
        Part::BOTH.map(one_part).concat()
    }

    /// What was run, what was found out about its input and output, and how long it took.
    fn method(&self) -> String {
        let Method { ran, opened, form, is_own_form, moved_answers, .. } = &self.report.method;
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
        for (part, answer) in moved_answers {
            let number = answer.number.unwrap_or_default();
            let line = quote::line(&answer.line);
            text += &format!("Its answer to part {part} is read like the {number} in `{line}`.\n");
        }
        // The result on the user's own input gets a sentence here only if it is one clear result.
        // `each_part` gives it where the parts are reported separately.
        let is_one_part = matches!(self.report.causes.first(), Some(Cause::OnePart { .. }));
        let has_one_result =
            !is_one_part && self.report.ambiguities.is_empty() && self.each_part().is_empty();
        let own = self.report.cases.iter().find(|case| case.privacy == Privacy::Own);
        if let Some(own) = own.filter(|_| has_one_result) {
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
            // A student is not shown the name, in which a program could leak a secret case.
            OutputSource::File(_) if self.is_for_student() => "the file that it writes".into(),
            OutputSource::File(name) => format!("the file {}, which it writes", printable(name)),
        };
        format!("It prints no answer on standard output, so the answer was read from {place}.\n")
    }

    /// If a failing program says that it was denied something, quotes that line and explains the
    /// sandbox.
    fn refusal(&self) -> String {
        match self.report.method.refusal.as_ref().filter(|_| !self.report.is_pass()) {
            None => String::new(),
            // A student is not shown the line, since it may be from a run on a secret case.
            Some(_) if self.is_for_student() => SANDBOX_LIMITS.into(),
            Some(line) => quote::lines([line]) + SANDBOX_LIMITS,
        }
    }

    fn causes(&self) -> String {
        let report = self.report;
        let mut text = String::new();
        let mut options = Vec::new();
        options.extend(report.method.may_lack_file.then(|| causes::NAME_THE_FILE.into()));
        for cause in &report.causes {
            // The tally has said this already.
            if !matches!(cause, Cause::OnePart { .. }) {
                text += &causes::in_full(cause, report.method.is_call);
            }
            options.extend(causes::option_to_try(cause, report.method.is_call));
        }
        for part in self.unexplained_parts() {
            text += &format!("No known mistake fits its results in part {part}.\n");
        }
        if let Some(part) = self.only_right_part().filter(|_| report.causes.is_empty()) {
            options.push(format!("If it is meant to solve only part {part}, add `--part {part}`."));
        }
        if !self.is_for_student() {
            text.extend(options.iter().map(|option| format!("{option}\n")));
        }
        text
    }

    /// The parts with a wrong answer for which no cause has been found.
    fn unexplained_parts(&self) -> Vec<Part> {
        let Report { cases, causes, .. } = self.report;
        let is_unexplained = |&part: &Part| {
            // A cause leaves `part` unexplained only if it is about the other part alone.
            let is_about_other_part = |cause: &Cause| match cause {
                Cause::WrongRule { part: other, .. } => *other != part,
                Cause::OnePart { part: answered, .. } => *answered == part,
                _ => false,
            };
            let mut failed =
                cases.iter().filter(|case| case.mark != Mark::Skipped && !case.is_right_in(part));
            failed.any(|case| case.parts.iter().any(|result| result.part == part))
                && causes.iter().all(is_about_other_part)
        };
        Part::BOTH.into_iter().filter(is_unexplained).collect()
    }

    /// The part that is right on every case, if the other is wrong on most.
    fn only_right_part(&self) -> Option<Part> {
        let cases = &self.report.cases;
        let is_always_right = |&part: &Part| cases.iter().all(|case| case.is_right_in(part));
        let is_mostly_wrong = cases[0].parts.len() == 2 && 2 * self.report.passed() < cases.len();
        Part::BOTH.into_iter().find(is_always_right).filter(|_| is_mostly_wrong)
    }

    fn case_list(&self) -> String {
        if self.report.has_key() {
            return "The cases are your teacher's, and are not shown.\n".into();
        }
        let cases = &self.report.cases;
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        let mut text = String::from("The cases:\n");
        for case in cases {
            text += &format!("  {:width$}  {}\n", printable(&case.name), mark_words(case.mark));
        }
        text
    }
}
