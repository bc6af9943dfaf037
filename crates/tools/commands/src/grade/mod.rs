//! The `grade` command: tests one program or a whole class.
//!
//! This file turns the options into an [`Exam`], which is all that the `coach` crate needs to know to
//! grade a program. The `roster` lists the students, and one program alone is a roster of one. They are
//! graded in parallel, and `printer` writes the results in the roster's order.

mod args;
mod cases;
mod feedback;
mod interrupt;
mod printer;
mod roster;

use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use coach::grade::{Exam, Grader, InputTest, OwnInput, Policy, Privacy};
use coach::parallel;
use console::input::{Source, read_bytes};
use console::progress::SharedBar;
use console::solve::parts;
use console::text::shown;
use console::{Status, note};
use itertools::Itertools;
use launcher::{NotRun, Setup};
use puzzle_core::{Answer, Error, Progress, Puzzle, Text};

use crate::reports::grade::Submission;
pub(crate) use args::GradeArgs;
use printer::Printer;
use roster::Roster;

pub(crate) fn grade(args: &GradeArgs) -> Result<Status, Error> {
    let is_class = args.is_class();
    if is_class && args.input.is_some() {
        return Err("--input is for one program; to give a class more inputs, use --cases".into());
    }
    let confinement = args.confinement()?;
    let entry = args.cases.day;
    let cases = cases::load(&args.cases)?;
    let has_secret_cases = cases.iter().any(|case| case.privacy == Privacy::Key);
    // The user's own input is graded beside the cases. It is the one that `--input` names. Otherwise,
    // for one program without `--cases`, it is the file that the program opens or the one in `inputs`.
    let named_input = args.input.as_deref().map(|path| read_input(args, path)).transpose()?;
    let looks_for_own_input = !is_class && args.cases.folder.is_none();
    let saved_input = if looks_for_own_input { saved_input(args) } else { None };
    let build_command = args.build_words()?;
    let roster = Roster::new(args, &InputTest::new(&entry.day, &cases))?;
    let stop = interrupt::flag()?;
    let bar = SharedBar::default();
    let is_user_waiting = !is_class && stderr().is_terminal();
    let show_early = |case: &_| printer::show_early(case, &bar);

    let exam = Exam {
        day: &entry.day,
        number: entry.number,
        parts: parts(args.cases.part),
        cases: &cases,
        own_input: match &named_input {
            Some(input) => OwnInput::Named(input),
            None if looks_for_own_input => OwnInput::OpenedOr(saved_input.as_deref()),
            None => OwnInput::None,
        },
        setup: Setup {
            launch: args.launch(&build_command),
            input_name: args.input_name.as_deref(),
            class_data: args.are_strangers().then_some(&roster.shared_inputs),
            confinement,
            secrets: &args.secrets(),
            // If its files were kept between runs, a program could save one of the teacher's secret
            // cases, and print it in a later run that its author's feedback quotes.
            resets_files: has_secret_cases && args.feedback.is_some(),
        },
        policy: Policy {
            is_strict: args.cases.strict,
            // A class's rows show no case, so one is cut down only for feedback.
            shrinks: !is_class || args.feedback.is_some(),
            writes_feedback: args.feedback.is_some(),
            timeout: args.timeout,
            hides_spoilers: args.no_spoilers,
        },
        stop: &stop,
        on_failure: is_user_waiting.then_some(&show_early),
        // A class's bar counts students, and `grade_all` advances it.
        progress: &|label, progress| {
            if !is_class {
                bar.show(label, progress);
            }
        },
    };
    grade_all(args, &roster, exam, &bar)
}

/// Grades the students in parallel, and prints their results in the roster's order.
fn grade_all(
    args: &GradeArgs,
    roster: &Roster,
    exam: Exam,
    bar: &SharedBar,
) -> Result<Status, Error> {
    let (launch, stop) = (exam.setup.launch, exam.stop);
    let case_count = exam.case_count();
    let grader = Grader::new(exam);
    let mut printer = Printer::start(args, &roster.students)?;
    let mut print_result = Ok(());
    let finished = AtomicU64::new(0);
    let show_progress = || {
        let (done, total) = (finished.load(Ordering::Relaxed), roster.students.len() as u64);
        bar.show("Grading", Progress { done, total });
    };

    let grade_one = |&index: &usize| {
        let result = roster.grade(index, &grader, launch, stop);
        finished.fetch_add(1, Ordering::Relaxed);
        show_progress();
        (index, Submission { student: roster.students[index].clone(), result, case_count })
    };
    let print_one = |(index, submission): (usize, Submission)| {
        let was_interrupted = matches!(submission.result, Err(NotRun::Interrupted));
        if print_result.is_err() || was_interrupted {
            return;
        }
        print_result = bar.hide_while(|| printer.add(index, &submission));
        // There is no point in grading if the results cannot be written.
        if print_result.is_err() {
            stop.store(true, Ordering::Relaxed);
        }
        show_progress();
    };
    show_progress();
    let indices = (0..roster.students.len()).collect_vec();
    parallel::stream(args.jobs.map(usize::from), &indices, grade_one, print_one);
    bar.hide_while(|| print_result.and_then(|()| printer.finish()))
}

/// The user's input under `inputs`, if it is there and can be used.
fn saved_input(args: &GradeArgs) -> Option<Vec<u8>> {
    let path = args.cases.day.own_input();
    if !path.exists() {
        return None;
    }
    read_input(args, &path).inspect_err(|error| note(format!("skipped {error}"))).ok()
}

/// The bytes of the user's own input, which has to have an answer to each part that is graded.
fn read_input(args: &GradeArgs, path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = read_bytes(path)?;
    let text = Text::decode(bytes.clone()).map_err(|error| error.in_file(path))?;
    let (puzzle, _) = Source::File(path.into()).parse(args.cases.day, &text)?;
    for &part in parts(args.cases.part) {
        if let Answer::Missing { label, .. } = puzzle.solve(part, &Default::default())? {
            return Err(format!("{}: part {part} has no answer ({label})", shown(path)).into());
        }
    }
    Ok(bytes)
}
