//! Each stage of each day, at puzzle size.

mod common;

use std::cell::LazyCell;
use std::time::Duration;

use criterion::Criterion;
use puzzle_core::{Options, Part};

fn main() {
    let mut criterion =
        Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    let options = Options::default();
    for entry in runner::DAYS {
        // Only a day that is measured is run, so a slow or unfinished one holds up no other.
        let text = LazyCell::new(|| common::input(entry).expect("the input can be read"));
        let solve = |parts| common::solve(entry, &text, parts, &options).expect("the day runs");

        let mut group = criterion.benchmark_group(entry.id());
        group.bench_function("parse", |timer| timer.iter(|| solve(&[])));
        for part in Part::BOTH {
            group.bench_function(format!("part{part}"), |timer| {
                let puzzle = (entry.day.parse)(&text, &mut Vec::new()).expect("the day runs");
                timer.iter(|| puzzle.solve(part, &options).expect("the day runs"))
            });
        }
        group.bench_function("whole", |timer| timer.iter(|| solve(&Part::BOTH)));
    }
    criterion.final_summary();
}
