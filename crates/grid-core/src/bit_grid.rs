//! The 2D buffer.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::{Level, Point, Rect};

/// The most words in any vector. A strip has this much slack, so no loop needs a scalar tail.
pub(crate) const MAX_LANES: usize = 16;

/// A rectangle of cells, one bit each.
///
/// It is stored as upright strips, 32 cells wide with a word for each row. A vector then holds
/// consecutive rows whatever the width is, and the rows above and below are the same load moved by
/// one word. Empty strips and rows surround the cells, so that edges need no special case.
///
/// ```
/// use grid_core::{BitGrid, Point, Rect};
///
/// let mut grid = BitGrid::new(Rect { left: -5, top: 0, right: 40, bottom: 3 });
/// grid.flip(Point { x: -2, y: 1 });
/// assert!(grid.get(Point { x: -2, y: 1 }));
/// assert_eq!(grid.count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    area: Rect,
    /// The words from the start of one strip to the next.
    pub(crate) stride: usize,
    pub(crate) words: Vec<u32>,
}

impl BitGrid {
    /// A grid over `area` with no live cell.
    pub fn new(area: Rect) -> Self {
        let stride = area.height() + 2 + MAX_LANES;
        Self { area, stride, words: vec![0; (strips(area).len() + 2) * stride] }
    }

    /// A grid with its corner at the origin, where cell `(x, y)` is bit `y * pitch + x` of `bits`.
    ///
    /// The lowest bit of a byte comes first. Bits past the end of the slice are dead cells.
    pub fn from_bits(width: i32, height: i32, pitch: usize, bits: &[u8]) -> Self {
        let mut grid = Self::new(Rect { left: 0, top: 0, right: width, bottom: height });
        if bits.iter().fold(0, |any, byte| any | byte) == 0 {
            return grid;
        }
        let word_at = |byte: usize| match bits.get(byte..byte + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => bits.iter().skip(byte).rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        for strip in strips(grid.area) {
            let inside = columns(grid.area, strip);
            for (y, cells) in grid.strip_mut(strip, grid.area).iter_mut().enumerate() {
                let at = y * pitch + strip as usize * 32;
                *cells = (word_at(at / 8) >> (at % 8)) as u32 & inside;
            }
        }
        grid
    }

    /// The rectangle that the grid covers.
    #[inline]
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Whether the cell is alive. Outside the grid none is.
    #[inline]
    pub fn get(&self, at: Point) -> bool {
        self.area.contains(at) && self.words[self.index(at.x >> 5, at.y)] >> (at.x & 31) & 1 == 1
    }

    /// Makes a live cell dead, or a dead one alive.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    pub fn flip(&mut self, at: Point) {
        assert!(self.area.contains(at), "the cell is outside the grid");
        let index = self.index(at.x >> 5, at.y);
        self.words[index] ^= 1 << (at.x & 31);
    }

    /// [`BitGrid::flip`] for many cells that are known to be inside.
    pub(crate) fn flip_all(&mut self, cells: &[Point]) {
        let (corner, stride) = (self.index(self.area.left >> 5, self.area.top), self.stride);
        let (left, top, words) = (self.area.left & !31, self.area.top, &mut self.words[corner..]);
        for at in cells {
            words[(at.x - left) as u32 as usize / 32 * stride + (at.y - top) as u32 as usize] ^=
                1 << (at.x & 31);
        }
    }

    /// The number of live cells.
    pub fn count(&self) -> u64 {
        dispatch!(Level::current().0, _ => {
            let (pairs, odd) = self.words.as_chunks();
            let mut count = odd.first().map_or(0, |word| word.count_ones().into());
            for &[low, high] in pairs {
                count += u64::from((u64::from(low) | u64::from(high) << 32).count_ones());
            }
            count
        })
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
    pub fn difference(&self, other: &Self) -> Self {
        assert_eq!(self.area, other.area, "the grids cover different areas");
        Self { words: self.words.iter().zip(&other.words).map(|(a, b)| a ^ b).collect(), ..*self }
    }

    /// The live cells of a row inside the grid.
    pub(crate) fn cells_in_row(&self, y: i32) -> impl Iterator<Item = Point> {
        strips(self.area)
            .flat_map(move |strip| cells_in_word(self.words[self.index(strip, y)], strip * 32, y))
    }

    /// Adds the live cells of `other` that fall inside this grid.
    #[inline(always)]
    pub(crate) fn paste(&mut self, other: &Self) {
        let Some(shared) = self.area.overlap(other.area) else { return };
        for strip in strips(shared) {
            let inside = columns(shared, strip);
            for (to, from) in
                self.strip_mut(strip, shared).iter_mut().zip(other.strip(strip, shared))
            {
                *to |= from & inside;
            }
        }
    }

    /// The smallest rectangle that holds every live cell.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for strip in strips(self.area) {
            let rows = self.strip(strip, self.area);
            let used = rows.iter().fold(0, |used, row| used | row);
            if used != 0 {
                let live = Rect {
                    left: strip * 32 + used.trailing_zeros() as i32,
                    right: strip * 32 + 32 - used.leading_zeros() as i32,
                    top: self.area.top + rows.iter().take_while(|&&row| row == 0).count() as i32,
                    bottom: self.area.bottom
                        - rows.iter().rev().take_while(|&&row| row == 0).count() as i32,
                };
                bounds = Some(bounds.map_or(live, |bounds| bounds.union(live)));
            }
        }
        bounds
    }

    /// The words of a strip in the rows of `within`.
    #[inline(always)]
    pub(crate) fn strip(&self, strip: i32, within: Rect) -> &[u32] {
        &self.words[self.index(strip, within.top)..][..within.height()]
    }

    #[inline(always)]
    pub(crate) fn strip_mut(&mut self, strip: i32, within: Rect) -> &mut [u32] {
        let start = self.index(strip, within.top);
        &mut self.words[start..][..within.height()]
    }

    #[inline(always)]
    pub(crate) fn index(&self, strip: i32, y: i32) -> usize {
        (strip - (self.area.left >> 5) + 1) as usize * self.stride
            + (y - self.area.top + 1) as usize
    }
}

/// The live cells of a word that starts at column `left`.
#[inline(always)]
fn cells_in_word(mut word: u32, left: i32, y: i32) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let x = left + word.trailing_zeros() as i32;
        word &= word.checked_sub(1)?;
        Some(Point { x, y })
    })
}

/// The strips that `area` touches. Strip `s` starts at `x = 32 * s` in every grid, so copying
/// between grids needs no shift.
#[inline(always)]
pub(crate) fn strips(area: Rect) -> Range<i32> {
    area.left >> 5..(area.right + 31) >> 5
}

/// The bits of a strip's words that are inside `area`.
#[inline(always)]
fn columns(area: Rect, strip: i32) -> u32 {
    let below = |x: i32| ((1u64 << (x - strip * 32).clamp(0, 32)) - 1) as u32;
    below(area.right) & !below(area.left)
}
