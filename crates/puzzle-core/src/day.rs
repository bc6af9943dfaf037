//! What a day is.

use crate::{Generator, InputError, Note, Puzzle, Style, Text};

/// Reads a day's input, and adds a note for anything that it had to skip or assume.
pub type Parser = fn(&Text, &mut Vec<Note>) -> Result<Box<dyn Puzzle>, InputError>;

/// All that the runner needs of a day. Its number comes from the name of its crate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Day {
    /// The puzzle's title.
    pub title: &'static str,
    /// The input to use when the user has none.
    pub example: &'static str,
    /// Turns text into something to solve.
    pub parse: Parser,
    /// How its rounds look, if it has [`Puzzle::frames`].
    pub style: Option<&'static Style>,
    /// Makes inputs, if the day can.
    pub generate: Option<Generator>,
}

impl Day {
    /// A day with no extras.
    pub const fn new(title: &'static str, example: &'static str, parse: Parser) -> Self {
        Self { title, example, parse, style: None, generate: None }
    }

    /// Offers the day's rounds for tracing, comparing and drawing.
    pub const fn with_rounds(self, style: &'static Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Offers generated inputs.
    pub const fn with_generator(self, generate: Generator) -> Self {
        Self { generate: Some(generate), ..self }
    }
}
