//! Runs one program on cases, each within its limit.

use std::time::Duration;

use itertools::Itertools;
use launcher::{Exit, InputFault, NotRun, Program};
use puzzle_core::Progress;

use super::exam::Exam;
use super::limits::Limits;
use super::marker::Marker;
use crate::case_run::{CaseRun, Mark, TestCase};

/// After this many time-outs, a program's other cases are skipped.
const MAX_TIME_OUTS: usize = 2;
/// A program that does not read its input is run on cases for no longer than this in all.
const TIME_WITHOUT_INPUT: Duration = Duration::from_secs(5);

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
    pub(super) marker: Marker,
}

impl<'a> Tester<'a> {
    pub(super) fn new(exam: &'a Exam<'a>, program: Program<'a>) -> Self {
        Self { exam, program, limits: Limits::new(exam.day, exam.policy.timeout) }
    }

    /// Runs the cases in order, learns from the runs where the answers stand, and marks them.
    pub(super) fn run_all(&mut self, cases: Vec<TestCase>) -> Result<Results, NotRun> {
        let total = cases.len() as u64;
        let mut runs = Vec::new();
        let mut skipped = Vec::new();
        self.limits.has_failed = false;
        for (done, case) in (0..).zip(cases) {
            (self.exam.progress)("Running the cases", Progress { done, total });
            if self.is_worth_running(&case, &runs) {
                let run = self.run(case, Duration::MAX)?;
                self.limits.has_failed |= self.fails_wherever_it_is_read(&run, &runs);
                runs.push(run);
            } else {
                skipped.push(case);
            }
        }
        let marker = self.stated_marker().learnt_from(&runs);
        for run in &mut runs {
            marker.mark(run);
        }
        // Any further run only looks for the cause of a failure.
        self.limits.has_failed = true;
        Ok(Results { runs, skipped, marker })
    }

    /// Runs one case, for its own limit or for `time_left` if that is less.
    pub(super) fn run(&mut self, case: TestCase, time_left: Duration) -> Result<CaseRun, NotRun> {
        let run = self.program.run(&case.input, self.limits.for_case(&case).min(time_left))?;
        let mut run = CaseRun::new(self.exam.day, self.exam.number, case, run);
        self.stated_marker().mark(&mut run);
        run.is_hang = self.limits.is_hang(&run);
        self.limits.record(&run);
        Ok(run)
    }

    /// Whether the cases do not reach the program.
    pub(super) fn is_without_input(&self) -> bool {
        !matches!(self.program.input_fault(), None | Some(InputFault::IgnoresParameter(_)))
    }

    fn stated_marker(&self) -> Marker {
        Marker::as_stated(self.exam.day, self.exam.parts, self.exam.is_call())
    }

    fn is_worth_running(&self, case: &TestCase, earlier: &[CaseRun]) -> bool {
        let time: Duration = earlier.iter().map(|run| run.run.time).sum();
        let time_outs = earlier.iter().filter(|run| run.run.exit == Exit::OutOfTime);
        if self.is_without_input() && self.limits.has_failed && time > TIME_WITHOUT_INPUT {
            return false;
        }
        // A program that is written for one size of input may end on no other.
        case.is_own || time_outs.count() < MAX_TIME_OUTS
    }

    /// Whether a run fails even if the program's answers turn out to stand in an unusual place.
    fn fails_wherever_it_is_read(&self, run: &CaseRun, earlier: &[CaseRun]) -> bool {
        let parts = self.exam.parts;
        let printed_answers = |run: &CaseRun| {
            let expected = parts.iter().filter_map(|&part| run.case.expected_number(part));
            expected.filter(|&answer| run.reading.has(answer)).collect_vec()
        };
        let shows_both_parts = |other: &CaseRun| !printed_answers(other).iter().all_equal();
        match run.mark() {
            Mark::Right => false,
            Mark::Wrong if self.exam.is_call() => true,
            Mark::NoAnswer if self.exam.is_call() => false,
            Mark::Wrong | Mark::NoAnswer if earlier.iter().any(shows_both_parts) => {
                printed_answers(run).len() < parts.len()
            }
            // The program may solve only one of the parts.
            Mark::Wrong | Mark::NoAnswer => printed_answers(run).is_empty(),
            _ => true,
        }
    }
}

impl Results {
    pub(super) fn failures(&self) -> impl Iterator<Item = &CaseRun> + Clone {
        self.runs.iter().filter(|run| run.mark() != Mark::Right)
    }

    pub(super) fn passed(&self) -> usize {
        self.runs.len() - self.failures().count()
    }

    /// The runs that ended well.
    pub(super) fn finished(&self) -> impl Iterator<Item = &CaseRun> + Clone {
        self.runs.iter().filter(|run| run.run.succeeded())
    }
}
