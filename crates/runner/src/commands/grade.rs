//! The `grade` command: other people's programs, tried on cases.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use coach::grade::{Exam, Report, Test};
use itertools::Itertools;
use puzzle_core::{Answer, Case, Error, Part, Progress, printable};

use crate::answers_file;
use crate::cli::Grading;
use crate::input::Source;
use crate::output::console::{self, Status, note, shown};
use crate::output::progress::{Bar, with_bar};
use crate::output::{json, marks, table};
use crate::solve::{Task, parts};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn grade(grading: &Grading) -> Result<Status, Error> {
    let tests = match &grading.cases {
        Some(dir) => tests_in(grading, dir)?,
        None => built_in_tests(grading)?,
    };
    let is_class = !grading.folders.is_empty();
    let folders = if is_class { grading.folders.clone() } else { vec![".".into()] };
    let outcomes = examine(grading, &tests, &folders)?;
    if INTERRUPTED.load(Ordering::Relaxed) {
        return Ok(Status::Interrupted);
    }

    if grading.json {
        let lines = folders.iter().zip(&outcomes).map(|(folder, outcome)| {
            json::grade(folder.to_string_lossy().into(), outcome, tests.len())
        });
        console::print(&lines.collect::<String>())?;
    } else if is_class {
        console::say(&marks::class(&folders, &outcomes))?;
    } else if let Ok(report) = &outcomes[0] {
        console::say(&marks::report(report))?;
    }
    let passes =
        |outcome: &Result<Report, _>| outcome.as_ref().is_ok_and(|it| it.passed() == tests.len());
    match &outcomes[0] {
        Err(error) if outcomes.iter().all(Result::is_err) => {
            Err(printable(&error.to_string()).into())
        }
        _ if outcomes.iter().all(passes) => Ok(Status::Success),
        _ => Ok(Status::Mismatch),
    }
}

fn examine<'a>(
    grading: &'a Grading,
    tests: &'a [Test],
    folders: &[PathBuf],
) -> Result<Vec<Result<Report<'a>, Error>>, Error> {
    // The programs run in process groups of their own, so Ctrl-C does not reach them by itself.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let (bar, done) = (Bar::after(Duration::ZERO), AtomicU64::new(0));
    let total = (tests.len() * folders.len()) as u64;
    let advance = || bar.show(Progress { done: done.fetch_add(1, Ordering::Relaxed), total });
    advance();
    let exam = Exam {
        day: &grading.day.day,
        tests,
        command: &grading.command,
        input_name: grading.input_name.as_deref(),
        timeout: grading.timeout,
        stop: &INTERRUPTED,
    };
    Ok(exam.grade(folders, &advance))
}

fn built_in_tests(Grading { day: entry, part, strict, .. }: &Grading) -> Result<Vec<Test>, Error> {
    if entry.day.cases.is_empty() {
        return Err(
            format!("{} has no cases; name a folder of inputs with --cases", entry.id()).into()
        );
    }
    let cases = entry.day.cases.iter().filter(|case| *strict || !Case::is_strict(case.name));
    let tests = cases.map(|case| {
        let answer =
            |&part: &Part| Ok::<_, Error>((part, entry.day.solve(case.text, part)?.to_string()));
        let expected = parts(*part).iter().map(answer).try_collect()?;
        Ok(Test { name: case.name.into(), input: case.text.into(), expected })
    });
    tests.collect()
}

fn tests_in(grading: &Grading, dir: &Path) -> Result<Vec<Test>, Error> {
    let mut tests = Vec::new();
    for file in answers_file::files_in(dir)? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_case = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if is_case
            && (grading.strict || !Case::is_strict(&name))
            && let Some(expected) = expected(grading, &file)?
        {
            let input = fs::read(&file).map_err(|error| format!("{}: {error}", shown(&file)))?;
            tests.push(Test { name, input, expected });
        }
    }
    if tests.is_empty() {
        let wanted = "expected NAME.txt files with an answer to each part that is graded";
        return Err(format!("no cases in {}: {wanted}", shown(dir)).into());
    }
    Ok(tests)
}

/// The answers in the `.answers` file beside a case, or else ours. `None` if a part has none.
fn expected(grading: &Grading, file: &Path) -> Result<Option<Vec<(Part, String)>>, Error> {
    let answers = file.with_extension("answers");
    let given = answers.exists().then(|| answers_file::read(&answers, grading.part)).transpose()?;
    let source = Source::File(file.into());
    let task = Task::read(grading.day, &source, grading.part)?;
    let ours = with_bar(None, |options| task.solve(options))?.answers;
    let mut expected = Vec::new();
    for &part in parts(grading.part) {
        let given = given.as_ref().and_then(|given| given[part.index()].clone());
        let is_missing = matches!(ours[part.index()], Some(Answer::Missing { .. }));
        let ours = table::answer(ours[part.index()].as_ref());
        let answer = given.unwrap_or(ours.clone());
        if is_missing && answer == ours {
            note(format!("skipped {}: part {part} has no answer ({ours})", shown(file)));
            return Ok(None);
        }
        if !is_missing && answer != ours {
            note(format!(
                "{}: part {part} is graded by its {answer}, but we get {ours}",
                shown(&answers)
            ));
        }
        expected.push((part, answer));
    }
    Ok(Some(expected))
}
