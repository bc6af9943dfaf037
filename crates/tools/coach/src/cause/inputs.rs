//! Fresh inputs to try a program on, so that a suspected cause can be tested.
//!
//! A grid day gets small generated grids, from 4 by 13 to 13 by 4, and pieces of those and of its
//! cases. Inputs as large as real ones come last, since a run on them is slow.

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

/// Returns inputs that have an answer and are not among `known`, the small ones first.
///
/// They are the day's cases other than the `strict-` ones, generated inputs, and what the day's
/// shrinker makes of those and of `known`. They are the same on every call.
pub(crate) fn fresh(day: Day, part: Part, known: Vec<String>) -> impl Iterator<Item = String> {
    let generate = move |seed, size| day.generate?(seed, size).ok();
    let generated = (0..GENERATED).filter_map(|seed| {
        let grid = Size::Grid { width: 4 + seed, height: 3 + GENERATED - seed };
        generate(seed, Some(grid)).or_else(|| generate(seed, Some(Size::Lines(6 + 3 * seed))))
    });
    let cases = day.cases.iter().filter(|case| !Case::is_strict(case.name)).map(|case| case.text);
    let sources = chain!(generated, chain!([day.example], cases).map_into(), known.clone());
    let (small, large) = sources.unique().partition(|input| input.len() <= MAX_SMALL_BYTES);
    // A program may solve both parts, so an input needs an answer to the other part too, unless even
    // the example has none.
    let mut parts = vec![part];
    parts.extend(has_answer(&day, day.example, part.other()).then_some(part.other()));
    chain!(
        shrunk(day, small, SMALL_DRAWS),
        (0..GENERATED).filter_map(move |seed| generate(seed, None)),
        shrunk(day, large, LARGE_DRAWS),
    )
    .unique()
    .filter(move |input| !known.contains(input))
    .filter(move |input| parts.iter().all(|&part| has_answer(&day, input, part)))
}

/// Makes `draws` inputs. Each is the next of `sources` in turn, shrunk at random up to four times.
fn shrunk(day: Day, sources: Vec<String>, draws: usize) -> impl Iterator<Item = String> {
    let mut random = Random::new(0);
    sources.into_iter().cycle().take(draws).map(move |mut input| {
        for _ in 0..random.within(0..=4) {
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
