//! How cells lie in memory. Only this file knows the padding.
//!
//! A strip is 32 cells wide, with a word for each row. A vector then holds consecutive rows whatever
//! the width is, and the rows above and below are the same load moved by one word.

use crate::simd::MAX_LANES;

/// The most rows in a [`Span`] that [`Strips::around`] takes.
pub(crate) const MAX_SPAN: usize = 1200;

/// Stands in for the strips beyond the first and the last.
static EMPTY: [u32; MAX_SPAN + 2] = [0; _];

/// Some rows of one strip. It may run past the last row by less than a vector, so that no loop
/// needs a scalar tail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) strip: usize,
    pub(crate) top: usize,
    pub(crate) height: usize,
}

impl Span {
    /// One past its last row.
    #[inline(always)]
    pub(crate) fn bottom(self) -> usize {
        self.top + self.height
    }
}

/// Strips side by side, counted from 0 like their rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Strips {
    width: usize,
    height: usize,
    /// Each strip has an empty word before its rows, and a vector of them after.
    words: Vec<u32>,
}

impl Strips {
    #[inline]
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let mut strips = Self { width, height, words: Vec::new() };
        strips.words = vec![0; strips.len().strict_mul(strips.stride())];
        strips
    }

    /// As many strips and rows, with no live cell.
    #[inline]
    pub(crate) fn blank(&self) -> Self {
        Self::new(self.width, self.height)
    }

    /// The number of strips.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.width.div_ceil(32)
    }

    /// The columns in use.
    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// Every word in no order, among empty ones.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    /// The place of a word in [`Strips::words`].
    #[inline(always)]
    pub(crate) fn index(&self, strip: usize, row: usize) -> usize {
        self.index_above(strip, row) + 1
    }

    /// The same for the word above it, which even the first row has.
    #[inline(always)]
    pub(crate) fn index_above(&self, strip: usize, row: usize) -> usize {
        strip * self.stride() + row
    }

    /// A row of a strip and of the next one, either of which may be beyond the first or the last.
    #[inline(always)]
    pub(crate) fn two_words(&self, strip: isize, row: usize) -> u64 {
        assume!(row < self.height, "the row is inside");
        let first = (row + 1).wrapping_add_signed(strip * self.stride() as isize);
        let word = |index: usize| u64::from(self.words.get(index).copied().unwrap_or(0));
        word(first) | word(first.wrapping_add(self.stride())) << 32
    }

    /// All the rows of a strip.
    #[inline(always)]
    pub(crate) fn whole(&self, strip: usize) -> Span {
        Span { strip, top: 0, height: self.height }
    }

    #[inline(always)]
    pub(crate) fn rows(&self, span: Span) -> &[u32] {
        &self.words[self.start(span)..][..span.height]
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self, span: Span) -> &mut [u32] {
        let start = self.start(span);
        &mut self.words[start..][..span.height]
    }

    /// The span with a row above and below: in the strip to the west, its own and that to the east.
    #[inline(always)]
    pub(crate) fn around(&self, span: Span) -> [&[u32]; 3] {
        let (own, length) = (self.start(span) - 1, span.height + 2);
        let (west, east) = (own.wrapping_sub(self.stride()), own + self.stride());
        let empty = &EMPTY[..length];
        [
            self.words.get(west..west.wrapping_add(length)).unwrap_or(empty),
            &self.words[own..own + length],
            self.words.get(east..east + length).unwrap_or(empty),
        ]
    }

    #[inline(always)]
    fn start(&self, span: Span) -> usize {
        assume!(span.bottom() < self.height + MAX_LANES, "a span keeps to its strip");
        self.index(span.strip, span.top)
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        1 + self.height + MAX_LANES
    }
}
