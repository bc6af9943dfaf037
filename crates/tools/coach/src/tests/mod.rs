//! The coach on simulated programs, which need no process.

mod causes;
mod transcripts;
mod verdicts;
mod why;

use std::sync::LazyLock;

use puzzle_core::Day;

static SEATS: LazyLock<Day> = LazyLock::new(|| mistakes::add_to("day11-seats", day11_seats::DAY));
static TILES: LazyLock<Day> = LazyLock::new(|| mistakes::add_to("day24-lobby", day24_lobby::DAY));
