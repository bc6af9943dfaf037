//! Rounds on one piece of a plane.
//!
//! Nothing spreads faster than a cell a round, so:
//!
//! ```text
//! for each batch of rounds:
//!     plan a route through the vectors that life could reach in it
//!     for each round: step those vectors
//! ```

use std::mem::swap;

use fearless_simd::prelude::*;

use super::route::Route;
use crate::adders::count_neighbours;
use crate::simd::Vectors;
use crate::stencil::Stack;
use crate::strips::Strips;
use crate::{Level, Rule};

/// The rounds that follow one route.
pub(super) struct Batch<'a> {
    /// The words of the latest round, and as many with no life off the route. They take turns.
    layers: [&'a mut [u32]; 2],
    stops: &'a [u32],
    rounds: usize,
}

/// Runs a batch under some rule. It is all of a plane that is compiled for each rule.
pub(super) type Kernel<'a> = &'a (dyn Fn(Batch) + Sync);

/// Steps `cells`, which have no life within `rounds` of the west or the east edge. Rows that near
/// the top or the bottom are right only if no life lay beyond.
pub(super) fn step(level: Level, kernel: Kernel, cells: &mut Strips, mut rounds: usize) {
    // Looking further ahead plans less often, but steps a wider rim around the life.
    let lookahead = (cells.height() / 32).clamp(10, 17);
    let (mut spare, mut route) = (cells.blank(), Route::new(level, cells));
    // Later batches plan from the round before the latest. They then overwrite all of its life, so
    // `spare` is never cleared.
    let mut lag = 0;
    while rounds > 0 {
        let batch = rounds.min(lookahead - lag);
        let stops = route.plan(if lag == 0 { cells } else { &spare }, lag + batch);
        kernel(Batch { layers: [cells.words_mut(), spare.words_mut()], stops, rounds: batch });
        if batch % 2 == 1 {
            swap(cells, &mut spare);
        }
        (rounds, lag) = (rounds - batch, 1);
    }
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn run<S: Vectors, R: Rule>(self, simd: S, rule: R) {
        let Self { layers: [mut from, mut to], stops, rounds } = self;
        let [first, further @ ..] = stops else { return };
        let words = |stop: u32| stop as usize..stop as usize + S::U32::LEN + 2;
        // One bounds check then serves both.
        assert_eq!(from.len(), to.len());
        for _ in 0..rounds {
            let mut here = *first;
            let (mut west, mut own) = (Stack::empty(simd), Stack::load(simd, &from[words(here)]));
            // Two at a time, the stacks mostly change roles without changing registers.
            for &[near, far] in further.as_chunks().0 {
                let east = Stack::load(simd, &from[words(near)]);
                write::<S, R>(rule, [west, own, east], &mut to[words(here)]);
                let beyond = Stack::load(simd, &from[words(far)]);
                write::<S, R>(rule, [own, east, beyond], &mut to[words(near)]);
                (west, own, here) = (east, beyond, far);
            }
            swap(&mut from, &mut to);
        }
    }
}

/// Writes the next round of the middle stack after the first of `words`.
#[inline(always)]
fn write<S: Vectors, R: Rule>(rule: R, [west, own, east]: [Stack<S>; 3], words: &mut [u32]) {
    let (alive, around) = own.with_sides(west, east);
    let next = rule.next(alive, count_neighbours(R::LATTICE, around, false));
    next.store_slice(&mut words[1..S::U32::LEN + 1]);
}
