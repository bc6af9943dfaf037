//! A graded submission, and what `grade`'s report, table, CSV and JSON all say about it: its outcome,
//! its score, and in one line why it does not pass.

use std::path::PathBuf;
use std::time::Duration;

use coach::grade::{CaseResult, Cause, Mark, Report};
use console::text::shown;
use itertools::Itertools;
use launcher::NotRun;
use puzzle_core::printable;

use super::{ambiguity, causes};
use crate::reports::quote;

/// One student's work, or the user's own program, and the result of grading it.
pub(crate) struct Submission {
    /// Whose it is.
    pub(crate) student: Student,
    /// Its report, or why it has none.
    pub(crate) result: Result<Report, NotRun>,
    /// How many cases it was to be run on.
    pub(crate) case_count: usize,
}

/// The author of a submission, as far as its name tells.
#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// The path of their work as it was given, or its first entry in a download.
    pub(crate) path: PathBuf,
    /// The name, which may not be safe to print.
    pub(crate) name: String,
    /// The course site's number or user name.
    pub(crate) id: Option<String>,
    /// Whether the site has marked the work as late.
    pub(crate) is_late: Option<bool>,
}

impl Student {
    /// Somebody of whom only the path is known.
    pub(crate) fn of_path(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        Self { path, name, id: None, is_late: None }
    }

    /// The student's name if a course site gave an ID, and otherwise the whole path, since two paths
    /// may end in the same name. It is safe to print.
    pub(super) fn label(&self) -> String {
        if self.id.is_some() { printable(&self.name) } else { shown(&self.path) }
    }

    pub(super) fn shown_id(&self) -> String {
        printable(self.id.as_deref().unwrap_or_default())
    }

    pub(super) fn shown_lateness(&self) -> &'static str {
        match self.is_late {
            Some(true) => "yes",
            Some(false) => "no",
            None => "",
        }
    }
}

/// What a submission amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Every case is right.
    Right,
    /// It was run, and failed a case.
    Wrong,
    /// It does not build, or lacks the function.
    NotBuilt,
    /// A person has to look at it, or the machine could not run it.
    NotGraded,
}

impl Outcome {
    /// Its name in every format.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::NotBuilt => "not built",
            Self::NotGraded => "not graded",
        }
    }
}

impl Submission {
    /// What it amounts to.
    pub(crate) fn outcome(&self) -> Outcome {
        match &self.result {
            Ok(report) if report.is_ambiguous() => Outcome::NotGraded,
            Ok(report) if report.is_pass() => Outcome::Right,
            Ok(_) => Outcome::Wrong,
            Err(NotRun::DoesNotBuild(_) | NotRun::NoFunction(_)) => Outcome::NotBuilt,
            Err(_) => Outcome::NotGraded,
        }
    }

    /// Its report, unless the program was not run or is *ambiguous*, which means that it is unclear
    /// which printed number is its answer.
    pub(super) fn graded(&self) -> Option<&Report> {
        self.result.as_ref().ok().filter(|report| !report.is_ambiguous())
    }

    /// The number of cases that are known to be right.
    pub(super) fn passed(&self) -> usize {
        self.graded().map_or(0, Report::passed)
    }

    /// The number of cases.
    pub(super) fn cases(&self) -> usize {
        self.result.as_ref().map_or(self.case_count, |report| report.cases.len())
    }

    /// The share of cases that are right, in percent. It is rounded down, so that 100 means all.
    pub(super) fn score(&self) -> Option<usize> {
        if self.outcome() == Outcome::NotGraded {
            return None;
        }
        Some(100 * self.passed() / self.cases().max(1))
    }

    /// The file, function or command that was run, safe to print, or nothing.
    pub(super) fn ran(&self) -> String {
        self.result.as_ref().map_or(String::new(), |report| printable(&report.method.ran))
    }

    /// The program's time on all cases.
    pub(super) fn seconds(&self) -> f64 {
        self.results().iter().filter_map(|case| case.time).sum::<Duration>().as_secs_f64()
    }

    /// The names of the cases that were run and failed, from the smallest.
    pub(super) fn failed_cases(&self) -> Vec<String> {
        let is_failed = |case: &&CaseResult| !matches!(case.mark, Mark::Right | Mark::Skipped);
        let cases = self.graded().into_iter().flat_map(|report| &report.cases);
        cases.filter(is_failed).map(|case| case.name.clone()).collect()
    }

    /// How many cases failed in each way, as in `3 wrong, 1 crashed`.
    pub(super) fn failures(&self) -> String {
        let marks = self.results().iter().map(|case| case.mark);
        let counts = marks.filter(|&mark| mark != Mark::Right).sorted().dedup_with_count();
        counts.map(|(count, mark)| format!("{count} {}", mark_words(mark))).join(", ")
    }

    /// The cause in a class's row: [`Self::reason`], and then a sample line for each part whose
    /// answer was read somewhere other than where the output states it.
    pub(super) fn reason_for_row(&self) -> String {
        let moved = self.result.iter().flat_map(|report| &report.method.answers_read_elsewhere);
        let lines = moved.map(|(part, answer)| {
            let (number, line) = (answer.number.unwrap_or_default(), quote::line(&answer.line));
            format!("part {part} is read like the {number} in `{line}`")
        });
        [self.reason()].into_iter().chain(lines).filter(|text| !text.is_empty()).join("; ")
    }

    /// Why it does not pass, in one line that is safe to print, or nothing if it passes.
    pub(super) fn reason(&self) -> String {
        let report = match &self.result {
            Ok(report) => report,
            Err(error @ NotRun::DoesNotBuild(_)) => {
                return quote::line(error.to_string().lines().next().unwrap_or_default());
            }
            Err(error) => return printable(&error.to_string()),
        };
        if report.is_ambiguous() {
            return ambiguity::in_short(report);
        }
        if report.causes.is_empty()
            && let Some(name) = self.case_to_look_at(report)
        {
            return format!("unknown; see case {}", printable(&name));
        }
        causes::all_in_short(&report.causes)
    }

    /// The name of the failed case that the full report shows. If that shows an input from outside the
    /// graded cases, as it may when they are secret, this names the smallest failed case.
    fn case_to_look_at(&self, report: &Report) -> Option<String> {
        let failed = self.failed_cases();
        match report.failures.first() {
            Some(first) if failed.contains(&first.result.name) => Some(first.result.name.clone()),
            _ => failed.first().cloned(),
        }
    }

    /// The cause without what is particular to one student, such as a line number, so that a class's
    /// summary can group the students who share it.
    pub(super) fn reason_for_group(&self) -> String {
        let report = match &self.result {
            Ok(report) if report.is_ambiguous() => return ambiguity::IN_GENERAL.into(),
            Ok(report) => report,
            Err(NotRun::DoesNotBuild(build)) => return printable(&build.heading()),
            Err(_) => return self.reason(),
        };
        let in_general = |cause: &Cause| match cause {
            // Only the kind of error is kept, such as `IndexError` of `IndexError: list index…`.
            Cause::Crash(message) => {
                quote::line(message.split([':', '(']).next().unwrap_or("").trim())
            }
            Cause::SilentCrash(_) => "it crashed".into(),
            // An empty value gives the wording that quotes none.
            Cause::ReturnsOther(_) => causes::in_short(&Cause::ReturnsOther(String::new())),
            Cause::Hangs(_) => "it had not stopped within the limit on a small case".into(),
            Cause::FinishesNoCase(_) => "it had not stopped within the limit on any case".into(),
            Cause::OnePart { part, .. } => format!("it answers only part {part}"),
            cause => causes::in_short(cause),
        };
        match &report.causes[..] {
            [] => self.reason(),
            all => all.iter().map(in_general).unique().join("; "),
        }
    }

    pub(super) fn results(&self) -> &[CaseResult] {
        self.result.as_ref().map_or(&[], |report| &report.cases)
    }
}

/// A mark as it is said to people.
pub(super) fn mark_words(mark: Mark) -> &'static str {
    match mark {
        Mark::Right => "right",
        Mark::Wrong => "wrong",
        Mark::Crashed => "crashed",
        Mark::NoAnswer => "without an answer",
        Mark::OutOfTime => "out of time",
        Mark::Skipped => "skipped",
    }
}
