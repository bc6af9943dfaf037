//! Where a dense board stores each cell. The layout puts a cell's neighbours at the same bit of
//! other vectors, so that most of them are found with no shift.
//!
//! The board is cut into *bands* of rows, one for each 64-bit lane of a vector. The bands are
//! stepped side by side, so a kernel's "row" is one row of every band.
//!
//! ```text
//!           lane 0   lane 1   lane 2   lane 3       12 rows in 4 bands
//! row 0     y = 0    y = 3    y = 6    y = 9
//! row 1     y = 1    y = 4    y = 7    y = 10
//! row 2     y = 2    y = 5    y = 8    y = 11
//! ```
//!
//! A row has as many words as its width needs, and its columns are dealt out to them in turn. The
//! cell to the east is in the next word. Only from the last word to the first does the bit change.
//!
//! ```text
//!           bit 0    bit 1    bit 2    ...          129 to 192 columns in 3 words
//! word 0    x = 0    x = 3    x = 6
//! word 1    x = 1    x = 4    x = 7
//! word 2    x = 2    x = 5    x = 8
//! ```
//!
//! In memory, the lanes of a word lie together, and the words are in the order in which the kernel
//! takes them. `sight.rs` takes row after row, and `adjacent.rs` takes word 0 of every row first.

use fearless_simd::prelude::*;

use crate::simd::Vectors;
use crate::{Level, Point, Rect};

/// The directions for [`shift_bands`], and of a sweep over the rows.
pub(super) const SOUTH: bool = true;
pub(super) const NORTH: bool = false;

/// The size of a board, in the terms of this layout.
#[derive(Clone, Copy, Debug)]
pub(in crate::board) struct Shape {
    /// The instruction set, which decides the width of a vector.
    pub(in crate::board) level: Level,
    pub(super) area: Rect,
    /// The lanes of a vector, and so the number of bands.
    pub(super) lanes: usize,
    /// The rows in a band.
    pub(super) rows: usize,
    /// The words in one row of one band.
    pub(super) row_words: usize,
    /// How far apart in memory two consecutive rows are, and two consecutive words of a row.
    pub(super) row_stride: usize,
    word_stride: usize,
}

impl Shape {
    /// `in_sight` says whether the board is for the kernel in `sight.rs`, or for that in `adjacent.rs`.
    pub(in crate::board) fn new(level: Level, area: Rect, in_sight: bool) -> Self {
        let lanes = level.u32_lanes() / 2;
        let rows = area.height().div_ceil(lanes).max(1);
        // `sight.rs` is fastest on rows of two or three words, so a narrower row is padded.
        let row_words = area.stored_width().div_ceil(64).max(if in_sight { 2 } else { 1 });
        let (row_stride, word_stride) =
            if in_sight { (row_words * lanes, lanes) } else { (lanes, rows * lanes) };
        Self { level, area, lanes, rows, row_words, row_stride, word_stride }
    }

    /// The cells that a round steps, including those that only fill up a row or a band.
    pub(in crate::board) fn cells(self) -> usize {
        64 * self.words()
    }

    pub(super) fn words(self) -> usize {
        self.row_len() * self.rows
    }

    /// The words in one row of every band.
    #[inline(always)]
    pub(super) fn row_len(self) -> usize {
        self.lanes * self.row_words
    }

    /// The index of a cell's word and the mask of its bit, or `None` outside the board.
    pub(super) fn locate(self, at: Point) -> Option<(usize, u64)> {
        let (x, y) = self.area.stored_position(at)?;
        let (lane, row) = (y / self.rows, y % self.rows);
        Some((self.index(lane, row, x % self.row_words), 1 << (x / self.row_words)))
    }

    /// A row in which every column of the board is set.
    pub(super) fn columns(self) -> Vec<u64> {
        let columns_in =
            |word| self.area.stored_width().saturating_sub(word).div_ceil(self.row_words);
        let mask = |word| ((1u128 << columns_in(word)) - 1) as u64;
        (0..self.row_words * self.lanes).map(|at| mask(at / self.lanes)).collect()
    }

    /// The index in memory of word number `word`, in `row` of the band that `lane` holds.
    #[inline(always)]
    pub(super) fn index(self, lane: usize, row: usize, word: usize) -> usize {
        row * self.row_stride + word * self.word_stride + lane
    }
}

/// Moves each lane to the next band to the south or to the north. An empty lane comes in.
#[inline(always)]
pub(super) fn shift_bands<S: Vectors>(lanes: S::U64, southward: bool) -> S::U64 {
    // `shift_elements_right` would avoid the reversals, but takes far longer to compile.
    if southward { lanes.reverse().slide::<1>(0).reverse() } else { lanes.slide::<1>(0) }
}

/// Loads vector number `word` of `words`, which is one word of every band.
#[inline(always)]
pub(super) fn load_word<S: Vectors>(simd: S, words: &[u64], word: usize) -> S::U64 {
    // The compiler can drop the bounds check of an index into chunks, but not that of a range.
    simd.load(match const { S::U64::LEN } {
        2 => &words.as_chunks::<2>().0[word],
        4 => &words.as_chunks::<4>().0[word],
        _ => &words.as_chunks::<8>().0[word],
    })
}

/// Writes what [`load_word`] reads.
#[inline(always)]
pub(super) fn store_word<S: Vectors>(_: S, words: &mut [u64], word: usize, cells: S::U64) {
    cells.store_slice(match const { S::U64::LEN } {
        2 => &mut words.as_chunks_mut::<2>().0[word],
        4 => &mut words.as_chunks_mut::<4>().0[word],
        _ => &mut words.as_chunks_mut::<8>().0[word],
    });
}
