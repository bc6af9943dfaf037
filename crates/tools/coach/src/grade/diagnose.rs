//! Works out what a program's runs, taken together, show about why it fails.
//!
//! [`causes`] is the one order of precedence. A fault in how the program takes its input or gives
//! its answer is the only cause, since its answers are then not to the question that was asked.

use std::time::{Duration, Instant};

use itertools::Itertools;
use launcher::{Exit, FileForm, InputFault};
use puzzle_core::{Part, Progress};

use super::failure::usual_first_round;
use super::forms::Graded;
use super::report::Cause;
use super::tester::{Results, Tester};
use crate::case_run::{CaseRun, Mark, TestCase};
use crate::cause::{self, Evidence};
use crate::solutions::answer_on;
use crate::transcript::reading::Place;

/// The search for one part's wrong rule starts no run after this long.
const SEARCH_TIME: Duration = Duration::from_secs(25);

pub(super) fn causes(tester: &mut Tester, graded: &Graded) -> Vec<Cause> {
    let results = &graded.results;
    let only_cause = input_fault(tester, results)
        .or_else(|| return_fault(tester, results))
        .or_else(|| bad_status(results))
        .or_else(|| other_parts_answer(tester, results));
    if let Some(cause) = only_cause {
        return vec![cause];
    }
    let mut causes = Vec::new();
    if results.marker.parts != tester.exam.parts {
        causes.push(Cause::OnePart { part: results.marker.parts[0], passed: results.passed() });
    }
    for &part in &results.marker.parts {
        causes.extend(wrong_rule(tester, graded, part));
    }
    if let Some(needs_form) = &graded.cause {
        causes.push(needs_form.clone());
    } else {
        causes.extend(only_own_input(results));
        causes.extend(crash(results));
        causes.extend(time_out(results));
        causes.extend(no_answer(results));
    }
    causes
}

fn input_fault(tester: &Tester, results: &Results) -> Option<Cause> {
    let fault = tester.program.input_fault()?.clone();
    let is_right_otherwise = results.failures().next().is_none();
    let part = results.marker.parts[0];
    let mut answers = results.runs.iter().map(|run| run.answer(part).map(|answer| answer.number));
    let is_shown = match fault {
        InputFault::IgnoresParameter(_) => true,
        // The launcher has seen a few runs, and all the cases may show otherwise.
        InputFault::SameOutput => {
            !is_right_otherwise && matches!(answers.all_equal_value(), Ok(Some(_)))
        }
        _ => !is_right_otherwise,
    };
    is_shown.then_some(Cause::Input { fault, is_right_otherwise })
}

fn return_fault(tester: &Tester, results: &Results) -> Option<Cause> {
    let parts = &results.marker.parts;
    let mut finished = results.finished();
    if !tester.exam.is_call() || finished.clone().any(|run| run.answer(parts[0]).is_some()) {
        return None;
    }
    if let Some(value) = &finished.next()?.run.returned {
        return Some(Cause::ReturnsOther(value.trim().into()));
    }
    let prints = |run: &CaseRun, part: Part| {
        let printed = run.reading.answer(&Place::STATED, part, parts);
        printed.zip(run.case.expected_in(part)).is_some_and(|(printed, right)| printed.gives(right))
    };
    let is_right =
        |run: &CaseRun| run.run.succeeded() && parts.iter().all(|&part| prints(run, part));
    Some(Cause::ReturnsNothing { prints_right_answers: results.runs.iter().all(is_right) })
}

fn bad_status(results: &Results) -> Option<Cause> {
    let is_only_status = |run: &CaseRun| run.mark() == Mark::Crashed && run.failed_part().is_none();
    results.failures().next()?;
    results.failures().all(is_only_status).then_some(Cause::BadStatus)
}

fn other_parts_answer(tester: &Tester, results: &Results) -> Option<Cause> {
    let parts = &results.marker.parts;
    let gives_other = |run: &CaseRun, part: Part| {
        let other = answer_on(tester.exam.day, &run.text, part.other());
        run.answer(part).zip(other).is_some_and(|(answer, other)| answer.gives(&other.to_string()))
    };
    results.finished().find(|run| run.mark() == Mark::Wrong)?;
    let is_so = results.finished().all(|run| parts.iter().all(|&part| gives_other(run, part)));
    is_so.then_some(if parts.len() == 2 { Cause::PartsSwapped } else { Cause::OtherPart })
}

/// Searches for the wrong rule that the program follows in a part that it has failed.
fn wrong_rule(tester: &mut Tester, graded: &Graded, part: Part) -> Option<Cause> {
    let Graded { form, results, .. } = graded;
    results.runs.iter().find(|run| !run.is_right_in(part) && run.mark() != Mark::Crashed)?;
    let exam = tester.exam;
    // Some mistakes show only in some forms, so all the evidence has to be in the same one.
    let alike = results.runs.iter().filter(|run| FileForm::of(&run.case.input) == *form);
    let evidence = Evidence::new(part, alike, usual_first_round(results, part).is_some());

    let start = Instant::now();
    let mut done = 0;
    let alternatives = cause::find(exam.day, evidence, &mut |input| {
        SEARCH_TIME.checked_sub(start.elapsed())?;
        done += 1;
        (exam.progress)("Looking for the cause", Progress { done, total: done + 2 });
        let case = TestCase::solved(exam.day, exam.parts, "", form.apply(input.as_bytes()))?;
        let mut run = tester.run(case, Duration::MAX).ok()?;
        results.marker.mark(&mut run);
        Some(run)
    })?;
    Some(Cause::WrongRule { part, alternatives })
}

fn only_own_input(results: &Results) -> Option<Cause> {
    results.runs.iter().find(|run| run.case.is_own && run.mark() == Mark::Right)?;
    let cases = results.runs.len() + results.skipped.len();
    (2 * results.passed() < cases).then_some(Cause::OnlyOwnInput)
}

fn crash(results: &Results) -> Option<Cause> {
    results.runs.iter().find_map(|run| {
        let Exit::Failure(status) = &run.run.exit else { return None };
        Some(Cause::Crash(run.run.message.clone().unwrap_or(format!("it crashed ({status})"))))
    })
}

fn time_out(results: &Results) -> Option<Cause> {
    if results.runs.iter().any(|run| run.is_hang) {
        return Some(Cause::NeverStops);
    }
    let marks = results.failures().map(CaseRun::mark).dedup().collect_vec();
    let cause = if results.passed() > 0 { Cause::TooSlow } else { Cause::NeverFinishes };
    (marks == [Mark::OutOfTime]).then_some(cause)
}

fn no_answer(results: &Results) -> Option<Cause> {
    results.finished().next()?;
    let is_silent = |run: &CaseRun| Part::BOTH.iter().all(|&part| run.answer(part).is_none());
    results.finished().all(is_silent).then_some(Cause::NoAnswer)
}
