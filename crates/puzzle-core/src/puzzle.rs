//! A parsed input, and how to ask it for an answer.

use crate::{Answer, Error, Frame, Frames, Part};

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
