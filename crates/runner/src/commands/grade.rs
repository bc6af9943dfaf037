//! The `grade` command: other people's programs, tried on cases.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use coach::grade::{Exam, Report, Test};
use puzzle_core::{Error, Progress, printable};

use crate::cases;
use crate::cli::Grading;
use crate::output::console::{self, Status};
use crate::output::progress::Bar;
use crate::output::{json, marks};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn grade(grading: &Grading) -> Result<Status, Error> {
    let tests = cases::tests(grading)?;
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
