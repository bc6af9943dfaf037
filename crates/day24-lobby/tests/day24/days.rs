//! Every instruction set, tile by tile and day by day against the oracle.

use std::collections::HashSet;

use day24_lobby::{EXAMPLE, Floor, LimitError, MAX_DAYS, Tile};
use grid_core::Level;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use puzzle_core::Random;

use crate::oracle;

/// Around the edges of words, and of sectors at -512 and 512.
const CENTRES: &[i32] = &[0, 31, 64, -33, 470, 500, 512, -513, -540, 1536];

fn walk_to(q: i32, r: i32) -> String {
    let steps = |count: i32, forth: &str, back: &str| {
        if count < 0 { back } else { forth }.repeat(count.unsigned_abs() as usize)
    };
    steps(q, "e", "w") + &steps(r, "se", "nw")
}

/// Random walks that start from each of `centres`.
fn clusters(seed: u64, centres: &[(i32, i32)], walks: usize) -> String {
    let (mut random, mut text) = (Random::new(seed), String::new());
    for &(q, r) in centres.iter().cycle().take(walks * centres.len()) {
        text += &walk_to(q, r);
        text.extend(
            (0..random.within(1..=40)).map(|_| oracle::STEPS[random.within(0..=5) as usize].0),
        );
        text.push('\n');
    }
    text
}

/// Compares each day, and also the last one when it is reached in one go.
fn agrees_with_the_oracle(text: &str, days: u64) {
    let in_order = |black: &HashSet<Tile>| {
        let mut tiles: Vec<Tile> = black.iter().copied().collect();
        tiles.sort_by_key(|tile| (tile.r, tile.q));
        tiles
    };
    let floors = std::iter::successors(Some(oracle::flip(text)), |black| Some(oracle::day(black)));
    let expected: Vec<_> = floors.take(days as usize + 1).map(|black| in_order(&black)).collect();
    for level in Level::available() {
        level.scope(|| {
            let start: Floor = text.parse().unwrap();
            let floors = start.days(days).unwrap().chain([start.after(days).unwrap()]);
            let found: Vec<Vec<Tile>> = floors.map(|floor| floor.black_tiles().collect()).collect();
            assert!(found.iter().eq(expected.iter().chain(expected.last())), "{}", level.name());
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_floors_agree_with_the_oracle(
        seed: u64,
        centres in prop::collection::vec((select(CENTRES), select(CENTRES)), 1..4),
        walks in 1..60usize,
        days in select(&[0, 1, 7, 8, 9, 31, 32, 33, 65, 100, 130u64]),
    ) {
        agrees_with_the_oracle(&clusters(seed, &centres, walks), days);
    }
}

#[test]
fn a_floor_wide_enough_for_threads_agrees_with_the_oracle() {
    let centres: Vec<_> =
        (-2..=2).flat_map(|q| (-2..=2).map(move |r| (q * 505, r * 505))).collect();
    agrees_with_the_oracle(&clusters(1, &centres, 20), 70);
}

#[test]
fn the_example_gives_the_known_counts() {
    let floor: Floor = EXAMPLE.parse().unwrap();
    let counts = [0, 1, 2, 3, 10, 100].map(|days| floor.after(days).unwrap().count());
    assert_eq!(counts, [10, 15, 12, 25, 37, 2208]);
    agrees_with_the_oracle(EXAMPLE, 100);
}

#[test]
fn the_example_gives_gollys_count_after_4000_days() {
    assert_eq!(EXAMPLE.parse::<Floor>().unwrap().after(4000).unwrap().count(), 3_557_613);
}

#[test]
fn pairs_a_million_steps_apart_grow_alone() {
    let pair = |(q, r)| format!("{0}\n{0}e\n", walk_to(q, r));
    agrees_with_the_oracle(
        &[(1_000_000, 0), (0, -1_000_000), (-1_000_000, 1_000_000)].map(pair).concat(),
        100,
    );
}

#[test]
fn runs_past_a_limit_are_refused_at_once() {
    let floor = |ending: &str| {
        let walks = (1..4).map(|far| walk_to(far * 200_000, 0));
        walks
            .map(|walk| format!("{walk}\n{walk}{ending}\n"))
            .collect::<String>()
            .parse::<Floor>()
            .unwrap()
    };
    let (pairs, lone_tiles) = (floor("e"), floor("eeee"));
    assert_eq!(pairs.after(MAX_DAYS + 1).unwrap_err(), LimitError::Days(MAX_DAYS + 1));
    assert_eq!(pairs.after(MAX_DAYS).unwrap_err(), LimitError::Memory(MAX_DAYS));
    assert_eq!(lone_tiles.after(MAX_DAYS).unwrap().count(), 0);
}

#[test]
fn the_oracle_confirms_the_samples_answers() {
    for name in ["seed-1", "seed-2", "seed-3-40"] {
        let read = |ending| {
            std::fs::read_to_string(format!("../../inputs/day24/{name}.{ending}")).unwrap()
        };
        let start = oracle::flip(&read("txt"));
        let end = (0..100).fold(start.clone(), |black, _| oracle::day(&black));
        assert_eq!(read("answers"), format!("{}\n{}\n", start.len(), end.len()));
    }
}
