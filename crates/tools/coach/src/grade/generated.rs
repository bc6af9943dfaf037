//! A few cases that differ from one submission to the next, so that a table of answers cannot pass.
//!
//! They are seeded with the submission's fingerprint, a hash of its files. So the same files always
//! get the same cases, and adding those cases' answers to the files gives other cases.
//!
//! A day whose input is a grid gets three grids of 11 to 20 cells a side, named `generated-1` to
//! `generated-3`.

use puzzle_core::{Day, Part, Random, Size};

use crate::case::TestCase;
use crate::solutions::answer_on;

const CASES: usize = 3;
/// The most inputs that are drawn in order to find [`CASES`] usable ones.
const DRAWS: usize = 30;

/// The cases for the submission with this fingerprint. A day without a generator has none.
pub(super) fn cases(day: &Day, parts: &[Part], fingerprint: u64) -> Vec<TestCase> {
    let mut random = Random::new(fingerprint);
    // Inputs with an answer of 0 are left out. No real input has one, so a right program may fail on
    // it.
    let has_zero = |input: &str| {
        let zero = Some(0.into());
        Part::BOTH.into_iter().any(|part| answer_on(day, input, part) == zero)
    };
    let inputs = (0..DRAWS).filter_map(|_| draw(day, &mut random)).filter(|input| !has_zero(input));
    let solved = inputs.filter_map(|input| TestCase::solved(day, parts, "", input.into()));
    let named = |(number, case)| TestCase { name: format!("generated-{number}"), ..case };
    (1..=CASES).zip(solved).map(named).collect()
}

/// An input that is quick to solve, but whose answers are hard to guess. It is a grid, or a list of
/// lines if the day's generator refuses to make a grid.
fn draw(day: &Day, random: &mut Random) -> Option<String> {
    let generate = day.generate?;
    let mut number = |range| u64::from(random.within(range));
    let seed = number(0..=u32::MAX) << 32 | number(0..=u32::MAX);
    let grid = Size::Grid { width: number(11..=20), height: number(11..=20) };
    let lines = Size::Lines(number(20..=50));
    // A day that is half written may panic on a size that its author never tried.
    let with_size = |size| std::panic::catch_unwind(|| generate(seed, Some(size)).ok()).ok()?;
    with_size(grid).or_else(|| with_size(lines))
}
