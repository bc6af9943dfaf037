//! A row of up to 128 cells in each lane, as two words: its even columns and its odd columns.
//!
//! Moving a row by one column then swaps its words and shifts only one of them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use crate::simd::Gates;
use crate::simd::{MAX_LANES, Vectors};

/// The directions for [`SplitRow::shift_bands`].
pub(super) const SOUTH: bool = true;
pub(super) const NORTH: bool = false;

/// The shifts and masks of a perfect shuffle. Each step swaps one bit of a cell's index within its
/// word with the bit that picks the word, so together they rotate those seven bits by one.
const SWAPS: [(u32, u64); 6] = [
    (32, 0x0000_0000_ffff_ffff),
    (16, 0x0000_ffff_0000_ffff),
    (8, 0x00ff_00ff_00ff_00ff),
    (4, 0x0f0f_0f0f_0f0f_0f0f),
    (2, 0x3333_3333_3333_3333),
    (1, 0x5555_5555_5555_5555),
];

/// A row in which column `x` is bit `x / 2` of `even` or of `odd`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SplitRow<T> {
    pub(super) even: T,
    pub(super) odd: T,
}

/// Storage for a vector of any width. It is aligned because split cache lines cost double.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct AlignedLanes(pub(super) [u64; MAX_LANES / 2]);

impl SplitRow<AlignedLanes> {
    #[inline(always)]
    pub(super) fn load<S: Vectors>(&self, simd: S) -> SplitRow<S::U64> {
        SplitRow { even: simd.load(&self.even.0), odd: simd.load(&self.odd.0) }
    }

    #[inline(always)]
    pub(super) fn store<S: Simd, V: SimdInt<S, Element = u64>>(&mut self, cells: SplitRow<V>) {
        cells.even.store_slice(&mut self.even.0[..V::LEN]);
        cells.odd.store_slice(&mut self.odd.0[..V::LEN]);
    }
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u64>> SplitRow<V> {
    #[inline(always)]
    pub(super) fn none(simd: impl Vectors<Simd = S, U64 = V>) -> Self {
        Self { even: V::splat(simd.token(), 0), odd: V::splat(simd.token(), 0) }
    }

    /// Returns a row with the first `width` columns set.
    #[inline(always)]
    pub(super) fn columns(simd: impl Vectors<Simd = S, U64 = V>, width: usize) -> Self {
        let [even, odd] = [width.div_ceil(2), width / 2].map(|bits| ((1u128 << bits) - 1) as u64);
        Self { even: V::splat(simd.token(), even), odd: V::splat(simd.token(), odd) }
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        (self.even | self.odd).simd_ne(0).any_true()
    }

    /// Moves each cell one to the east.
    #[inline(always)]
    pub(super) fn shift_east(self) -> Self {
        Self { even: self.odd << 1, odd: self.even }
    }

    /// Moves each cell one to the west.
    #[inline(always)]
    pub(super) fn shift_west(self) -> Self {
        Self { even: self.odd, odd: self.even >> 1 }
    }

    /// Turns the first 64 columns and the last 64 into the even ones and the odd ones.
    #[inline(always)]
    pub(super) fn deinterleave(self) -> Self {
        let mut words = self;
        for (by, mask) in SWAPS {
            words = words.swap_bits(by, mask);
        }
        words
    }

    /// Undoes [`SplitRow::deinterleave`].
    #[inline(always)]
    pub(super) fn interleave(self) -> Self {
        let mut words = self;
        for (by, mask) in SWAPS.into_iter().rev() {
            words = words.swap_bits(by, mask);
        }
        words
    }

    /// Swaps the bits of `mask` in the second word with those `by` higher in the first.
    #[inline(always)]
    fn swap_bits(self, by: u32, mask: u64) -> Self {
        let swapped = (self.even >> by ^ self.odd) & mask;
        Self { even: self.even ^ swapped << by, odd: self.odd ^ swapped }
    }

    /// Moves each row one lane, to the band to the south or to the band to the north.
    #[inline(always)]
    pub(super) fn shift_bands(self, southward: bool) -> Self {
        Self { even: next_lane(self.even, southward), odd: next_lane(self.odd, southward) }
    }
}

/// Shifts by one lane. `shift_elements_right` would avoid the reversals, but compiles far slower.
#[inline(always)]
fn next_lane<S: Simd, V: SimdInt<S, Element = u64>>(lanes: V, southward: bool) -> V {
    if southward { lanes.reverse().slide::<1>(0).reverse() } else { lanes.slide::<1>(0) }
}

macro_rules! on_both_words {
    ($($operator:ident :: $method:ident),*) => {$(
        impl<V: $operator<Output = V>> $operator for SplitRow<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    )*};
}
on_both_words!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<V: Not<Output = V>> Not for SplitRow<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even: !self.even, odd: !self.odd }
    }
}

impl<V: Gates> Gates for SplitRow<V> {
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        let even = V::ternary::<TABLE>(a.even, b.even, c.even)?;
        Some(Self { even, odd: V::ternary::<TABLE>(a.odd, b.odd, c.odd)? })
    }
}
