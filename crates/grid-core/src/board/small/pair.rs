//! A column of up to 128 cells in each lane, as two words: its even rows and its odd rows.
//!
//! Moving a column by one row then swaps its words and shifts only one of them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use crate::simd::gates::Gates;
use crate::simd::vectors::{MAX_LANES, Vectors};

/// Row `y` is bit `y / 2` of one of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pair<T> {
    pub(super) even: T,
    pub(super) odd: T,
}

/// Room for a vector of any width. A load or a store that straddles cache lines costs double.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [u64; MAX_LANES / 2]);

impl Pair<Lanes> {
    #[inline(always)]
    pub(super) fn load<S: Vectors>(&self, simd: S) -> Pair<S::U64> {
        Pair { even: simd.load(&self.even.0), odd: simd.load(&self.odd.0) }
    }

    #[inline(always)]
    pub(super) fn store<S: Simd, V: SimdInt<S, Element = u64>>(&mut self, cells: Pair<V>) {
        cells.even.store_slice(&mut self.even.0[..V::LEN]);
        cells.odd.store_slice(&mut self.odd.0[..V::LEN]);
    }
}

impl<S: Simd, V: ExtractToken<S = S> + SimdInt<S, Element = u64>> Pair<V> {
    #[inline(always)]
    pub(super) fn none(simd: impl Vectors<Simd = S, U64 = V>) -> Self {
        Self { even: V::splat(simd.token(), 0), odd: V::splat(simd.token(), 0) }
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        (self.even | self.odd).simd_ne(0).any_true()
    }

    /// Each cell gets the one above it.
    #[inline(always)]
    pub(super) fn down(self) -> Self {
        Self { even: self.odd << 1, odd: self.even }
    }

    /// Each cell gets the one below it.
    #[inline(always)]
    pub(super) fn up(self) -> Self {
        Self { even: self.odd, odd: self.even >> 1 }
    }

    /// Each lane gets the one after it.
    #[inline(always)]
    pub(super) fn westward(self) -> Self {
        Self { even: self.even.slide::<1>(0), odd: self.odd.slide::<1>(0) }
    }

    /// Each lane gets the one before it. `shift_elements_right` does the same, but builds slowly.
    #[inline(always)]
    pub(super) fn eastward(self) -> Self {
        let moved = Self { even: self.even.reverse(), odd: self.odd.reverse() }.westward();
        Self { even: moved.even.reverse(), odd: moved.odd.reverse() }
    }
}

macro_rules! on_both_words {
    ($($operator:ident :: $method:ident),*) => {$(
        impl<V: $operator<Output = V>> $operator for Pair<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    )*};
}
on_both_words!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<V: Not<Output = V>> Not for Pair<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even: !self.even, odd: !self.odd }
    }
}

impl<V: Gates> Gates for Pair<V> {
    #[inline(always)]
    fn odd(a: Self, b: Self, c: Self) -> Self {
        Self { even: V::odd(a.even, b.even, c.even), odd: V::odd(a.odd, b.odd, c.odd) }
    }

    #[inline(always)]
    fn most(a: Self, b: Self, c: Self) -> Self {
        Self { even: V::most(a.even, b.even, c.even), odd: V::most(a.odd, b.odd, c.odd) }
    }
}
