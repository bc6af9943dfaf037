//! The `grade` command: other people's programs, tried on cases.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use clap::Args;
use coach::grade::{Exam, Report, Test};
use puzzle_core::{Error, Part, Progress, printable};

use crate::args::{DAY_HELP, day_parser, part_parser};
use crate::cases;
use crate::days::Entry;
use crate::output::console::{self, Status};
use crate::output::progress::Bar;
use crate::output::{grade_json, marks};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Which programs to try, and on what.
#[derive(Args)]
pub(crate) struct Grading {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    /// The program solves only this part [default: both]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// The program opens a file of this name: run it in a copy of its folder, with the case there
    #[arg(long = "as", value_name = "NAME")]
    pub(crate) input_name: Option<PathBuf>,
    /// Add the cases that are unlike any real input
    #[arg(long)]
    pub(crate) strict: bool,
    /// Use the .txt files here in place of the day's cases
    #[arg(long, value_name = "DIR")]
    pub(crate) cases: Option<PathBuf>,
    /// Run the program in each of these folders, and print a row for each
    #[arg(long = "in", value_name = "DIR", num_args = 1..)]
    pub(crate) folders: Vec<PathBuf>,
    /// The time allowed for each case
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds_parser)]
    pub(crate) timeout: Duration,
    /// Print one JSON object a line per program
    #[arg(long)]
    pub(crate) json: bool,
    /// The program and its arguments. The case is on standard input, and {} becomes its path
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub(crate) command: Vec<OsString>,
}

fn seconds_parser(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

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
            grade_json::grade(folder.to_string_lossy().into(), outcome, tests.len())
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
