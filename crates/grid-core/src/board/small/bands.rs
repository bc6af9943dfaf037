//! The layout of bits that makes lines of sight cheap, for grids of up to 128 rows.
//!
//! Sight is traced column by column, each from the one before, so a vector cannot hold consecutive
//! columns. Instead the grid is cut into upright *bands*, and lane `b` of every vector belongs to
//! band `b`. A column is two words, its even rows and its odd rows:
//!
//! ```text
//! cell (x, y) is in lane x / band_width, column x % band_width, word y % 2, bit y / 2
//! ```
//!
//! Moving a column by one row then swaps its words and shifts only one of them.

use crate::bit_grid::strips;
use crate::{BitGrid, Rect};

pub(crate) const MAX_ROWS: usize = 128;

/// The shape of a grid in this layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    area: Rect,
    lanes: usize,
    /// The columns in a band.
    pub(crate) width: usize,
}

impl Bands {
    pub(crate) fn new(area: Rect, lanes: usize) -> Self {
        Self { area, lanes, width: area.width().div_ceil(lanes).max(1) }
    }

    #[inline(always)]
    pub(crate) fn pack(self, grid: &BitGrid) -> Vec<u64> {
        let mut words = vec![0; 2 * self.width * self.lanes];
        for strip in strips(self.area) {
            let mut rows = [0; MAX_ROWS];
            rows[..self.area.height()].copy_from_slice(grid.strip(strip, self.area));
            if rows == [0; MAX_ROWS] {
                continue;
            }
            let mut block =
                std::array::from_fn(|y| u64::from(rows[y]) | u64::from(rows[y + 64]) << 32);
            transpose(&mut block);
            for (x, even) in self.columns(strip) {
                (words[even], words[even + self.lanes]) = (block[2 * x], block[2 * x + 1]);
            }
        }
        words
    }

    #[inline(always)]
    pub(crate) fn unpack(self, words: &[u64]) -> BitGrid {
        let mut grid = BitGrid::new(self.area);
        for strip in strips(self.area) {
            let mut block = [0; 64];
            for (x, even) in self.columns(strip) {
                (block[2 * x], block[2 * x + 1]) = (words[even], words[even + self.lanes]);
            }
            transpose(&mut block);
            let rows = [block.map(|pair| pair as u32), block.map(|pair| (pair >> 32) as u32)];
            grid.strip_mut(strip, self.area)
                .copy_from_slice(&rows.as_flattened()[..self.area.height()]);
        }
        grid
    }

    /// Each of a strip's columns, with the index of its even word.
    #[inline(always)]
    fn columns(self, strip: i32) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.area.left.max(strip * 32)..self.area.right.min(strip * 32 + 32);
        let first = (columns.start - self.area.left) as usize;
        let (mut lane, mut column) = (first / self.width, first % self.width);
        columns.map(move |x| {
            let index = 2 * column * self.lanes + lane;
            column += 1;
            if column == self.width {
                (lane, column) = (lane + 1, 0);
            }
            ((x & 31) as usize, index)
        })
    }
}

/// Transposes four 32×32 bit matrices: the low and the high halves of the even and the odd words.
/// It swaps ever smaller squares across their diagonals.
#[inline(always)]
fn transpose(words: &mut [u64; 64]) {
    swap_squares::<16>(words, 0x0000_ffff_0000_ffff);
    swap_squares::<8>(words, 0x00ff_00ff_00ff_00ff);
    swap_squares::<4>(words, 0x0f0f_0f0f_0f0f_0f0f);
    swap_squares::<2>(words, 0x3333_3333_3333_3333);
    swap_squares::<1>(words, 0x5555_5555_5555_5555);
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
