//! Runs a program on cases, marks it, and looks for the cause of any failure.

mod diagnose;
mod exam;
mod marker;
mod report;
mod shrink;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use puzzle_core::{Case, Error};

use crate::program::Program;
use crate::program::convention::{Behaviour, Convention, Experiment, InputFile};
use crate::program::form::plain_text;
pub use crate::program::{
    BuildError, Execution, Launch, MAX_COPY_BYTES, MAX_COPY_ENTRIES, form::Form, is_hidden,
};
pub use exam::{Exam, OwnInput};
use marker::Marker;
use report::passed;
pub use report::{Attempt, Failure, Mark, Report, Symptom, Test};

/// The name of the test that is the user's own input.
pub const OWN_INPUT: &str = "your-input";

/// Grades the program in a file or a folder. An error says why it could not be run, in words that
/// may not be safe to print.
pub fn grade(exam: &Exam, path: &Path) -> Result<Report, Error> {
    let mut program = Program::build(path, exam.launch, exam.stop)?;
    let &Exam { input_name, class_data, timeout, .. } = exam;
    let is_input = &|file: &[u8]| exam.is_input(file);
    let experiment =
        Experiment { probes: exam.probes(), is_input, input_name, class_data, timeout };
    let convention = Convention::learn(&mut program, &experiment)?;
    let opened = convention.opened_file(&program, timeout).cloned();
    let (own_test, own_form) = own_input(exam, opened.as_ref());
    // A class's reports go to its students, who know only their own folders.
    let current = std::env::current_dir().ok().filter(|_| class_data.is_none());
    let mut bases = current.into_iter().chain([convention.delivery.folder.clone()]);
    let opened = opened.and_then(|file| {
        bases.find_map(|base| file.path.strip_prefix(base).ok()).map(PathBuf::from)
    });
    let mut marker = Marker { exam, program, convention, places: Vec::new() };

    let mut form = own_form.filter(|_| !exam.is_strict).unwrap_or(Form::PLAIN);
    let cases = exam
        .tests
        .iter()
        .map(|test| if form == Form::PLAIN { test.clone() } else { saved_as(form, test) });
    let tests = cases.chain(own_test).sorted_by_key(|test| test.input.len()).collect_vec();
    let mut attempts = marker.attempt_all(&tests)?;

    let (mut symptom, places) = (None, marker.places.clone());
    if let Some((failing, better, retried)) = try_other_forms(&mut marker, &attempts)? {
        if own_form.is_none() && !exam.is_strict {
            (form, attempts) = (better, retried);
        } else {
            let mut ordinary = retried.iter().filter(|it| !Case::is_strict(&it.test.name));
            let is_cause = ordinary.all(|it| it.mark == Mark::Right);
            symptom = is_cause.then_some(Symptom::NeedsForm(better, failing));
            marker.places = places;
        }
    }

    let failure = diagnose::smallest_failure(&mut marker, &attempts, form)?;
    let symptom = symptom.or_else(|| diagnose::symptom(&marker, &attempts));
    let causes = match symptom {
        // These answers are not to the question that was asked, so they show nothing of a rule.
        Some(Symptom::IgnoresInput | Symptom::OneAnswer | Symptom::OtherPart) => Vec::new(),
        _ => diagnose::causes(&mut marker, &attempts, form),
    };
    Ok(Report {
        symptom,
        unusual_answers: unusual_answers(&marker, &attempts),
        is_copy_incomplete: marker.program.is_copy_incomplete(),
        is_own_form: own_form == Some(form),
        attempts,
        opened,
        form,
        failure,
        causes,
    })
}

/// The test of the user's own input, and the form that this or the opened file is saved in.
fn own_input(exam: &Exam, opened: Option<&InputFile>) -> (Option<Test>, Option<Form>) {
    let opened = opened.and_then(|file| file.original.as_deref());
    // Somebody who is debugging often has the program open the example.
    let is_new = |input: &&[u8]| {
        let text = plain_text(input);
        exam.tests.iter().all(|test| plain_text(&test.input) != text)
    };
    let input = match exam.own_input {
        OwnInput::None => None,
        OwnInput::Named(input) => Some(input),
        OwnInput::OpenedOr(saved) => opened.into_iter().chain(saved).find(is_new),
    };
    let test = input.and_then(|input| exam.test(OWN_INPUT, input.into()));
    let form = match exam.own_input {
        OwnInput::Named(input) => Some(input),
        _ => opened.or(input),
    };
    // The program never sees a saved input that it does not open, so that one's form is no test.
    let form = form.map(Form::of);
    let test = test.map(|test| match form.filter(|&form| form != Form::of(&test.input)) {
        Some(form) => saved_as(form, &test),
        None => test,
    });
    (test.map(|test| Test { is_own: true, ..test }), form)
}

fn saved_as(form: Form, test: &Test) -> Test {
    Test { input: form.apply(&test.input), ..test.clone() }
}

/// Tries the first failing test in the other usual forms, and all the tests in one that helps. If
/// the program does better there, returns the form that failed, that form, and those attempts.
fn try_other_forms(
    marker: &mut Marker,
    attempts: &[Attempt],
) -> Result<Option<(Form, Form, Vec<Attempt>)>, Error> {
    let Some(failed) = attempts.iter().find(|it| it.mark != Mark::Right) else { return Ok(None) };
    let (failing, places) = (Form::of(&failed.test.input), marker.places.clone());
    let finished =
        |attempt: &Attempt| attempt.execution.as_ref().is_some_and(|run| run.succeeded());
    let numbers =
        |attempt: &Attempt| attempt.execution.as_deref().map(|run| Behaviour::of(run).numbers);
    let score = |all: &[Attempt]| (passed(all), all.iter().filter(|it| finished(it)).count());
    for form in Form::USUAL.into_iter().filter(|&form| form != failing) {
        let trial = marker.attempt(saved_as(form, &failed.test), marker.exam.timeout)?;
        if trial.mark == Mark::OutOfTime {
            break;
        }
        // Where its answers stand is not known until it gets them right, so anywhere will do.
        let printed = numbers(&trial).unwrap_or_default();
        let has_answer =
            |(_, right): &(_, String)| right.parse().is_ok_and(|right| printed.contains(&right));
        let looks_right =
            trial.test.expected.iter().any(has_answer) && numbers(failed) != Some(printed);
        if trial.mark == Mark::Right || (finished(&trial) && (looks_right || !finished(failed))) {
            let tests = attempts.iter().map(|it| saved_as(form, &it.test)).collect_vec();
            let retried = marker.attempt_all(&tests)?;
            if score(&retried) > score(attempts) {
                return Ok(Some((failing, form, retried)));
            }
            marker.places = places.clone();
        }
    }
    Ok(None)
}

/// Where each answer in an unusual place was read, on the example.
fn unusual_answers(
    marker: &Marker,
    attempts: &[Attempt],
) -> Vec<(puzzle_core::Part, crate::Printed)> {
    let example = marker.exam.probes().first().map(|probe| plain_text(probe));
    let attempt = attempts.iter().find(|it| Some(plain_text(&it.test.input)) == example);
    let parts = attempt.into_iter().flat_map(Attempt::parts).zip(&marker.places);
    parts
        .filter_map(|((part, _, printed), place)| {
            Some((part, place.as_ref().and(printed)?.clone()))
        })
        .collect()
}
