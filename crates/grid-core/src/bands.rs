//! The layout of bits that makes lines of sight cheap.
//!
//! Sight is traced column by column, each from the one before, so a vector cannot hold consecutive
//! columns. Instead the grid is cut into upright *bands*, and lane `b` of every vector belongs to
//! band `b`. Within a column, the rows are dealt out in turn to `depth` words:
//!
//! ```text
//! cell (x, y) is in lane x / band_width, column x % band_width, word y % depth, bit y / depth
//! ```
//!
//! The cell below is then the same bit of the next word, and only the last word needs a shift.

use crate::grid::strips;
use crate::{BitGrid, Rect};

/// The shape of a grid in this layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    area: Rect,
    lanes: usize,
    /// Columns in a band.
    pub(crate) width: usize,
    /// Words in a column.
    pub(crate) depth: usize,
}

impl Bands {
    pub(crate) fn new(area: Rect, lanes: usize) -> Self {
        let (width, depth) = (area.width().div_ceil(lanes), area.height().div_ceil(64));
        Self { area, lanes, width: width.max(1), depth: depth.max(1) }
    }

    #[inline(always)]
    pub(crate) fn pack(self, grid: &BitGrid) -> Vec<u64> {
        let mut words = vec![0; self.width * self.depth * self.lanes];
        for strip in strips(self.area) {
            for word in 0..self.depth {
                let mut block = [0; 64];
                let rows = grid.strip(strip, self.area).iter().skip(word).step_by(self.depth);
                block.iter_mut().zip(rows).for_each(|(to, &row)| *to = row);
                transpose(&mut block);
                for (bit, index) in self.columns(strip, word) {
                    words[index] = u64::from(block[bit]) | u64::from(block[bit + 32]) << 32;
                }
            }
        }
        words
    }

    #[inline(always)]
    pub(crate) fn unpack(self, words: &[u64]) -> BitGrid {
        let mut grid = BitGrid::new(self.area);
        for strip in strips(self.area) {
            for word in 0..self.depth {
                let mut block = [0; 64];
                for (bit, index) in self.columns(strip, word) {
                    (block[bit], block[bit + 32]) =
                        (words[index] as u32, (words[index] >> 32) as u32);
                }
                transpose(&mut block);
                let rows =
                    grid.strip_mut(strip, self.area).iter_mut().skip(word).step_by(self.depth);
                rows.zip(block).for_each(|(row, from)| *row = from);
            }
        }
        grid
    }

    /// Each of a strip's bits, with the index of `word` of that column.
    #[inline(always)]
    fn columns(self, strip: i32, word: usize) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.area.left.max(strip * 32)..self.area.right.min(strip * 32 + 32);
        let first = (columns.start - self.area.left) as usize;
        let (mut lane, mut column) = (first / self.width, first % self.width);
        columns.map(move |x| {
            let index = (column * self.depth + word) * self.lanes + lane;
            column += 1;
            if column == self.width {
                (lane, column) = (lane + 1, 0);
            }
            ((x & 31) as usize, index)
        })
    }
}

/// Transposes two 32×32 bit matrices, by swapping ever smaller off-diagonal squares.
#[inline(always)]
fn transpose(rows: &mut [u32; 64]) {
    swap_squares::<16>(rows, 0x0000_ffff);
    swap_squares::<8>(rows, 0x00ff_00ff);
    swap_squares::<4>(rows, 0x0f0f_0f0f);
    swap_squares::<2>(rows, 0x3333_3333);
    swap_squares::<1>(rows, 0x5555_5555);
}

#[inline(always)]
fn swap_squares<const SIDE: usize>(rows: &mut [u32; 64], low_columns: u32) {
    for pair in rows.chunks_exact_mut(2 * SIDE) {
        for row in 0..SIDE {
            let swapped = (pair[row] >> SIDE ^ pair[row + SIDE]) & low_columns;
            pair[row] ^= swapped << SIDE;
            pair[row + SIDE] ^= swapped;
        }
    }
}
