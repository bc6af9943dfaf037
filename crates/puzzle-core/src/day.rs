//! What a day is.

use std::fmt;

use crate::{Answer, Frame, Frames, Generator, InputError, Note, Style, Text};

/// Why a day refuses some work, such as a run past one of its limits.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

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

/// A parsed input.
pub trait Puzzle {
    /// Answers one part.
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error>;

    /// Every round from the input on, until the run ends or reaches [`Options::rounds`].
    fn frames<'a>(&'a self, _part: Part, _options: &Options<'a>) -> Result<Frames<'a>, Error> {
        Err("this day has no rounds to show".into())
    }

    /// Round [`Options::rounds`] itself, even past the run's end, or else the last of the frames.
    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        self.frames(part, options)?.last().ok_or_else(|| "the run has no rounds".into())
    }
}

/// One of a day's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Part 1.
    One = 1,
    /// Part 2.
    Two = 2,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

/// How to run a part. Start from [`Options::default`] and set the fields.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Run this many rounds, in place of what the puzzle asks.
    pub rounds: Option<u64>,
    /// Called now and then during long work.
    pub progress: &'a dyn Fn(Progress),
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { rounds: None, progress: &|_| {} }
    }
}

/// How far some work has come. The total may be an estimate, and is never below `done`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The units of work finished.
    pub done: u64,
    /// The units of work in all.
    pub total: u64,
}
