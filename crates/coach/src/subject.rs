//! What somebody's work is judged against.

use puzzle_core::{Day, Options, Puzzle, Text};

/// One input of one day.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The day.
    pub day: &'a Day,
    /// Its day of the month.
    pub number: u8,
    /// The input.
    pub text: &'a Text,
    /// The input, parsed.
    pub puzzle: &'a dyn Puzzle,
    /// How to run it.
    pub options: Options<'a>,
}
