//! Works out what a program's runs, taken together, show about why it fails.
//!
//! [`causes`] alone decides which causes are reported, and in what order. A fault in how the program
//! takes its input or gives its answer is reported as the only cause, since its answers then say
//! nothing about its logic. Otherwise each failed part is searched for a *wrong rule*: a variant of the
//! puzzle's rule that gives the program's answers. Crashes, time-outs and the like come after that.
//!
//! So a program whose parts are swapped is told only that. A program that is wrong on some cases and
//! crashes on others may be told both its wrong rule and the crash.

use std::time::{Duration, Instant};

use itertools::Itertools;
use launcher::{Exit, FileForm, InputFault};
use puzzle_core::{Part, Progress};

use super::failure::usual_first_round;
use super::forms::Graded;
use super::report::Cause;
use super::tester::{NO_DEADLINE, Results, Tester};
use crate::case::{Privacy, TestCase};
use crate::case_run::{CaseRun, Mark};
use crate::cause::{self, Evidence};
use crate::solutions::answer_on;

/// The search for one part's wrong rule starts no run after this long.
const SEARCH_TIME: Duration = Duration::from_secs(25);

/// Why the program does not pass, the most important cause first.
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
    let answers_one_of_two_parts = results.marker.parts != tester.exam.parts;
    if answers_one_of_two_parts {
        causes.push(Cause::OnePart { part: results.marker.parts[0], passed: results.passed() });
    }
    for &part in &results.marker.parts {
        causes.extend(wrong_rule(tester, graded, part));
    }
    // If the program passes with other line ends or final newlines, they explain its crashes too.
    if let Some(needs_form) = &graded.form_cause {
        causes.push(needs_form.clone());
    } else {
        causes.extend(only_own_input(results));
        causes.extend(crash(results));
        causes.extend(time_out(results));
        causes.extend(no_answer(results));
    }
    causes
}

/// The cause for a program that does not take its input as it should. The launcher has found the
/// fault, and it is reported if the runs bear it out.
fn input_fault(tester: &Tester, results: &Results) -> Option<Cause> {
    let fault = tester.program.input_fault()?.clone();
    let is_right_otherwise = results.failures().next().is_none();
    let part = results.marker.parts[0];
    let mut answers = results.runs.iter().map(|run| run.answer(part).map(|answer| answer.number));
    let is_borne_out = match fault {
        // The function ignores its argument and opens a fixed file. Each case was put in that file, so
        // it may have passed them all.
        InputFault::IgnoresParameter(_) => true,
        // The launcher saw the same output on only a few inputs, so check that every case has the
        // same answer too.
        InputFault::SameOutput => {
            !is_right_otherwise && matches!(answers.all_equal_value(), Ok(Some(_)))
        }
        _ => !is_right_otherwise,
    };
    is_borne_out.then_some(Cause::Input { fault, is_right_otherwise })
}

/// The cause for a function that never returns an answer: it returns something else, or nothing.
fn return_fault(tester: &Tester, results: &Results) -> Option<Cause> {
    let part = results.marker.parts[0];
    let mut finished = results.finished();
    if !tester.exam.is_call() || finished.clone().any(|run| run.answer(part).is_some()) {
        return None;
    }
    if let Some(value) = &finished.next()?.run.returned {
        return Some(Cause::ReturnsOther(value.trim().into()));
    }
    let prints_right_answers =
        results.runs.iter().all(|run| run.case.is_answered_by(tester.exam.day, &run.run));
    Some(Cause::ReturnsNothing { prints_right_answers })
}

/// The cause for a program whose failed runs all have the right answers, but a status other than 0.
fn bad_status(results: &Results) -> Option<Cause> {
    let is_only_status = |run: &CaseRun| run.mark == Mark::Crashed && run.failed_part.is_none();
    let has_failure = results.failures().next().is_some();
    (has_failure && results.failures().all(is_only_status)).then_some(Cause::BadStatus)
}

/// The cause for a program that answers part 2 when asked for part 1, or the reverse, or both.
fn other_parts_answer(tester: &Tester, results: &Results) -> Option<Cause> {
    let parts = &results.marker.parts;
    let has_wrong_answer = results.finished().any(|run| run.mark == Mark::Wrong);
    let cause = if parts.len() == 2 { Cause::PartsSwapped } else { Cause::OtherPart };
    (has_wrong_answer && parts.iter().all(|&part| gives_other_part(tester, results, part)))
        .then_some(cause)
}

/// Whether what is read for `part` is always the other part's right answer.
fn gives_other_part(tester: &Tester, results: &Results, part: Part) -> bool {
    results.finished().all(|run| {
        let other = answer_on(tester.exam.day, &run.text, part.other());
        run.answer(part).zip(other).is_some_and(|(answer, other)| answer.gives(&other.to_string()))
    })
}

/// Searches for the wrong rule that the program follows in a part, if it has failed that part other
/// than by crashing.
fn wrong_rule(tester: &mut Tester, graded: &Graded, part: Part) -> Option<Cause> {
    let Graded { form, results, .. } = graded;
    if results.runs.iter().all(|run| run.is_right_in(part) || run.mark == Mark::Crashed) {
        return None;
    }
    // A program may print 37, 26 and a time of 5. The last two are read as its answers, so 26 is
    // taken for part 1's. That comes from the ambiguous output, and not from a wrong rule.
    if results.is_ambiguous() && gives_other_part(tester, results, part) {
        return None;
    }
    let exam = tester.exam;
    // Some mistakes show only with certain line ends or final newlines, so only the runs whose input
    // has those that were graded (its `form`) are evidence.
    let in_form = results.runs.iter().filter(|run| FileForm::of(&run.case.input) == *form);
    // There is no usual first round if it prints no rounds, or if its numbers count something else.
    let can_trust_rounds = usual_first_round(results, part).is_some();
    let evidence = Evidence::new(part, in_form, can_trust_rounds);

    let start = Instant::now();
    let mut done = 0;
    let mut run_on = |input: &str| {
        if start.elapsed() > SEARCH_TIME {
            return None;
        }
        done += 1;
        // The number of runs is not known in advance, so the total stays a little ahead.
        (exam.progress)("Looking for the cause", Progress { done, total: done + 2 });
        let case = TestCase::solved(exam.day, exam.parts, "", form.apply(input.as_bytes()))?;
        Some(results.marker.mark(tester.run(case, NO_DEADLINE).ok()?))
    };
    let alternatives = cause::find(exam.day, evidence, &mut run_on)?;
    Some(Cause::WrongRule { part, alternatives })
}

/// The cause for a program that is right on the user's own input, but on fewer than half the cases.
fn only_own_input(results: &Results) -> Option<Cause> {
    let passes_own =
        results.runs.iter().any(|run| run.case.privacy == Privacy::Own && run.mark == Mark::Right);
    let cases = results.runs.len() + results.skipped.len();
    (passes_own && 2 * results.passed() < cases).then_some(Cause::OnlyOwnInput)
}

fn crash(results: &Results) -> Option<Cause> {
    results.runs.iter().find_map(|run| {
        let Exit::Failure(status) = &run.run.exit else { return None };
        Some(run.run.message.clone().map_or(Cause::SilentCrash(status.clone()), Cause::Crash))
    })
}

/// The cause for a program that hangs on some case, or whose only failures are time-outs.
fn time_out(results: &Results) -> Option<Cause> {
    let time_outs = results.runs.iter().filter_map(|run| run.time_out);
    if let Some(hang) = time_outs.clone().find(|time_out| time_out.is_hang) {
        return Some(Cause::Hangs(hang.limit));
    }
    let shortest = time_outs.map(|time_out| time_out.limit).min()?;
    let cause = if results.passed() > 0 { Cause::TooSlow } else { Cause::FinishesNoCase(shortest) };
    results.failures().all(|run| run.mark == Mark::OutOfTime).then_some(cause)
}

fn no_answer(results: &Results) -> Option<Cause> {
    let has_finished = results.finished().next().is_some();
    let is_silent = |run: &CaseRun| Part::BOTH.iter().all(|&part| run.answer(part).is_none());
    (has_finished && results.finished().all(is_silent)).then_some(Cause::NoAnswer)
}
