//! Decides the form in which a program gets the cases, such as with CRLF line ends, and finds out
//! if the form is why it fails.

use std::time::Duration;

use itertools::Itertools;
use launcher::{FileForm, InputFault, NotRun};
use puzzle_core::{Case, Part};

use super::report::Cause;
use super::tester::{Results, Tester};
use crate::case_run::{CaseRun, Mark, TestCase};

/// A program's results, and the form that the cases were in.
pub(super) struct Graded {
    pub(super) form: FileForm,
    pub(super) results: Results,
    /// Set if the form is the only reason for its failures.
    pub(super) cause: Option<Cause>,
}

/// Runs the cases in the form of the user's own file, or if there is none, in the form that works.
pub(super) fn run_in_best_form(
    tester: &mut Tester,
    own_case: Option<TestCase>,
    own_form: Option<FileForm>,
) -> Result<Graded, NotRun> {
    let required = if tester.exam.policy.is_strict { Some(FileForm::PLAIN) } else { own_form };
    let form = required.unwrap_or(FileForm::PLAIN);
    let mut cases = tester.exam.cases.to_vec();
    // A case that is about its own form, such as one with no final newline, keeps it where it can.
    if form != FileForm::PLAIN {
        cases = all_saved_as(&cases, form);
    }
    cases.extend(own_case);
    cases.sort_by_key(|case| case.input.len());
    let results = tester.run_all(cases.clone())?;

    let mut cause = None;
    if let Some(failed) = failure_that_a_form_may_cause(tester, &results) {
        let fails = FileForm::of(&failed.case.input);
        for other in FileForm::USUAL.into_iter().filter(|&other| other != fails) {
            let mut trial = tester.run(failed.case.saved_as(other), Duration::MAX)?;
            results.marker.mark(&mut trial);
            if trial.mark() == Mark::OutOfTime {
                break;
            }
            if !is_promising(&trial, failed) {
                continue;
            }
            let in_other = tester.run_all(all_saved_as(&cases, other))?;
            if required.is_none() && is_better(&in_other, &results) {
                return Ok(Graded { form: other, results: in_other, cause: None });
            }
            // A right solution may fail a strict case in any form.
            let is_excused = |run: &CaseRun| {
                Case::is_strict(&run.case.name) && run.case.name != failed.case.name
            };
            if in_other.skipped.is_empty() && in_other.failures().all(is_excused) {
                cause = Some(Cause::NeedsForm { works: other, fails });
                break;
            }
        }
    }
    Ok(Graded { form, results, cause })
}

fn all_saved_as(cases: &[TestCase], form: FileForm) -> Vec<TestCase> {
    cases.iter().map(|case| case.saved_as(form)).collect_vec()
}

/// The first failure, unless the program cannot open its input, or is slow after it has read one well.
fn failure_that_a_form_may_cause<'a>(tester: &Tester, results: &'a Results) -> Option<&'a CaseRun> {
    let failed = results.failures().next()?;
    let is_slow = failed.mark() == Mark::OutOfTime && results.passed() > 0;
    let fault = tester.program.input_fault();
    let has_no_file =
        matches!(fault, Some(InputFault::CannotOpen(_) | InputFault::AbsolutePath(_)));
    (!is_slow && !has_no_file).then_some(failed)
}

/// Whether a case that failed goes so much better in another form that all are worth running in it.
fn is_promising(trial: &CaseRun, failed: &CaseRun) -> bool {
    // The place of an answer is not known until the program gets it right, so any place will do.
    let is_newly_printed = |part| {
        let expected = trial.case.expected_number(part);
        expected.is_some_and(|answer| trial.reading.has(answer) && !failed.reading.has(answer))
    };
    let is_improved = !failed.run.succeeded() || Part::BOTH.into_iter().any(is_newly_printed);
    trial.mark() == Mark::Right || (trial.run.succeeded() && is_improved)
}

/// Compares how many cases are right, and then how many at least end well.
fn is_better(new: &Results, old: &Results) -> bool {
    (new.passed(), new.finished().count()) > (old.passed(), old.finished().count())
}
