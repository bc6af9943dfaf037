//! Walks that look like real inputs.

use puzzle_core::{Error, Random, Size};

use crate::parse::STEPS;

const MAX_LINES: u64 = 1_000_000;

pub(crate) fn generate(seed: u64, size: Option<Size>) -> Result<String, Error> {
    let mut random = Random::new(seed);
    let lines = match size {
        None => random.within(290..=610).into(),
        Some(Size::Lines(lines @ 1..=MAX_LINES)) => lines,
        Some(_) => {
            return Err(format!(
                "the size must be a number of lines, from 1 to the limit of {MAX_LINES}"
            )
            .into());
        }
    };
    let mut text = String::new();
    for _ in 0..lines {
        // Real walks drift between two neighbouring directions, so their ends fill a hexagon.
        let (heading, lean, drift) =
            (random.within(0..=5), random.within(0..=100), random.within(25..=70));
        for _ in 0..random.within(10..=22) {
            let step = if random.chance(drift) {
                (heading + u32::from(random.chance(lean))) % 6
            } else {
                random.within(0..=5)
            };
            text.push_str(STEPS[step as usize]);
        }
        text.push('\n');
    }
    Ok(text)
}
