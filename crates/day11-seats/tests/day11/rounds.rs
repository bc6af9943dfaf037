//! Every layout of bits on every instruction set, round by round against the oracle.

use day11_seats::{Ending, Hall, Rules};
use grid_core::Level;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use puzzle_core::Random;

use crate::oracle;

/// Around words and vectors, and the widest rows that are kept in registers: 128 and 192.
const WIDTHS: &[usize] =
    &[1, 2, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 95, 96, 97, 127, 128, 129, 192, 193, 289];
const HEIGHTS: &[usize] =
    &[1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129, 255, 256, 257];

fn hall(
    seed: u64,
    (width, height): (usize, usize),
    floor: u32,
    occupied: u32,
    aisles: bool,
) -> String {
    let mut random = Random::new(seed);
    let mut text = String::new();
    for y in 0..height {
        for x in 0..width {
            let in_aisle = aisles && ((20..70).contains(&(x % 90)) || y % 40 > 34);
            let is_floor = random.chance(if in_aisle { 99 } else { floor });
            text.push(if is_floor {
                '.'
            } else if random.chance(occupied) {
                '#'
            } else {
                'L'
            });
        }
        text.push('\n');
    }
    text
}

fn agrees_with_the_oracle(text: &str, rules: Rules) {
    let (layouts, first) = oracle::run(text, rules);
    let period = layouts.len() - first;
    let expected: Vec<Hall> = layouts.iter().map(|layout| layout.parse().unwrap()).collect();
    assert_eq!(expected[0].to_string(), text);
    for level in Level::available() {
        level.scope(|| {
            let hall: Hall = text.parse().unwrap();
            let rounds: Vec<_> = hall.rounds(rules).collect();
            assert!(rounds.iter().map(|round| &round.hall).eq(&expected), "{}", level.name());
            let ending = [Ending::Settled, Ending::Alternates][period - 1];
            assert_eq!(rounds[rounds.len() - 1].ending, Some(ending));

            for round in [0, 1, first, first + 1, first + 2, 1_000_000_000, 1_000_000_001] {
                let index = if round < first { round } else { first + (round - first) % period };
                assert!(hall.after(rules, round as u64) == expected[index], "round {round}");
            }
            match hall.settle(rules) {
                Ok(stable) => {
                    assert_eq!((stable.number, period), (first as u64, 1));
                    assert_eq!(stable.hall.occupied(), layouts[first].matches('#').count() as u64);
                }
                Err(cycle) => {
                    let pairs = layouts[first].bytes().zip(layouts[first + 1].bytes()).enumerate();
                    let flips: Vec<usize> =
                        pairs.filter(|(_, (a, b))| a != b).map(|(at, _)| at).collect();
                    assert_eq!((cycle.round, cycle.seats), (first as u64, flips.len() as u64));
                    assert_eq!(cycle.row * (hall.width() + 1) + cycle.column, flips[0]);
                }
            }
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_halls_agree_with_the_oracle(
        seed: u64,
        size in (select(WIDTHS), select(HEIGHTS)),
        floor in select(&[0, 5, 18, 50, 95]),
        occupied in select(&[0, 0, 2, 50, 100]),
        aisles: bool,
        rules in select(&[Rules::Adjacent, Rules::InSight]),
    ) {
        agrees_with_the_oracle(&hall(seed, size, floor, occupied, aisles), rules);
    }
}

#[test]
fn the_smallest_and_the_stillest_halls_agree_with_the_oracle() {
    for text in [
        ".\n",
        "L\n",
        "#\n",
        "#.#\n",
        "##\n##\n",
        ".LL.\nLLLL\nLLLL\n.LL.\n",
        ".##.\n####\n####\n.##.\n",
    ] {
        for rules in [Rules::Adjacent, Rules::InSight] {
            agrees_with_the_oracle(text, rules);
            // The same hall, padded until it is too large to be stepped whole at first.
            let floor = ".".repeat(140_000);
            agrees_with_the_oracle(&text.replace('\n', &format!("{floor}\n")), rules);
        }
    }
}
