//! The layout of a small board.
//!
//! The kernels go column by column, each from the one before, so a vector cannot hold consecutive
//! columns. Instead the board is cut into upright *bands*, and lane `b` of every vector belongs to
//! band `b`:
//!
//! ```text
//! cell (x, y) is in lane x / band_width of column x % band_width
//! ```

use fearless_simd::prelude::*;

use super::pair::{Lanes, Pair};
use crate::simd::vectors::{Vectors, vectorise};
use crate::{BitGrid, Level, Rect};

pub(super) const MAX_ROWS: usize = 128;

/// The same column of every band.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub(super) sites: Pair<Lanes>,
    /// The last two rounds. Each round is written over the one two before it.
    pub(super) rounds: [Pair<Lanes>; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Bands {
    area: Rect,
    lanes: usize,
    pub(super) columns: Vec<Column>,
    /// Whether the latest round is the second of [`Column::rounds`].
    is_odd: bool,
}

/// Which of [`Column::rounds`] a round reads, and which it writes.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) from: usize,
    pub(super) to: usize,
}

/// A column of a strip, and its place in the bands.
struct Place {
    bit: usize,
    column: usize,
    lane: usize,
}

impl Bands {
    pub(super) fn new(lanes: usize, sites: &BitGrid, start: &BitGrid) -> Self {
        let area = sites.area();
        assume!(area.height() <= MAX_ROWS, "a column fits in two words");
        let columns = vec![Column::default(); area.width().div_ceil(lanes).max(1)];
        let mut bands = Self { area, lanes, columns, is_odd: false };
        bands.pack(sites, |column| &mut column.sites);
        if start.strips.words().iter().fold(0, |any, word| any | word) != 0 {
            bands.pack(start, |column| &mut column.rounds[0]);
            bands.pack(start, |column| &mut column.rounds[1]);
        }
        bands
    }

    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.area.height()
    }

    #[inline(always)]
    pub(super) fn start_round<S: Vectors>(&mut self, _: S) -> Turn {
        assume!(self.lanes == S::U64::LEN, "there is a band for each lane");
        self.is_odd = !self.is_odd;
        Turn { from: self.round(1), to: self.round(0) }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        let mut count = 0;
        for column in &self.columns {
            let Pair { even, odd } = &column.rounds[self.round(0)];
            for (even, odd) in even.0.iter().zip(&odd.0) {
                count += u64::from(even.count_ones() + odd.count_ones());
            }
        }
        count
    }

    pub(super) fn is_still(&self) -> bool {
        self.columns.iter().all(|column| column.rounds[0] == column.rounds[1])
    }

    pub(super) fn unpack(&self, rounds_ago: usize) -> BitGrid {
        let (mut grid, round) = (BitGrid::new(self.area), self.round(rounds_ago));
        for strip in 0..grid.strips.len() {
            let mut block = [0; 64];
            for Place { bit, column, lane } in self.places(strip) {
                let Pair { even, odd } = &self.columns[column].rounds[round];
                (block[2 * bit], block[2 * bit + 1]) = (even.0[lane], odd.0[lane]);
            }
            transpose(&mut block);
            let rows = [block.map(|pair| pair as u32), block.map(|pair| (pair >> 32) as u32)];
            let span = grid.strips.whole(strip);
            grid.strips.rows_mut(span).copy_from_slice(&rows.as_flattened()[..span.height]);
        }
        grid
    }

    fn pack(&mut self, grid: &BitGrid, field: impl Fn(&mut Column) -> &mut Pair<Lanes>) {
        for strip in 0..grid.strips.len() {
            let mut rows = [0; MAX_ROWS];
            rows[..self.height()].copy_from_slice(grid.strips.rows(grid.strips.whole(strip)));
            let mut block =
                std::array::from_fn(|y| u64::from(rows[y]) | u64::from(rows[y + 64]) << 32);
            transpose(&mut block);
            for Place { bit, column, lane } in self.places(strip) {
                let Pair { even, odd } = field(&mut self.columns[column]);
                (even.0[lane], odd.0[lane]) = (block[2 * bit], block[2 * bit + 1]);
            }
        }
    }

    #[inline(always)]
    fn round(&self, rounds_ago: usize) -> usize {
        (usize::from(self.is_odd) + rounds_ago) % 2
    }

    /// Each of a strip's columns that is on the board.
    fn places(&self, strip: usize) -> impl Iterator<Item = Place> + use<> {
        let (indent, width) = ((self.area.left & 31) as usize, self.columns.len());
        let xs = indent.max(32 * strip)..(indent + self.area.width()).min(32 * strip + 32);
        let (mut lane, mut column) = ((xs.start - indent) / width, (xs.start - indent) % width);
        xs.map(move |x| {
            let place = Place { bit: x % 32, column, lane };
            column += 1;
            if column == width {
                (lane, column) = (lane + 1, 0);
            }
            place
        })
    }
}

/// Transposes four 32×32 bit matrices: the low and the high halves of the even and the odd words.
/// It swaps ever smaller squares across their diagonals.
fn transpose(words: &mut [u64; 64]) {
    vectorise!(Level::current(), _ => {
        swap_squares::<16>(words, 0x0000_ffff_0000_ffff);
        swap_squares::<8>(words, 0x00ff_00ff_00ff_00ff);
        swap_squares::<4>(words, 0x0f0f_0f0f_0f0f_0f0f);
        swap_squares::<2>(words, 0x3333_3333_3333_3333);
        swap_squares::<1>(words, 0x5555_5555_5555_5555);
    });
}

#[inline(always)]
fn swap_squares<const SIDE: usize>(words: &mut [u64; 64], low_columns: u64) {
    for rows in words.chunks_exact_mut(4 * SIDE) {
        let (upper, lower) = rows.split_at_mut(2 * SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let swapped = (*upper >> SIDE ^ *lower) & low_columns;
            *upper ^= swapped << SIDE;
            *lower ^= swapped;
        }
    }
}
