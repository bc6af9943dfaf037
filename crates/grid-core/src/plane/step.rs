//! The kernel that runs rounds on one *sector*, which is a square of the endless plane.
//!
//! ```text
//! for each batch of rounds:
//!     plan a route through the vectors that life could reach (route.rs)
//!     for each round of the batch, and each vector of the route:
//!         next = rule(the vector, its neighbours)
//! ```
//!
//! Cells are stored as vertical *strips*, with a word of 32 cells for each row (`strips.rs`). A vector
//! is consecutive rows of one strip. The neighbours to the north and the south are the same load, a
//! row earlier or later. Those to the west and the east are a shift by one bit, and the bit that comes
//! in is from the strip beside.

use std::mem::swap;

use fearless_simd::prelude::*;

use super::route::Route;
use crate::adders::{ADJACENT, count_neighbours};
use crate::simd::Vectors;
use crate::strips::Strips;
use crate::{Level, Rule};

/// Some consecutive rounds that all step the same vectors.
pub(super) struct Batch<'a> {
    /// The words of the latest round, and a spare buffer that is empty outside the route.
    layers: [&'a mut [u32]; 2],
    /// The route: for each vector to step, the index of the word above it.
    offsets: &'a [u32],
    rounds: usize,
}

/// Runs a batch under some rule. This is the only part of a plane that is compiled for each rule.
pub(super) type Kernel<'a> = &'a (dyn Fn(Batch) + Sync);

/// Runs `rounds` on `cells`, which must be dead within that many columns of the west and east edges.
///
/// All beyond the top and the bottom is taken to be dead. If it is not, the error spreads inwards by a
/// row in each round, so the caller must throw those rows away.
pub(super) fn step(level: Level, kernel: Kernel, cells: &mut Strips, mut rounds: usize) {
    // This is how many rounds a route covers. With more, routes are planned less often, but include
    // more dead cells around the live ones. Those matter less in a larger grid.
    let lookahead = (cells.height() / 32).clamp(10, 17);
    let mut spare = Strips::new(cells.width(), cells.height());
    let mut route = Route::new(level, cells);
    // Rounds are written to `spare` and `cells` in turn, and after a batch `spare` has the round before
    // the latest. The next route is planned from that round, so it overwrites every live cell in
    // `spare`, which never needs clearing. `lag` is the age, in rounds, of the cells that a route is
    // planned from.
    let mut lag = 0;
    while rounds > 0 {
        let batch = rounds.min(lookahead - lag);
        let offsets = route.plan(if lag == 0 { cells } else { &spare }, lag + batch);
        kernel(Batch { layers: [cells.words_mut(), spare.words_mut()], offsets, rounds: batch });
        if batch % 2 == 1 {
            swap(cells, &mut spare);
        }
        (rounds, lag) = (rounds - batch, 1);
    }
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn run<S: Vectors, R: Rule>(self, simd: S, rule: R) {
        let Self { layers: [mut from, mut to], offsets, rounds } = self;
        // The route is empty if no cell is alive.
        let [first, further @ ..] = offsets else { return };
        // These are a vector's words, with the row above it and the row below.
        let words = |offset: u32| offset as usize..offset as usize + S::U32::LEN + 2;
        // With equal lengths, one bounds check serves both layers.
        assert_eq!(from.len(), to.len());
        for _ in 0..rounds {
            let mut here = *first;
            let (mut west, mut own) =
                (ShiftedRows::empty(simd), ShiftedRows::load(simd, &from[words(here)]));
            // Each pass steps two vectors, `here` and `near`, which avoids most of the moves between
            // registers. The route ends with two spare entries, so no vector is left over.
            for &[near, far] in further.as_chunks().0 {
                let east = ShiftedRows::load(simd, &from[words(near)]);
                write::<S, R>(rule, [west, own, east], &mut to[words(here)]);
                let beyond = ShiftedRows::load(simd, &from[words(far)]);
                write::<S, R>(rule, [own, east, beyond], &mut to[words(near)]);
                (west, own, here) = (east, beyond, far);
            }
            swap(&mut from, &mut to);
        }
    }
}

/// A vector of rows, and the same vector shifted by one row either way.
#[derive(Clone, Copy)]
struct ShiftedRows<S: Vectors> {
    above: S::U32,
    middle: S::U32,
    below: S::U32,
}

impl<S: Vectors> ShiftedRows<S> {
    #[inline(always)]
    fn empty(simd: S) -> Self {
        Self { above: simd.zero(), middle: simd.zero(), below: simd.zero() }
    }

    /// Loads a vector from `words`, which also has the row above the vector and the row below.
    #[inline(always)]
    fn load(simd: S, words: &[u32]) -> Self {
        let (above, middle) = (simd.load(words), simd.load(&words[1..]));
        Self { above, middle, below: simd.load(&words[2..]) }
    }
}

/// Writes the next round of `own` to `words`, which starts with the row above it.
#[inline(always)]
fn write<S: Vectors, R: Rule>(rule: R, [west, own, east]: [ShiftedRows<S>; 3], words: &mut [u32]) {
    // The neighbours go clockwise from north.
    let around = [
        own.above,
        own.above >> 1 | east.above << 31,
        own.middle >> 1 | east.middle << 31,
        own.below >> 1 | east.below << 31,
        own.below,
        own.below << 1 | west.below >> 31,
        own.middle << 1 | west.middle >> 31,
        own.above << 1 | west.above >> 31,
    ];
    let next = rule.next(own.middle, count_neighbours(R::LATTICE, around, ADJACENT));
    next.store_slice(&mut words[1..S::U32::LEN + 1]);
}
