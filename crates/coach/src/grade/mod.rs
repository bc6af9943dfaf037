//! Running programs on cases, and marking what they print.

mod diagnose;
mod process;
mod report;
mod scratch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;
use puzzle_core::{Day, Error};

use crate::{parallel, transcript::answers::Answers};
pub use report::{Attempt, Hint, Mark, Report, Test};
use scratch::Scratch;

/// After this many time-outs, a program's other tests are skipped.
const MAX_TIME_OUTS: usize = 2;

/// What programs are tried on, and how they are run.
pub struct Exam<'a> {
    /// The day whose mistakes are looked for.
    pub day: &'a Day,
    /// The inputs, which run smallest first.
    pub tests: &'a [Test],
    /// The program and its arguments, in which `{}` stands for the input's path.
    pub command: &'a [OsString],
    /// The name under which the program opens its input, if it does.
    pub input_name: Option<&'a Path>,
    /// The time allowed for each test.
    pub timeout: Duration,
    /// Set this to end every program at once.
    pub stop: &'a AtomicBool,
}

impl<'a> Exam<'a> {
    /// Grades the program in each folder, on all cores, and calls `on_test` after each test. An
    /// error says why it could not be started, in words that may not be safe to print.
    pub fn grade(
        &self,
        folders: &[PathBuf],
        on_test: &(dyn Fn() + Sync),
    ) -> Vec<Result<Report<'a>, Error>> {
        parallel::map(folders, |folder| self.grade_in(folder, on_test))
    }

    fn grade_in(&self, folder: &Path, on_test: &dyn Fn()) -> Result<Report<'a>, Error> {
        self.go_on()?;
        let scratch = Scratch::new(folder, self.input_name)?;
        let mut attempts: Vec<Attempt> = Vec::new();
        for test in self.tests.iter().sorted_by_key(|test| test.input.len()) {
            let time_outs =
                attempts.iter().filter(|attempt| attempt.mark == Mark::OutOfTime).count();
            attempts.push(if time_outs < MAX_TIME_OUTS {
                self.attempt(&scratch, test)?
            } else {
                skipped(test)
            });
            self.go_on()?;
            on_test();
        }
        let (mistakes, hint) =
            (diagnose::mistakes(self.day, &attempts), diagnose::hint(self.day, &attempts));
        Ok(Report { attempts, mistakes, hint })
    }

    fn go_on(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) { Err("interrupted".into()) } else { Ok(()) }
    }

    fn attempt(&self, scratch: &Scratch, test: &'a Test) -> Result<Attempt<'a>, Error> {
        let (parts, expected): (Vec<_>, Vec<_>) = test.expected.iter().cloned().unzip();
        let takes_text = expected.iter().any(|answer| answer.parse::<i128>().is_err());
        let command = scratch.command(self.command, &test.input)?;
        let finished = process::run(command, Answers::new(takes_text), self.timeout, self.stop);
        let finished = finished
            .map_err(|error| format!("cannot start `{}`: {error}", self.command[0].display()))?;
        let answers = finished.stdout.answers.of(&parts);
        let mark = match finished.status {
            None => Mark::OutOfTime,
            Some(status) if !status.success() => Mark::Crashed,
            _ if answers.contains(&None) => Mark::Unreadable,
            _ if answers
                .iter()
                .flatten()
                .zip(&expected)
                .all(|(printed, right)| printed.gives(right)) =>
            {
                Mark::Right
            }
            _ => Mark::Wrong,
        };
        let failure =
            finished.status.filter(|status| !status.success()).map(|status| status.to_string());
        let (stdout, stderr) =
            (finished.stdout.last_lines.into(), finished.stderr.last_lines.into());
        Ok(Attempt { test, mark, answers, failure, stdout, stderr, time: finished.time })
    }
}

fn skipped(test: &Test) -> Attempt<'_> {
    let (failure, stdout, stderr, time) = Default::default();
    Attempt {
        test,
        mark: Mark::Skipped,
        answers: vec![None; test.expected.len()],
        failure,
        stdout,
        stderr,
        time,
    }
}
