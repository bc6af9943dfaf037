//! The memory layout of a bit grid. Only this file knows the padding.
//!
//! The grid is cut into vertical *strips* that are 32 cells wide, and a strip has one word for each
//! row. A vector therefore holds consecutive rows whatever the width is, and the rows above and
//! below are the same load moved by one word. Each strip is padded with zeros:
//!
//! ```text
//! | 0 | the rows of strip 0 | MAX_LANES zeros | 0 | the rows of strip 1 | MAX_LANES zeros |
//! ```

use crate::simd::MAX_LANES;

/// Consecutive rows of one strip. A span may run into the padding below the last row, by less than a
/// vector, so that a loop can always take whole vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) strip: usize,
    pub(crate) top: usize,
    pub(crate) height: usize,
}

impl Span {
    /// The row after the span's last.
    #[inline(always)]
    pub(crate) fn bottom(self) -> usize {
        self.top + self.height
    }
}

/// The words of a grid. Strips and rows are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strips {
    width: usize,
    height: usize,
    words: Vec<u32>,
}

impl Strips {
    #[inline]
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let mut strips = Self { width, height, words: Vec::new() };
        strips.words = vec![0; strips.len().strict_mul(strips.stride())];
        strips
    }

    /// The number of strips.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.width.div_ceil(32)
    }

    /// The number of columns in use.
    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// All of the words, including the padding.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    /// The index of a word in [`Strips::words`]. Even the first row has a word before it.
    #[inline(always)]
    pub(crate) fn index(&self, strip: usize, row: usize) -> usize {
        strip * self.stride() + 1 + row
    }

    /// The span of all the rows of a strip.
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

    #[inline(always)]
    fn start(&self, span: Span) -> usize {
        assume!(span.bottom() < self.height + MAX_LANES, "a span keeps to its strip");
        self.index(span.strip, span.top)
    }

    /// The number of words in a strip, including its padding.
    #[inline(always)]
    fn stride(&self) -> usize {
        1 + self.height + MAX_LANES
    }
}
