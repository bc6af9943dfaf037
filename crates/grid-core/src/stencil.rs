//! The adjacent cells of a span of rows, a vector at a time. Large boards and planes both use it.

use fearless_simd::prelude::*;

use crate::simd::vectors::Vectors;
use crate::strips::{Span, Strips};

/// The rest of a span, with the cells that touch it.
///
/// The slices have one length and shrink together, so the compiler drops every bounds check.
pub(crate) struct Stencil<'a, S> {
    simd: S,
    west: &'a [u32],
    own: &'a [u32],
    east: &'a [u32],
}

impl<'a, S: Vectors> Stencil<'a, S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, cells: &'a Strips, span: Span) -> Self {
        assume!(span.height.is_multiple_of(S::U32::LEN), "a span is whole vectors");
        let [west, own, east] = cells.around(span);
        Self { simd, west, own, east }
    }

    #[inline(always)]
    pub(crate) fn is_done(&self) -> bool {
        self.own.len() < S::U32::LEN + 2
    }

    /// The next vector of rows, and its neighbours in each of
    /// [`Direction::ALL`](crate::Direction::ALL).
    #[inline(always)]
    pub(crate) fn take(&mut self) -> (S::U32, [S::U32; 8]) {
        let [nw, n, ne] = self.across(0);
        let [w, cells, e] = self.across(1);
        let [sw, s, se] = self.across(2);
        let rows = S::U32::LEN;
        (self.west, self.own, self.east) =
            (&self.west[rows..], &self.own[rows..], &self.east[rows..]);
        (cells, [n, ne, e, se, s, sw, w, nw])
    }

    /// The cells of a vector of rows, between their western and eastern neighbours.
    #[inline(always)]
    fn across(&self, row: usize) -> [S::U32; 3] {
        let west: S::U32 = self.simd.load(&self.west[row..]);
        let own: S::U32 = self.simd.load(&self.own[row..]);
        let east: S::U32 = self.simd.load(&self.east[row..]);
        [own << 1 | west >> 31, own, own >> 1 | east << 31]
    }
}
