//! The layout of a small board.
//!
//! The kernels go row by row, each from the one before, so a vector cannot hold consecutive rows.
//! Instead the board is cut into *bands* of rows, and lane `b` of every vector belongs to band `b`:
//!
//! ```text
//! row y of the board is in lane y / band_height of row y % band_height
//! ```

use fearless_simd::prelude::*;

use super::split_row::{Lanes, Pair};
use crate::simd::{Vectors, vectorise};
use crate::strips::Strips;
use crate::{BitGrid, Level, Rect};

/// As many as fit in a [`Pair`].
pub(super) const MAX_STRIPS: usize = 4;
/// On a taller board, skipping what is still pays better.
pub(super) const MAX_ROWS: usize = 256;

/// The same row of every band.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The cells that are not sites.
    pub(super) gaps: Pair<Lanes>,
    /// The last two rounds. Each round is written over the one two before it.
    pub(super) rounds: [Pair<Lanes>; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Bands {
    /// There is a band for each lane of this level's vectors.
    level: Level,
    area: Rect,
    width: usize,
    pub(super) rows: Vec<Row>,
    /// Whether the latest round is the second of [`Row::rounds`].
    is_odd: bool,
}

/// A round being made.
pub(super) struct Turn {
    /// Which of [`Row::rounds`] it reads.
    pub(super) from: usize,
    /// Whether it differs so far from the one that it is written over.
    pub(super) differs: bool,
}

impl Turn {
    #[inline(always)]
    pub(super) fn write<S: Vectors>(&mut self, simd: S, row: &mut Row, cells: Pair<S::U64>) {
        let old = &mut row.rounds[1 - self.from];
        // Most rounds differ in their first row, and then compare no more.
        if !self.differs {
            self.differs = (cells ^ old.load(simd)).any();
        }
        old.store(cells);
    }
}

impl Bands {
    pub(super) fn new(level: Level, sites: &BitGrid, start: &BitGrid) -> Self {
        assume!(sites.strips.len() <= MAX_STRIPS, "a row fits in two words");
        assume!(sites.strips.height() <= MAX_ROWS, "the board is small");
        let height = sites.strips.height().div_ceil(level.u64_lanes()).max(1);
        let rows = (0..height).map(|_| Row::default()).collect();
        let (area, width) = (sites.area(), sites.strips.width());
        let mut bands = Self { level, area, width, rows, is_odd: false };
        bands.pack(&sites.strips, |row| &mut row.gaps, !0);
        if start.count() > 0 {
            bands.pack(&start.strips, |row| &mut row.rounds[0], 0);
            bands.rows.iter_mut().for_each(|row| row.rounds[1] = row.rounds[0]);
        }
        bands
    }

    #[inline(always)]
    pub(super) fn level(&self) -> Level {
        self.level
    }

    /// The columns in use.
    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(super) fn start_round<S: Vectors>(&mut self, _: S) -> Turn {
        assume!(self.level.u64_lanes() == S::U64::LEN, "there is a band for each lane");
        self.is_odd = !self.is_odd;
        Turn { from: self.round(1), differs: false }
    }

    pub(super) fn count(&self) -> u64 {
        vectorise!(self.level, _ => {
            let mut count = 0;
            for row in &self.rows {
                let Pair { even, odd } = &row.rounds[self.round(0)];
                for (even, odd) in even.0.iter().zip(&odd.0) {
                    count += u64::from(even.count_ones() + odd.count_ones());
                }
            }
            count
        })
    }

    pub(super) fn is_still(&self) -> bool {
        self.rows.iter().all(|row| row.rounds[0] == row.rounds[1])
    }

    pub(super) fn unpack(&self, rounds_ago: usize) -> BitGrid {
        let (mut grid, round) = (BitGrid::new(self.area), self.round(rounds_ago));
        let mut halves = [[0; MAX_ROWS]; 2];
        vectorise!(self.level, simd => {
            for (first, row) in self.rows.iter().enumerate() {
                let Pair { even, odd } = row.rounds[round].load(simd).zip();
                for (lane, (&west, &east)) in even.as_slice().iter().zip(odd.as_slice()).enumerate() {
                    let y = lane * self.rows.len() + first;
                    (halves[0][y], halves[1][y]) = (west, east);
                }
            }
        });
        for strip in 0..grid.strips.len() {
            let span = grid.strips.whole(strip);
            for (word, half) in grid.strips.rows_mut(span).iter_mut().zip(&halves[strip / 2]) {
                *word = (half >> (strip % 2 * 32)) as u32;
            }
        }
        grid
    }

    /// Fills a `field` of every row with `cells`, and flips the bits of `flips` in each word.
    fn pack(&mut self, cells: &Strips, field: impl Fn(&mut Row) -> &mut Pair<Lanes>, flips: u64) {
        for (lane, top) in (0..cells.height()).step_by(self.rows.len()).enumerate() {
            for (y, row) in (top..cells.height()).zip(&mut self.rows) {
                field(row).even.0[lane] = cells.two_words(0, y);
                field(row).odd.0[lane] = cells.two_words(2, y);
            }
        }
        vectorise!(self.level, simd => {
            for row in &mut self.rows {
                let Pair { even, odd } = field(row).load(simd).unzip();
                field(row).store(Pair { even: even ^ flips, odd: odd ^ flips });
            }
        });
    }

    #[inline(always)]
    fn round(&self, rounds_ago: usize) -> usize {
        (usize::from(self.is_odd) + rounds_ago) % 2
    }
}
