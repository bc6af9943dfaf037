//! The full report on one program, which `grade` prints for the user or saves as a student's feedback.
//!
//! It has the tally of right cases, the causes of the failures, a failing case to work through, and how
//! the program was run. A program that was not run gets only the reason.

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

/// The report, in paragraphs.
pub(crate) fn text(submission: &Submission, audience: Audience) -> String {
    match &submission.result {
        Ok(report) if matches!(audience, Audience::Student) => {
            Writer { submission, report: &report.for_student(), audience }.text()
        }
        Ok(report) => Writer { submission, report, audience }.text(),
        Err(NotRun::DoesNotBuild(build)) => does_not_build(build),
        Err(NotRun::NoFunction(_)) => format!("No case was run: {}.\n", submission.reason()),
        // The last two texts reach only students. The user gets an error or a row in their place.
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

/// Writes the report on a program that was run. A method gives an empty text if it has nothing to say.
struct Writer<'a> {
    submission: &'a Submission,
    report: &'a Report,
    audience: Audience,
}

impl Writer<'_> {
    fn text(&self) -> String {
        let Self { report, audience, .. } = self;
        // If it is unclear which printed number is the answer, there is no tally to give.
        if report.is_ambiguous() {
            let heading = format!("{BOLD}Not graded: {}.{BOLD:#}\n", ambiguity::IN_GENERAL);
            return [heading + &self.how_it_was_run(), ambiguity::in_full(report)].join("\n");
        }
        let result = self.tally() + &self.tally_for_each_part();
        // The user is told how the program was run at the top, and a student at the end.
        let mut paragraphs = match audience {
            Audience::Student => vec![result + &self.causes()],
            Audience::User { .. } => vec![result + &self.how_it_was_run(), self.causes()],
        };
        paragraphs.push(self.sandbox_denial());
        // No case is to blame if the program never got its input.
        if !matches!(report.causes[..], [Cause::Input { .. }]) {
            for (index, failure) in report.failures.iter().enumerate() {
                let is_saved = index == 0;
                paragraphs.extend(ShownFailure { report, failure, audience }.paragraphs(is_saved));
            }
        }
        if self.is_for_student() {
            paragraphs.extend([self.case_list(), self.how_it_was_run()]);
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

    fn grades_both_parts(&self) -> bool {
        self.report.cases[0].parts.len() == Part::BOTH.len()
    }

    /// Whether each part gets a tally of its own. That says nothing new if the program passes, answers
    /// only one part, or never gets its input.
    fn has_tally_for_each_part(&self) -> bool {
        let main_cause = self.report.causes.first();
        let cause_says_it_all =
            matches!(main_cause, Some(Cause::OnePart { .. } | Cause::Input { .. }));
        !self.report.is_pass() && !cause_says_it_all && self.grades_both_parts()
    }

    fn tally_for_each_part(&self) -> String {
        if !self.has_tally_for_each_part() {
            return String::new();
        }
        let cases = &self.report.cases;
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
    fn how_it_was_run(&self) -> String {
        let Method { ran, opened, form, is_own_form, answers_read_elsewhere, .. } =
            &self.report.method;
        let mut text = String::new();
        if let Some(file) = opened {
            text += &format!("It opens {}, so each case was put there, in a copy.\n", shown(file));
        }
        text += &self.output_source();
        // A file's form is its line ends, final newlines and byte-order mark.
        if *form != FileForm::PLAIN {
            let reason = if *is_own_form { "as your own file has" } else { "which it needs" };
            let differences = causes::form_differences(*form, FileForm::PLAIN);
            text += &format!("The cases had {differences}, {reason}.\n");
        }
        // These answers were read somewhere other than where the output seems to state them.
        for (part, answer) in answers_read_elsewhere {
            let number = answer.number.unwrap_or_default();
            let line = quote::line(&answer.line);
            text += &format!("Its answer to part {part} is read like the {number} in `{line}`.\n");
        }
        text += self.result_on_own_input();
        text += &format!("What was run: {}\n", quote::line(ran));
        if !self.is_for_student()
            && let Some(largest) = self.report.cases.last()
            && matches!(largest.mark, Mark::Right | Mark::Wrong)
            && let Some(time) = largest.time
        {
            text += &format!("It took {} on the largest case.\n", duration(time));
        }
        text
    }

    /// How the program did on the user's own input, unless one sentence could mislead: when the parts
    /// are reported separately, or when it is unclear which number is the answer.
    fn result_on_own_input(&self) -> &'static str {
        let Report { cases, causes, .. } = self.report;
        let answers_one_part = matches!(causes.first(), Some(Cause::OnePart { .. }));
        if answers_one_part || self.report.is_ambiguous() || self.has_tally_for_each_part() {
            return "";
        }
        let own = cases.iter().find(|case| case.privacy == Privacy::Own);
        match own.map(|case| case.mark) {
            Some(Mark::Right) => "It is right on your own input.\n",
            Some(Mark::Wrong | Mark::Crashed | Mark::NoAnswer) => "It fails on your own input.\n",
            Some(Mark::OutOfTime) => "It runs out of time on your own input.\n",
            Some(Mark::Skipped) | None => "",
        }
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
    fn sandbox_denial(&self) -> String {
        if self.report.is_pass() {
            return String::new();
        }
        match &self.report.method.refusal {
            None => String::new(),
            // A student is not shown the line, since it may be from a run on a secret case.
            Some(_) if self.is_for_student() => SANDBOX_LIMITS.into(),
            Some(line) => quote::lines([line]) + SANDBOX_LIMITS,
        }
    }

    /// Why the program fails and, for the user, which options of `grade` may help.
    fn causes(&self) -> String {
        let report = self.report;
        let mut text = String::new();
        let mut options = Vec::new();
        if report.method.may_lack_file {
            options.push(causes::NAME_THE_FILE.into());
        }
        for cause in &report.causes {
            // The tally has said this already.
            if !matches!(cause, Cause::OnePart { .. }) {
                text += &causes::in_full(cause, report.method.is_call);
            }
            options.extend(causes::option_to_try(cause, report.method.is_call));
        }
        for part in Part::BOTH.into_iter().filter(|&part| self.fails_with_no_known_cause(part)) {
            text += &format!("No known mistake fits its results in part {part}.\n");
        }
        if let Some(part) = self.only_right_part()
            && report.causes.is_empty()
        {
            options.push(format!("If it is meant to solve only part {part}, add `--part {part}`."));
        }
        if !self.is_for_student() {
            text.extend(options.iter().map(|option| format!("{option}\n")));
        }
        text
    }

    /// Whether `part` is graded and fails on some case, while every cause is about the other part.
    fn fails_with_no_known_cause(&self, part: Part) -> bool {
        let Report { cases, causes, .. } = self.report;
        let mut tried = cases.iter().filter(|case| case.mark != Mark::Skipped);
        let fails = tried.any(|case| {
            let is_graded = case.parts.iter().any(|result| result.part == part);
            is_graded && !case.is_right_in(part)
        });
        let is_about_other_part = |cause: &Cause| match cause {
            Cause::WrongRule { part: faulty, .. } => *faulty != part,
            // "It answers only this part" explains why the other one fails.
            Cause::OnePart { part: answered, .. } => *answered == part,
            _ => false,
        };
        fails && causes.iter().all(is_about_other_part)
    }

    /// The part that is right on every case, if the other is wrong on most.
    fn only_right_part(&self) -> Option<Part> {
        let cases = &self.report.cases;
        let fails_most_cases = 2 * self.report.passed() < cases.len();
        if !self.grades_both_parts() || !fails_most_cases {
            return None;
        }
        Part::BOTH.into_iter().find(|&part| cases.iter().all(|case| case.is_right_in(part)))
    }

    /// The result of each case, unless the cases are a teacher's secret ones, the "key".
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
