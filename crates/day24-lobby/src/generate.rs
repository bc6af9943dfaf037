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
    // Real walks end all over a hexagon that has about twice as many tiles as there are walks.
    let radius = (lines * 3 / 5).isqrt().clamp(3, 17) as u32;
    let mut text = String::new();
    for _ in 0..lines {
        // A step is an index into `STEPS`, which goes round the compass.
        let distance = random.within(1..=radius).max(random.within(1..=radius));
        let (heading, straight) = (random.within(0..=5), random.within(1..=distance));
        let mut walk: Vec<u32> =
            (0..distance).map(|step| heading + u32::from(step >= straight)).collect();
        // A walk is lengthened by replacing a step with the two on either side of it, which
        // together lead to the same tile.
        let length =
            if random.chance(75) { random.within(20..=22) } else { random.within(10..=19) };
        while walk.len() < length as usize {
            let step = walk.swap_remove(random.within(0..=walk.len() as u32 - 1) as usize);
            walk.extend([step + 1, step + 5]);
        }
        while !walk.is_empty() {
            let step = walk.swap_remove(random.within(0..=walk.len() as u32 - 1) as usize);
            text.push_str(STEPS[step as usize % 6]);
        }
        text.push('\n');
    }
    Ok(text)
}
