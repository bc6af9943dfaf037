//! Fresh inputs to try a program on, so that a suspected cause can be tested.
//!
//! They are the day's cases and generated inputs, many of them cut down at random by the day's
//! *shrinker*, which lists smaller versions of an input. Inputs as large as real ones come last,
//! since a run on them is slow.

use itertools::{Itertools, chain};
use puzzle_core::{Answer, Case, Day, Part, Random, Size};

use crate::solutions::answer_on;

/// Even a slow program solves an input of this size quickly.
pub(crate) const MAX_SMALL_BYTES: usize = 2000;

/// How many inputs [`shrunk`] makes from the small source inputs, and how many from the large ones.
const SMALL_DRAWS: usize = 150;
const LARGE_DRAWS: usize = 4;
/// How many small inputs the day's generator makes, and how many of its default size.
const GENERATED: u64 = 10;
/// The most times that one input is shrunk.
const MAX_SHRINKS: u32 = 4;

/// Returns inputs that have an answer and are not among `known`, the small ones first.
///
/// They are the day's cases other than the `strict-` ones, generated inputs, and what the day's
/// shrinker makes of those and of `known`. They are the same on every call.
pub(crate) fn fresh(day: Day, part: Part, known: Vec<String>) -> impl Iterator<Item = String> {
    let cases = day.cases.iter().filter(|case| !Case::is_strict(case.name)).map(|case| case.text);
    let sources =
        chain!(small_generated(day), chain!([day.example], cases).map_into(), known.clone());
    let (small, large) = sources.unique().partition(|input| input.len() <= MAX_SMALL_BYTES);
    // A program may solve both parts, so an input needs an answer to the other part too, unless even
    // the example has none.
    let mut parts = vec![part];
    if has_answer(&day, day.example, part.other()) {
        parts.push(part.other());
    }
    let full_size = (0..GENERATED).filter_map(move |seed| generate(day, seed, None));
    chain!(shrunk(day, small, SMALL_DRAWS), full_size, shrunk(day, large, LARGE_DRAWS))
        .unique()
        .filter(move |input| !known.contains(input))
        .filter(move |input| parts.iter().all(|&part| has_answer(&day, input, part)))
}

/// Generates grids from 4 by 13 to 13 by 4 or, if the day's input is no grid, 6 to 33 lines.
fn small_generated(day: Day) -> impl Iterator<Item = String> {
    (0..GENERATED).filter_map(move |seed| {
        let grid = Size::Grid { width: 4 + seed, height: 3 + GENERATED - seed };
        let lines = Size::Lines(6 + 3 * seed);
        generate(day, seed, Some(grid)).or_else(|| generate(day, seed, Some(lines)))
    })
}

/// Returns `None` if the day has no generator, or none for this size.
fn generate(day: Day, seed: u64, size: Option<Size>) -> Option<String> {
    day.generate?(seed, size).ok()
}

/// Makes `draws` inputs. Each is the next of `sources` in turn, shrunk a random number of times.
fn shrunk(day: Day, sources: Vec<String>, draws: usize) -> impl Iterator<Item = String> {
    let mut random = Random::new(0);
    sources.into_iter().cycle().take(draws).map(move |mut input| {
        for _ in 0..random.within(0..=MAX_SHRINKS) {
            let mut smaller = (day.shrink)(&input);
            let Some(last) = smaller.len().checked_sub(1) else { break };
            input = smaller.swap_remove(random.within(0..=last as u32) as usize);
        }
        input
    })
}

fn has_answer(day: &Day, input: &str, part: Part) -> bool {
    matches!(answer_on(day, input, part), Some(Answer::Number(_) | Answer::Text(_)))
}
