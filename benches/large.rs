//! Inputs far beyond puzzle size, and each day on each instruction set.

mod common;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use grid_core::Level;
use puzzle_core::{Error, Options, Part, Random, Size, Text};

/// Returns the text of a square hall that has `cell(x, y)` at each place.
fn hall(side: usize, mut cell: impl FnMut(usize, usize) -> char) -> String {
    let places = (0..side).flat_map(|y| (0..=side).map(move |x| (x, y)));
    places.map(|(x, y)| if x == side { '\n' } else { cell(x, y) }).collect()
}

fn main() -> Result<(), Error> {
    let criterion = Criterion::default().warm_up_time(Duration::from_secs(1)).sample_size(10);
    let mut criterion = criterion.configure_from_args();
    let day =
        |number| runner::DAYS.iter().find(|entry| entry.number == number).ok_or("a day is missing");
    let (seats, lobby, mut random) = (day(11)?, day(24)?, Random::new(1));
    let floor_if = |floor| if floor { '.' } else { 'L' };
    let far_pairs =
        ["e", "nw", "sw"].map(|step| format!("{0}\n{0}e\n", step.repeat(1_000_000))).concat();
    let (both, second) = (&Part::BOTH[..], &[Part::Two][..]);
    let generate = seats.day.generate.ok_or("day 11 has no generator")?;
    let generated = |side| generate(1, Some(Size::Grid { width: side, height: side }));
    let (generated_1000, generated_3162) = (generated(1000)?, generated(3162)?);
    let cases = [
        (seats, "1000-generated", generated_1000.clone(), both, None),
        (seats, "1000-generated-part2", generated_1000, second, None),
        (seats, "3162-generated", generated_3162.clone(), both, None),
        (seats, "3162-generated-part2", generated_3162, second, None),
        (seats, "1000", hall(1000, |_, _| 'L'), both, None),
        (seats, "3164", hall(3164, |_, _| 'L'), both, None),
        (seats, "1000-part2", hall(1000, |_, _| 'L'), second, None),
        (
            seats,
            "wide-aisles-part2",
            hall(1000, |x, _| floor_if((50..150).contains(&(x % 200)))),
            second,
            None,
        ),
        (
            seats,
            "broken-aisles-part2",
            hall(1000, |x, y| floor_if((x % 200 == 100 || y % 200 == 100) && random.chance(50))),
            second,
            None,
        ),
        (
            seats,
            "1000-occupied",
            hall(1000, |_, _| if random.chance(90) { '#' } else { 'L' }),
            both,
            None,
        ),
        (lobby, "4000-days", lobby.day.example.into(), second, Some(4000)),
        (lobby, "far-pairs", far_pairs, both, None),
    ];
    let mut group = criterion.benchmark_group("large");
    group.sampling_mode(SamplingMode::Flat);
    for (entry, name, text, parts, rounds) in cases {
        let (text, mut options) = (Text::new(&text)?, Options::default());
        options.rounds = rounds;
        group.bench_function(format!("{}/{name}", entry.id()), |timer| {
            timer.iter(|| common::solve(entry, &text, parts, &options).expect("the case is valid"));
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("levels");
    for entry in runner::DAYS {
        let text = common::input(entry)?;
        let solve =
            || common::solve(entry, &text, both, &Options::default()).expect("the input is valid");
        for level in Level::available() {
            group.bench_function(format!("{}/{}", entry.id(), level.name()), |timer| {
                level.scope(|| timer.iter(solve))
            });
        }
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
