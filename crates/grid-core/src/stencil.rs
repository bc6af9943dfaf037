//! The adjacent cells of a vector of rows in a strip.

use fearless_simd::prelude::*;

use crate::simd::Vectors;
use crate::{Direction, Point};

/// A vector of rows, and the same moved by one row either way.
#[derive(Clone, Copy)]
pub(crate) struct Stack<S: Vectors> {
    above: S::U32,
    middle: S::U32,
    below: S::U32,
}

impl<S: Vectors> Stack<S> {
    #[inline(always)]
    pub(crate) fn empty(simd: S) -> Self {
        let none = S::U32::splat(simd.token(), 0);
        Self { above: none, middle: none, below: none }
    }

    /// The rows that follow the first of `words`.
    #[inline(always)]
    pub(crate) fn load(simd: S, words: &[u32]) -> Self {
        let (above, middle) = (simd.load(words), simd.load(&words[1..]));
        Self { above, middle, below: simd.load(&words[2..]) }
    }

    /// Its cells, and their neighbours in each of [`Direction::ALL`].
    #[inline(always)]
    pub(crate) fn with_sides(self, west: Self, east: Self) -> (S::U32, [S::U32; 8]) {
        let rows = [
            across::<S>(west.above, self.above, east.above),
            across::<S>(west.middle, self.middle, east.middle),
            across::<S>(west.below, self.below, east.below),
        ];
        let mut around = [self.middle; 8];
        for direction in Direction::ALL {
            let Point { x, y } = direction.into();
            around[direction as usize] = rows[(y + 1) as usize][(x + 1) as usize];
        }
        (self.middle, around)
    }
}

/// The cells of `own`, between their western and eastern neighbours.
#[inline(always)]
fn across<S: Vectors>(west: S::U32, own: S::U32, east: S::U32) -> [S::U32; 3] {
    [own << 1 | west >> 31, own, own >> 1 | east << 31]
}
