//! Days as the runner sees them. Days that are skipped run in batches, which is far cheaper.

use puzzle_core::{Cell, Frame, Options, Part, Progress};

use crate::floor::progress_by;
use crate::{Floor, LimitError};

/// The most days between reports of progress.
const BATCH: u64 = 128;

pub(crate) fn last_day(part: Part, options: &Options) -> u64 {
    match part {
        Part::One => 0,
        Part::Two => options.rounds.unwrap_or(100),
    }
}

/// Each day of a run, from day 0.
pub(crate) struct Days<'a> {
    latest: Shown,
    next: u64,
    last: u64,
    progress: &'a dyn Fn(Progress),
}

impl<'a> Days<'a> {
    pub(crate) fn new(
        floor: &Floor,
        last: u64,
        progress: &'a dyn Fn(Progress),
    ) -> Result<Self, LimitError> {
        floor.check_limits(last)?;
        Ok(Self { latest: Shown { day: 0, floor: floor.clone() }, next: 0, last, progress })
    }
}

impl Iterator for Days<'_> {
    type Item = Box<dyn Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let wanted = self.next.saturating_add(skipped as u64);
        self.next = wanted.saturating_add(1);
        if wanted > self.last {
            return None;
        }
        while self.latest.day < wanted {
            (self.progress)(progress_by(self.latest.day, self.last));
            let days = BATCH.min(wanted - self.latest.day);
            self.latest.floor.advance(days);
            self.latest.day += days;
        }
        Some(Box::new(self.latest.clone()))
    }
}

#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) day: u64,
    pub(crate) floor: Floor,
}

impl Frame for Shown {
    fn round(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u64 {
        self.floor.count()
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        Box::new(self.floor.black_tiles().map(|tile| Cell { x: tile.q, y: tile.r, state: 1 }))
    }
}
