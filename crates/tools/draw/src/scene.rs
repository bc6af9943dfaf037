//! The run that is drawn: one part of one input, and its day's style.

use puzzle_core::{Error, Frame, Frames, Options, Part, Puzzle, Style};

/// One part of an input.
pub struct Scene<'a> {
    /// The parsed input.
    pub puzzle: &'a dyn Puzzle,
    /// How the day's cells look.
    pub style: &'static Style,
    /// The part whose rule is run.
    pub part: Part,
}

impl<'a> Scene<'a> {
    /// Every round, in order.
    pub fn frames(&self, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        self.puzzle.frames(self.part, options)
    }

    /// Whether the grid has a fixed size, as day 11's hall does. Day 24's floor has no edges, and
    /// grows.
    pub(crate) fn has_edges(&self, options: &Options<'a>) -> Result<bool, Error> {
        Ok(self.frames(options)?.next().is_some_and(|start| start.size().is_some()))
    }

    /// One round, which may lie past the end of the run.
    pub fn frame(&self, round: u64) -> Result<Box<dyn Frame>, Error> {
        let mut options = Options::default();
        options.rounds = Some(round);
        self.last_frame(&options)
    }

    /// The round at which the run ends.
    pub fn last_frame(&self, options: &Options) -> Result<Box<dyn Frame>, Error> {
        self.puzzle.last_frame(self.part, options)
    }
}
