//! The helpers that the benchmarks of the days use.

use std::hint::black_box;

use puzzle_core::{Error, Options, Part, Text};
use runner::Entry;

/// Returns the user's own input, or else a puzzle-sized sample, or else the example.
pub(crate) fn input(entry: &Entry) -> Result<Text, Error> {
    Ok(match (entry.own_input(), entry.day.generate) {
        (own, _) if own.exists() => Text::read(own)?,
        (_, Some(generate)) => Text::new(&generate(1, None)?)?,
        (_, None) => Text::new(entry.day.example)?,
    })
}

/// Parses `text` and solves `parts`.
pub(crate) fn solve(
    entry: &Entry,
    text: &Text,
    parts: &[Part],
    options: &Options,
) -> Result<(), Error> {
    let puzzle = (entry.day.parse)(black_box(text), &mut Vec::new())?;
    for &part in parts {
        black_box(puzzle.solve(part, options)?);
    }
    Ok(())
}
