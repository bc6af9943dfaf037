//! A rectangle of cells that takes one bit for each. [`BitGrid`] has an example.
//!
//! It is stored as *strips*: columns 32 cells wide, with one `u32` for each row (`strips.rs`). Strips
//! start at multiples of 32, so a grid over columns -5 to 39 has three, from -32, 0 and 32. Column `x`
//! is bit `x & 31` of the strip that starts at `x & !31`.

use std::fmt;
use std::ops::Range;

use crate::simd::vectorise;
use crate::strips::{Span, Strips};
use crate::{Grid, Level, Point, Rect};

/// A rectangle of cells, one bit each.
///
/// ```
/// use grid_core::{BitGrid, Point, Rect};
///
/// let mut grid = BitGrid::new(Rect { left: -5, top: 0, right: 40, bottom: 3 });
/// grid.flip(Point { x: -2, y: 1 });
/// assert!(grid.get(Point { x: -2, y: 1 }));
/// assert_eq!(grid.count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    area: Rect,
    /// Every strip starts at a column that is a multiple of 32, so grids copy without shifts.
    pub(crate) strips: Strips,
}

impl BitGrid {
    /// A grid over `area` with no live cell. It takes a bit for each cell, whether used or not.
    #[inline]
    pub fn new(area: Rect) -> Self {
        Self { area, strips: Strips::new(area.stored_width(), area.height()) }
    }

    /// A grid over `area` with every cell alive.
    pub(crate) fn full(area: Rect) -> Self {
        let mut grid = Self::new(area);
        strip_lefts(area).for_each(|left| grid.rows_mut(left, area).fill(column_mask(area, left)));
        grid
    }

    /// A grid with its corner at the origin, where cell `(x, y)` is bit `y * pitch + x` of `bits`.
    ///
    /// The lowest bit of a byte comes first. Bits past the end of the slice are dead cells.
    pub fn from_bits(width: i32, height: i32, pitch: usize, bits: &[u8]) -> Self {
        let area = Rect { left: 0, top: 0, right: width, bottom: height };
        let mut grid = Self::new(area);
        // Many boards start with no live cell, and this test is much faster than copying zeros.
        if bits.iter().fold(0, |any, byte| any | byte) == 0 {
            return grid;
        }
        // This reads the eight bytes from `byte` on, with zeros for any past the end of `bits`.
        let word_at = |byte: usize| match bits.get(byte..byte + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => bits.iter().skip(byte).rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        for left in strip_lefts(area) {
            let (inside, mut first_bit) = (column_mask(area, left), left as usize);
            for cells in grid.rows_mut(left, area) {
                *cells = (word_at(first_bit / 8) >> (first_bit % 8)) as u32 & inside;
                first_bit = first_bit.saturating_add(pitch);
            }
        }
        grid
    }

    /// The rectangle that the grid covers.
    #[inline]
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Whether the cell is alive. A cell outside the grid is dead.
    #[inline]
    pub fn get(&self, at: Point) -> bool {
        self.area.contains(at) && self.word(at) >> (at.x & 31) & 1 == 1
    }

    /// Makes a cell alive or dead.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, at: Point, alive: bool) {
        self.assert_inside(at);
        if self.get(at) != alive {
            self.flip_all(&[at]);
        }
    }

    /// Makes a live cell dead, or a dead one alive.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    #[track_caller]
    pub fn flip(&mut self, at: Point) {
        self.assert_inside(at);
        self.flip_all(&[at]);
    }

    /// The number of live cells.
    pub fn count(&self) -> u64 {
        vectorise!(Level::current(), _ => count_ones(self.strips.words()))
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        (self.area.top..self.area.bottom).flat_map(|y| self.cells_in_row(y))
    }

    /// A grid of the cells that are alive in only one of the two.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas.
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        assert_eq!(self.area, other.area, "the grids cover different areas");
        let mut difference = self.clone();
        for (word, other) in difference.strips.words_mut().iter_mut().zip(other.strips.words()) {
            *word ^= other;
        }
        difference
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.strips.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether every live cell is alive in `other`, which covers the same area.
    pub(crate) fn is_subset_of(&self, other: &Self) -> bool {
        let words = self.strips.words().iter().zip(other.strips.words());
        words.fold(0, |strays, (own, other)| strays | own & !other) == 0
    }

    /// Flips many cells, which the caller knows to be inside the grid.
    #[inline]
    pub(crate) fn flip_all(&mut self, cells: &[Point]) {
        for &at in cells {
            assume!(self.area.contains(at), "the cell is inside");
            let index = self.index(at);
            self.strips.words_mut()[index] ^= 1 << (at.x & 31);
        }
    }

    /// The position of the lowest bit of the word at `row` of `strip`.
    #[inline]
    pub(crate) fn point(&self, strip: usize, row: usize) -> Point {
        Point { x: (self.area.left & !31) + 32 * strip as i32, y: self.area.top + row as i32 }
    }

    /// The live cells of row `y`, which must be inside the grid.
    #[inline]
    pub(crate) fn cells_in_row(&self, y: i32) -> impl Iterator<Item = Point> {
        strip_lefts(self.area).flat_map(move |left| {
            let mut word = self.word(Point { x: left, y });
            std::iter::from_fn(move || {
                let bit = word.trailing_zeros() as i32;
                // This clears the lowest bit, and ends the strip if there is none.
                word &= word.checked_sub(1)?;
                Some(Point { x: left + bit, y })
            })
        })
    }

    /// Adds the live cells of `other` that are in `within`, which must be inside this grid.
    pub(crate) fn paste(&mut self, level: Level, other: &Self, within: Rect) {
        let Some(shared) = within.overlap(other.area) else { return };
        vectorise!(level, _ => {
            for left in strip_lefts(shared) {
                let (inside, from) = (column_mask(shared, left), other.rows(left, shared));
                for (to, from) in self.rows_mut(left, shared).iter_mut().zip(from) {
                    *to |= from & inside;
                }
            }
        });
    }

    #[inline]
    #[track_caller]
    fn assert_inside(&self, at: Point) {
        assert!(self.area.contains(at), "({}, {}) is outside the grid", at.x, at.y);
    }

    /// The words of the strip that holds column `x`, in the rows of `within`.
    #[inline(always)]
    fn rows(&self, x: i32, within: Rect) -> &[u32] {
        self.strips.rows(self.span(Point { x, y: within.top }, within.height()))
    }

    #[inline(always)]
    fn rows_mut(&mut self, x: i32, within: Rect) -> &mut [u32] {
        self.strips.rows_mut(self.span(Point { x, y: within.top }, within.height()))
    }

    #[inline(always)]
    fn word(&self, at: Point) -> u32 {
        self.strips.words()[self.index(at)]
    }

    #[inline(always)]
    fn index(&self, at: Point) -> usize {
        let Span { strip, top, .. } = self.span(at, 1);
        self.strips.index(strip, top)
    }

    /// Returns `height` rows of the strip that holds `from`, starting at the row of `from`.
    #[inline(always)]
    fn span(&self, from: Point, height: usize) -> Span {
        let strip = from.x.wrapping_sub(self.area.left & !31) as u32 / 32;
        let top = from.y.wrapping_sub(self.area.top) as u32;
        Span { strip: strip as usize, top: top as usize, height }
    }
}

/// Each row is a line, with `#` for a live cell and `.` for a dead one.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Grid::from(self).map(|&alive| if alive { '#' } else { '.' }).fmt(f)
    }
}

/// A grid's first strip starts at a multiple of 32, which may be west of its area. These methods
/// count columns from there, and the boards use them too.
impl Rect {
    /// The number of columns from the start of the first strip.
    #[inline]
    pub(crate) fn stored_width(self) -> usize {
        Self { left: self.left & !31, ..self }.width()
    }

    /// The column and row of `at` from the start of the first strip, or `None` outside the area.
    pub(crate) fn stored_position(self, at: Point) -> Option<(usize, usize)> {
        let (column, row) = (at.x.abs_diff(self.left & !31), at.y.abs_diff(self.top));
        self.contains(at).then_some((column as usize, row as usize))
    }
}

/// Counts the set bits in `words`, two words at a time.
#[inline(always)]
fn count_ones(words: &[u32]) -> u64 {
    let (pairs, odd) = words.as_chunks();
    let mut count = odd.first().map_or(0, |word| word.count_ones().into());
    for &[low, high] in pairs {
        count += u64::from((u64::from(low) | u64::from(high) << 32).count_ones());
    }
    count
}

/// The first column of each strip that `area` touches.
#[inline(always)]
fn strip_lefts(area: Rect) -> std::iter::StepBy<Range<i32>> {
    (area.left & !31..area.right).step_by(32)
}

/// Returns a mask of the columns of `area` in the strip that starts at column `left`.
#[inline(always)]
fn column_mask(area: Rect, left: i32) -> u32 {
    let west_of = |x: i32| ((1u64 << x.saturating_sub(left).clamp(0, 32)) - 1) as u32;
    west_of(area.right) & !west_of(area.left)
}
