//! Runs one program on cases, each within its time limit. Every run in grading goes through a
//! [`Tester`]: those on the exam's cases, and the later ones that look into a failure.
//!
//! The cases run from the smallest. So that a wrong program keeps nobody waiting, it gets shorter time
//! limits once it is sure to fail, and cases may be skipped after time-outs. All the runs are then
//! marked together, and become the [`Results`].

use std::time::Duration;

use launcher::{InputFault, NotRun, Program};
use puzzle_core::Progress;

use super::ambiguity::{self, Ambiguity};
use super::exam::Exam;
use super::limits::{Limits, REAL_SIZE_BYTES};
use super::marker::Marker;
use crate::case::{Privacy, TestCase};
use crate::case_run::{CaseRun, Mark, UnmarkedRun};

/// After this many time-outs, a program's other cases are skipped.
const MAX_TIME_OUTS: usize = 2;
/// A failing program that does not read its input gets no more cases once it has run this long in all.
const TIME_WITHOUT_INPUT: Duration = Duration::from_secs(5);
/// The `time_left` for a run that only the case's own limit should stop.
pub(super) const NO_DEADLINE: Duration = Duration::MAX;

/// A program, and what is known of its speed.
pub(super) struct Tester<'a> {
    pub(super) exam: &'a Exam<'a>,
    pub(super) program: Program<'a>,
    limits: Limits,
}

/// A program's runs on all the cases, and how they were marked.
pub(super) struct Results {
    pub(super) runs: Vec<CaseRun>,
    pub(super) skipped: Vec<TestCase>,
    /// Where in a run the answers are read, which holds for any later run too.
    pub(super) marker: Marker,
    pub(super) ambiguities: Vec<Ambiguity>,
}

/// What to do with the first run that is sure to fail, while the other cases are still to be run.
type OnFailure<'f> = &'f dyn Fn(&mut Tester, &UnmarkedRun) -> Result<(), NotRun>;

impl<'a> Tester<'a> {
    pub(super) fn new(exam: &'a Exam<'a>, program: Program<'a>) -> Self {
        Self { exam, program, limits: Limits::new(exam.day, exam.policy.timeout) }
    }

    /// Runs the cases in order, learns where in the output the answers are, and marks the runs.
    pub(super) fn run_all(
        &mut self,
        cases: Vec<TestCase>,
        mut on_failure: Option<OnFailure>,
    ) -> Result<Results, NotRun> {
        let total = cases.len() as u64;
        let (mut runs, mut skipped) = (Vec::new(), Vec::new());
        // A run should show one right answer at least, and as many as any earlier run. It need not show
        // all, so that a program that solves only one of two parts keeps its full time.
        let mut answers_needed = 1;
        self.limits.has_failed = false;
        for (done, case) in (0..).zip(cases) {
            (self.exam.progress)("Running the cases", Progress { done, total });
            if !self.is_worth_running(&case, &runs) {
                skipped.push(case);
                continue;
            }
            let run = self.run(case, NO_DEADLINE)?;
            let right_answers = right_answers_in(&run);
            self.limits.has_failed |= right_answers < answers_needed;
            answers_needed = answers_needed.max(right_answers);
            if right_answers < self.exam.parts.len()
                && let Some(on_failure) = on_failure.take()
            {
                on_failure(self, &run)?;
            }
            runs.push(run);
        }
        // Any further run only looks for the cause of a failure.
        self.limits.has_failed = true;
        Ok(Results::new(self.exam, runs, skipped))
    }

    /// Runs one case, for its own limit or for `time_left` if that is less.
    pub(super) fn run(
        &mut self,
        case: TestCase,
        time_left: Duration,
    ) -> Result<UnmarkedRun, NotRun> {
        let limit = self.limits.for_case(&case).min(time_left);
        let run = self.program.run(&case.input, limit)?;
        let time_out = self.limits.time_out(&case, &run, limit);
        self.limits.record(&case, &run);
        Ok(UnmarkedRun::new(self.exam.day, self.exam.number, case, run, time_out))
    }

    /// Whether the program never reads the cases, as when its input is pasted into its source.
    pub(super) fn is_without_input(&self) -> bool {
        !matches!(self.program.input_fault(), None | Some(InputFault::IgnoresParameter(_)))
    }

    fn is_worth_running(&self, case: &TestCase, earlier: &[UnmarkedRun]) -> bool {
        let time: Duration = earlier.iter().map(|run| run.run.time).sum();
        if self.is_without_input() && self.limits.has_failed && time > TIME_WITHOUT_INPUT {
            return false;
        }
        // The user's own input is run even after time-outs, since a program that is written for that
        // size of input may finish on no other.
        if case.privacy == Privacy::Own {
            return true;
        }
        let (timed_out, ended): (Vec<_>, Vec<_>) =
            earlier.iter().partition(|run| run.time_out.is_some());
        if timed_out.len() >= MAX_TIME_OUTS {
            return false;
        }
        // One time-out on a large case is enough if there is another failure to report.
        let is_slow = timed_out.iter().any(|run| run.case.input.len() >= REAL_SIZE_BYTES);
        let has_other_failure = || ended.iter().any(|run| right_answers_in(run) == 0);
        !(is_slow && has_other_failure())
    }
}

/// Counts the right answers that appear anywhere in a run's output. A run that did not exit
/// successfully has none.
fn right_answers_in(run: &UnmarkedRun) -> usize {
    if run.run.succeeded() { run.case.answers_shown_in(&run.run) } else { 0 }
}

impl Results {
    fn new(exam: &Exam, runs: Vec<UnmarkedRun>, skipped: Vec<TestCase>) -> Self {
        let marker = if exam.is_call() {
            Marker::for_function(exam.parts, &runs)
        } else {
            Marker::for_output(exam.day, exam.parts, &runs, skipped.is_empty())
        };
        let ambiguities = ambiguity::in_runs(exam.day, &marker, &runs);
        let runs = runs.into_iter().map(|run| marker.mark(run)).collect();
        Self { runs, skipped, marker, ambiguities }
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &CaseRun> + Clone {
        self.runs.iter().filter(|run| run.mark != Mark::Right)
    }

    pub(super) fn passed(&self) -> usize {
        self.runs.len() - self.failures().count()
    }

    /// The runs that exited successfully.
    pub(super) fn finished(&self) -> impl Iterator<Item = &CaseRun> + Clone {
        self.runs.iter().filter(|run| run.run.succeeded())
    }

    /// Whether a stated answer is wrong, but other numbers in the output would be right on every
    /// case.
    pub(super) fn is_ambiguous(&self) -> bool {
        !self.ambiguities.is_empty()
    }
}
