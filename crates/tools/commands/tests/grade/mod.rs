//! `grade`, on programs that are shell scripts.

mod answers;
mod class;
mod convention;
mod download;
mod elsewhere;
mod evidence;
mod isolation;
mod key;
mod release;
#[cfg(target_os = "linux")]
mod sandbox;

use puzzle_core::Case;

use crate::scripts::{RIGHT, mistaken, write_class, write_executable};
use crate::test_folder::{Outcome, RUNNER, TestFolder, command_in, run_words, with_few_cases};

/// A hall that is none of the cases.
const OWN: &str = "LLLLL\nL.LLL\nLLL.L\n";

/// How many cases are generated for each submission.
const GENERATED_CASES: usize = 3;

/// How many cases a program gets on day 11 without `--strict`.
fn case_count() -> usize {
    day11_seats::DAY.cases.iter().filter(|case| !Case::is_strict(case.name)).count()
        + GENERATED_CASES
}

/// Grades a shell script on day 11.
fn grade(options: &str, script: &str) -> Outcome {
    TestFolder::new().write("mine.sh", script).run(&format!("grade 11 {options} -- sh mine.sh"))
}

/// The same, for the verdict as JSON.
fn verdict(options: &str, script: &str) -> Outcome {
    grade(&format!("--json {options}"), script)
}
