//! Each stage of each day, at puzzle size.

mod common;

use std::time::Duration;

use criterion::Criterion;
use puzzle_core::{Error, Options, Part};

fn main() -> Result<(), Error> {
    let mut criterion =
        Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    let options = Options::default();
    for entry in runner::DAYS {
        let text = common::input(entry)?;
        // Fail here, and not quickly inside a timed loop.
        common::solve(entry, &text, &Part::BOTH, &options)?;
        let puzzle = (entry.day.parse)(&text, &mut Vec::new())?;

        let mut group = criterion.benchmark_group(entry.id());
        group.bench_function("parse", |timer| {
            timer.iter(|| common::solve(entry, &text, &[], &options))
        });
        for part in Part::BOTH {
            group.bench_function(format!("part{part}"), |timer| {
                timer.iter(|| puzzle.solve(part, &options))
            });
        }
        group.bench_function("whole", |timer| {
            timer.iter(|| common::solve(entry, &text, &Part::BOTH, &options))
        });
    }
    criterion.final_summary();
    Ok(())
}
