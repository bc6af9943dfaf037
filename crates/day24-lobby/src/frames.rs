//! Offers the floor on each day of a run as a [`Frame`], which the tools print, draw and compare.

use std::ops::RangeInclusive;

use puzzle_core::{Cell, Frame, Options, Part};

use crate::floor::{Floor, Simulation};

/// The index of a black tile among the states of this puzzle's `Style`.
const BLACK: u8 = 1;

/// The day whose count is a part's answer.
pub fn last_day(part: Part, options: &Options) -> u64 {
    match part {
        Part::One => 0,
        Part::Two => options.rounds.unwrap_or(100),
    }
}

/// The frames of a run. A day that is skipped with [`Iterator::nth`] is not copied.
pub(crate) struct Days<'a> {
    pub(crate) simulation: Simulation<'a>,
    /// The days that are still to be returned.
    pub(crate) coming: RangeInclusive<u64>,
}

impl Iterator for Days<'_> {
    type Item = Box<dyn Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let day = self.coming.nth(skipped)?;
        Some(Box::new(FloorFrame { day, floor: self.simulation.advance_to(day).clone() }))
    }
}

pub(crate) struct FloorFrame {
    pub(crate) day: u64,
    pub(crate) floor: Floor,
}

impl Frame for FloorFrame {
    fn round(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u64 {
        self.floor.count()
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        Box::new(self.floor.black_tiles().map(|tile| Cell { x: tile.q, y: tile.r, state: BLACK }))
    }
}
