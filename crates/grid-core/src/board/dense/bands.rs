//! The memory layout of a small board.
//!
//! ```text
//! for each row, from north to south:
//!     for each cell in the row:
//!         count its neighbours, reusing the sums or rays of the row before
//! ```
//!
//! 1. A row is at most 128 bits, so two words hold all of its cells (`split_row.rs`).
//! 2. Each row depends on the row before, so a vector cannot hold consecutive rows. The board is
//!    cut into *bands* of rows instead, one for each lane, and the bands are stepped together.
//! 3. Each round is written over the round two before it, and compared with it on the way.
//!
//! ```text
//!             lane 0   lane 1   lane 2   lane 3       (12 rows in 4 bands)
//! rows[0]     y = 0    y = 3    y = 6    y = 9
//! rows[1]     y = 1    y = 4    y = 7    y = 10
//! rows[2]     y = 2    y = 5    y = 8    y = 11
//! ```

use fearless_simd::prelude::*;

use super::split_row::{AlignedLanes, SplitRow};
use crate::simd::{Vectors, vectorise};
use crate::strips::Strips;
use crate::{BitGrid, Level, Rect};

/// The most 32-column strips that fit in a [`SplitRow`].
pub(super) const MAX_STRIPS: usize = 4;
/// A taller board is faster as a large one, which skips the parts that have settled.
pub(super) const MAX_ROWS: usize = 256;

/// One row of each band.
#[derive(Clone, Debug, Default)]
pub(super) struct BandRow {
    /// The cells that are not sites.
    pub(super) gaps: SplitRow<AlignedLanes>,
    /// The live cells of the last even round and the last odd round.
    pub(super) rounds: [SplitRow<AlignedLanes>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Bands {
    /// There is a band for each lane of this level's vectors.
    pub(super) level: Level,
    area: Rect,
    /// The number of columns in use.
    pub(super) width: usize,
    pub(super) rows: Vec<BandRow>,
    /// Whether the latest round's number is odd.
    is_odd: bool,
}

/// Writes a new round over the round two before it, and notices any difference.
pub(super) struct RoundWriter {
    /// The index in [`BandRow::rounds`] of the round to read from.
    pub(super) from: usize,
    /// Whether any row written so far differs from the row that it replaced.
    pub(super) differs: bool,
}

impl RoundWriter {
    #[inline(always)]
    pub(super) fn write<S: Vectors>(
        &mut self,
        simd: S,
        row: &mut BandRow,
        cells: SplitRow<S::U64>,
    ) {
        let old = &mut row.rounds[1 - self.from];
        // Most rounds differ in their first row, so the other rows skip this comparison.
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
        let height = sites.strips.height().div_ceil(level.u32_lanes() / 2).max(1);
        let rows = (0..height).map(|_| BandRow::default()).collect();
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
    pub(super) fn start_round<S: Vectors>(&mut self, _: S) -> RoundWriter {
        assume!(self.level.u32_lanes() == S::U32::LEN, "there is a band for each lane");
        self.is_odd = !self.is_odd;
        RoundWriter { from: self.round(1), differs: false }
    }

    pub(crate) fn count(&self) -> u64 {
        vectorise!(self.level, _ => {
            let mut count = 0;
            for row in &self.rows {
                let SplitRow { even, odd } = &row.rounds[self.round(0)];
                for (even, odd) in even.0.iter().zip(&odd.0) {
                    count += u64::from(even.count_ones() + odd.count_ones());
                }
            }
            count
        })
    }

    pub(crate) fn is_still(&self) -> bool {
        self.rows.iter().all(|row| row.rounds[0] == row.rounds[1])
    }

    pub(crate) fn unpack(&self, rounds_ago: usize) -> BitGrid {
        let (mut grid, round) = (BitGrid::new(self.area), self.round(rounds_ago));
        let mut halves = [[0; MAX_ROWS]; 2];
        vectorise!(self.level, simd => {
            for (first, row) in self.rows.iter().enumerate() {
                let SplitRow { even: west, odd: east } = row.rounds[round].load(simd).interleave();
                for (lane, words) in west.as_slice().iter().zip(east.as_slice()).enumerate() {
                    let y = lane * self.rows.len() + first;
                    (halves[0][y], halves[1][y]) = (*words.0, *words.1);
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

    /// Copies `cells` into one `field` of every row, with each word XORed with `flips`.
    fn pack(
        &mut self,
        cells: &Strips,
        field: impl Fn(&mut BandRow) -> &mut SplitRow<AlignedLanes>,
        flips: u64,
    ) {
        for (lane, top) in (0..cells.height()).step_by(self.rows.len()).enumerate() {
            for (y, row) in (top..cells.height()).zip(&mut self.rows) {
                field(row).even.0[lane] = cells.two_words(0, y);
                field(row).odd.0[lane] = cells.two_words(2, y);
            }
        }
        vectorise!(self.level, simd => {
            for row in &mut self.rows {
                let SplitRow { even, odd } = field(row).load(simd).deinterleave();
                field(row).store(SplitRow { even: even ^ flips, odd: odd ^ flips });
            }
        });
    }

    #[inline(always)]
    fn round(&self, rounds_ago: usize) -> usize {
        (usize::from(self.is_odd) + rounds_ago) % 2
    }
}
