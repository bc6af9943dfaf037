//! Random walks that look like real inputs, for the `generate` command and the benchmarks.
//!
//! Each starts as a shortest walk to a random tile. It is lengthened with detours, and then its
//! steps are shuffled, neither of which moves its end. A step is an index into [`STEPS`], modulo
//! six, so adding one turns it 60 degrees clockwise.

use puzzle_core::{Error, Random, Size};

use crate::parse::STEPS;

const MAX_LINES: u64 = 1_000_000;

/// Makes the number of walks that `size` asks for. With no size, it makes as many as a real input has.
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
    // Real walks end all over a hexagon that has about twice as many tiles as there are walks. A
    // hexagon has about 3 × radius² tiles.
    let radius = (lines * 3 / 5).isqrt().clamp(3, 17) as u32;
    let mut text = String::new();
    for _ in 0..lines {
        let mut walk = shortest_walk(&mut random, radius);
        add_detours(&mut random, &mut walk);
        while !walk.is_empty() {
            let step = remove_random(&mut random, &mut walk);
            text.push_str(STEPS[step as usize % 6]);
        }
        text.push('\n');
    }
    Ok(text)
}

/// A walk of up to `radius` steps, which goes straight and then turns once.
fn shortest_walk(random: &mut Random, radius: u32) -> Vec<u32> {
    // The larger of two draws favours the outer rings, which have more tiles.
    let distance = random.within(1..=radius).max(random.within(1..=radius));
    let heading = random.within(0..=5);
    let straight = random.within(1..=distance);
    (0..distance).map(|step| if step < straight { heading } else { heading + 1 }).collect()
}

/// Brings a walk to the length of a real one. A detour replaces a step with the two steps that are 60
/// degrees to either side of it, which together lead to the same tile: `e` becomes `se` and `ne`.
fn add_detours(random: &mut Random, walk: &mut Vec<u32>) {
    let length = if random.chance(75) { random.within(20..=22) } else { random.within(10..=19) };
    while walk.len() < length as usize {
        let step = remove_random(random, walk);
        walk.extend([step + 1, step + 5]);
    }
}

fn remove_random(random: &mut Random, steps: &mut Vec<u32>) -> u32 {
    steps.swap_remove(random.within(0..=steps.len() as u32 - 1) as usize)
}
