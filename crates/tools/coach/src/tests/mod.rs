//! The coach on simulated programs, which need no process.

mod causes;
mod transcripts;
mod verdicts;
mod why;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use launcher::{Exit, Run};
use puzzle_core::{Day, Part};

use crate::case::TestCase;
use crate::case_run::UnmarkedRun;

static SEATS: LazyLock<Day> = LazyLock::new(|| mistakes::add_to("day11-seats", day11_seats::DAY));
static TILES: LazyLock<Day> = LazyLock::new(|| mistakes::add_to("day24-lobby", day24_lobby::DAY));

/// A run on `input` that has printed `output`.
fn simulated_run(
    day: &Day,
    parts: &[Part],
    input: &str,
    exit: Exit,
    output: String,
) -> UnmarkedRun {
    let run = Run::new(exit, Duration::ZERO, output);
    let case = TestCase::solved(day, parts, "", input.into()).unwrap();
    UnmarkedRun::new(day, 0, case, Arc::new(run), None)
}
