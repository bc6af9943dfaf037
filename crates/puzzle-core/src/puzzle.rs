//! A parsed input, and how to ask it for an answer.

use crate::{Answer, Error, Frame, Frames, InputError, Part};

/// A parsed input.
pub trait Puzzle {
    /// Answers one part.
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error>;

    /// Every round from the input on, until the run ends or reaches [`Options::rounds`].
    ///
    /// Callers skip rounds with [`Iterator::nth`] and drop each frame before they ask for the
    /// next, so a day can make that cheap.
    fn frames<'a>(&'a self, _part: Part, _options: &Options<'a>) -> Result<Frames<'a>, Error> {
        Err("this day has no rounds to show".into())
    }

    /// The number of the last round in [`Puzzle::frames`]. A day that knows it without running can
    /// override this.
    fn last_round(&self, part: Part, options: &Options) -> Result<u64, Error> {
        Ok(self.frames(part, options)?.count().saturating_sub(1) as u64)
    }

    /// The frame of round [`Options::rounds`], even if that is past the run's end. Without that option,
    /// it is the run's last frame.
    ///
    /// The default stops where [`Puzzle::frames`] does, so a day whose run can end early overrides it.
    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        self.frames(part, options)?.last().ok_or_else(|| "the run has no rounds".into())
    }
}

/// A puzzle made of what a plain parser returned, and a function for each part. The [crate] page
/// has an example.
pub fn from_functions<Input: 'static>(
    parsed: Result<Input, impl Into<Error>>,
    part1: fn(&Input) -> Answer,
    part2: fn(&Input) -> Answer,
) -> Result<Box<dyn Puzzle>, InputError> {
    let input = parsed.map_err(|error| InputError::from_parser(error.into()))?;
    Ok(Box::new(Functions { input, part1, part2 }))
}

struct Functions<Input> {
    input: Input,
    part1: fn(&Input) -> Answer,
    part2: fn(&Input) -> Answer,
}

impl<Input> Puzzle for Functions<Input> {
    fn solve(&self, part: Part, _: &Options) -> Result<Answer, Error> {
        Ok(match part {
            Part::One => (self.part1)(&self.input),
            Part::Two => (self.part2)(&self.input),
        })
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
