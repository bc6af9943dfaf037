//! Runs the cases in the *form* that suits a program: LF or CRLF line ends, a final newline or none.
//!
//! Many right programs work only on files that are saved as their author's was. A program that splits
//! its input at `\n`, say, finds an empty last row and crashes, unless the final newline is missing.
//! The *plain* form has LF line ends and one final newline.
//!
//! A form may be *required*: the plain one with `--strict`, and otherwise that of the user's own input
//! file, if they have one. If none is required, the program is graded in a form that suits it.
//!
//! ```text
//! run every case as it is saved, or in the required form if that is not plain
//! for each other form in which the first failing case goes better:
//!     run every case in that form
//!     if no form is required and the program does better, grade it on these runs
//!     else if it passes, keep the first runs, and report the form as the cause of their failure
//! ```

use launcher::{FileForm, InputFault, NotRun, Run};
use puzzle_core::Case;

use super::report::Cause;
use super::tester::{NO_DEADLINE, Results, Tester};
use crate::case::{Privacy, TestCase};
use crate::case_run::{CaseRun, Mark, UnmarkedRun};

/// A program's results, and the form that the cases were in.
pub(super) struct Graded {
    pub(super) form: FileForm,
    pub(super) results: Results,
    /// Set if the form is the only reason for its failures.
    pub(super) form_cause: Option<Cause>,
}

/// Runs the cases in the `required` form, or if there is none, in the form that works.
pub(super) fn run_in_best_form(
    tester: &mut Tester,
    mut cases: Vec<TestCase>,
    required: Option<FileForm>,
) -> Result<Graded, NotRun> {
    let form = required.unwrap_or(FileForm::PLAIN);
    // Most cases are plain already, and the others test an odd form on purpose, so only another form
    // needs converting. The user's own input is first run as they saved it.
    if form != FileForm::PLAIN {
        for case in cases.iter_mut().filter(|case| case.privacy != Privacy::Own) {
            *case = case.saved_as(form);
        }
    }
    cases.sort_by_key(|case| case.input.len());
    let announce = |tester: &mut Tester, run: &UnmarkedRun| announce_failure(tester, run, required);
    let results = tester.run_all(cases.clone(), Some(&announce))?;

    let Some(failed) = failure_that_a_form_may_cause(tester, &results) else {
        return Ok(Graded { form, results, form_cause: None });
    };
    for other in better_forms(tester, &failed.case, &failed.run)? {
        let in_other =
            tester.run_all(cases.iter().map(|case| case.saved_as(other)).collect(), None)?;
        if required.is_none() && score(&in_other) > score(&results) {
            return Ok(Graded { form: other, results: in_other, form_cause: None });
        }
        if mends_everything(&in_other, failed) {
            let cause = Cause::NeedsForm { works: other, fails: FileForm::of(&failed.case.input) };
            return Ok(Graded { form, results, form_cause: Some(cause) });
        }
    }
    Ok(Graded { form, results, form_cause: None })
}

/// Reports a failure at once through the `on_failure` callback, so that the user need not wait for the
/// other cases. Nothing is reported if the program ignores its input, or may yet pass in another form.
fn announce_failure(
    tester: &mut Tester,
    failed: &UnmarkedRun,
    required: Option<FileForm>,
) -> Result<(), NotRun> {
    let Some(on_failure) = tester.exam.on_failure else { return Ok(()) };
    if tester.is_without_input() {
        return Ok(());
    }
    let is_final =
        required.is_some() || better_forms(tester, &failed.case, &failed.run)?.is_empty();
    if is_final {
        on_failure(&failed.case);
    }
    Ok(())
}

/// The first failed run, or `None` if the form cannot be at fault. That is so if the program:
///
/// - has the right answers, but states them ambiguously,
/// - has passed some case, and only runs out of time on this one, or
/// - cannot open its input at all.
fn failure_that_a_form_may_cause<'a>(tester: &Tester, results: &'a Results) -> Option<&'a CaseRun> {
    if results.is_ambiguous() {
        return None;
    }
    let failed = results.failures().next()?;
    let is_slow = failed.mark == Mark::OutOfTime && results.passed() > 0;
    let fault = tester.program.input_fault();
    let has_no_file =
        matches!(fault, Some(InputFault::CannotOpen(_) | InputFault::AbsolutePath(_)));
    (!is_slow && !has_no_file).then_some(failed)
}

/// Tries a case that has failed in the other forms, and returns those in which it goes better: the
/// program exits successfully where it did not, or has more right answers.
fn better_forms(
    tester: &mut Tester,
    case: &TestCase,
    failed: &Run,
) -> Result<Vec<FileForm>, NotRun> {
    let day = tester.exam.day;
    let mut better = Vec::new();
    for form in FileForm::USUAL.into_iter().filter(|&form| form != FileForm::of(&case.input)) {
        let trial = tester.run(case.saved_as(form), NO_DEADLINE)?;
        // Each further form would probably cost a whole time limit too.
        if trial.time_out.is_some() {
            break;
        }
        // Which number the program means as its answer is not known yet, so a right answer counts
        // wherever it appears in the output.
        let shows_more = case.answers_shown_in(&trial.run) > case.answers_shown_in(failed);
        let now_passes = case.is_answered_by(day, &trial.run) && !case.is_answered_by(day, failed);
        let is_improved = !failed.succeeded() || shows_more || now_passes;
        if trial.run.succeeded() && is_improved {
            better.push(form);
        }
    }
    Ok(better)
}

/// Ranks results by the cases that pass, and then by the runs that exit successfully. If the answer
/// is ambiguous, some number is right in every run, so every run counts as a pass.
fn score(results: &Results) -> (usize, usize) {
    let may_be_right = if results.is_ambiguous() { results.runs.len() } else { results.passed() };
    (may_be_right, results.finished().count())
}

/// Whether the case that `failed` passes in these results, and so do all but the `strict-` cases.
fn mends_everything(results: &Results, failed: &CaseRun) -> bool {
    // A `strict-` case is unlike any real input, so a right solution may fail it in any form.
    let is_excused =
        |run: &CaseRun| Case::is_strict(&run.case.name) && run.case.name != failed.case.name;
    results.skipped.is_empty() && results.failures().all(is_excused)
}
