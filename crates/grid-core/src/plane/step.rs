//! Rounds on one piece of a plane.
//!
//! Nothing spreads faster than a cell a round, so:
//!
//! ```text
//! for each batch of rounds:
//!     find the rows of each strip that have life in them or beside them
//!     for each round: step those rows, and one more above and below than the round before
//! ```

use fearless_simd::prelude::*;

use crate::adders::add_around;
use crate::simd::vectors::{Vectors, vectorise};
use crate::stencil::Stencil;
use crate::strips::{Span, Strips};
use crate::{Level, Rule};

/// Some rounds that follow one search for life.
pub(super) struct Batch<'a> {
    cells: &'a mut Strips,
    /// As large as `cells`, and empty.
    spare: &'a mut Strips,
    near_life: &'a [Span],
    rounds: usize,
}

/// Runs a batch under some rule. It is all of a plane that is compiled for each rule.
pub(super) type Kernel<'a> = &'a (dyn Fn(Batch) + Sync);

/// Steps `cells` for `rounds`. Cells within `rounds` of the edge may end up wrong, and some may
/// spill past it.
pub(super) fn step(level: Level, kernel: Kernel, cells: &mut Strips, rounds: usize) {
    // Looking further ahead searches less often, but steps a wider rim around the life.
    let lookahead = (cells.height() / 32).clamp(8, 32);
    let (mut spare, mut near_life) = (cells.blank(), Vec::with_capacity(cells.len()));
    for done in (0..rounds).step_by(lookahead) {
        let rounds = lookahead.min(rounds - done);
        near_life.clear();
        vectorise!(level, simd => {
            for strip in 0..cells.len() {
                if let Some(span) = find_life(simd, cells, strip, rounds as u32) {
                    near_life.push(span);
                }
            }
        });
        if done > 0 {
            // The last batch may have left cells outside the new spans.
            spare.words_mut().fill(0);
        }
        kernel(Batch { cells, spare: &mut spare, near_life: &near_life, rounds });
    }
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn run<S: Vectors, R: Rule>(self, simd: S, rule: R) {
        let Self { cells, spare, near_life, rounds } = self;
        for spread in 1..rounds + 1 {
            for &Span { strip, top, height } in near_life {
                let bottom = (top + height + spread).min(cells.height());
                let top = top.saturating_sub(spread);
                let height = bottom.saturating_sub(top).next_multiple_of(S::U32::LEN);
                let span = Span { strip, top, height };
                let (mut stencil, mut to) = (Stencil::new(simd, cells, span), spare.rows_mut(span));
                while !stencil.is_done() {
                    let (alive, around) = stencil.take();
                    let next = rule.next(alive, add_around(R::LATTICE, around, false));
                    next.store_slice(&mut to[..S::U32::LEN]);
                    to = &mut to[S::U32::LEN..];
                }
            }
            std::mem::swap(cells, spare);
        }
    }
}

/// The rows from the first to the last with a live cell in the strip or within `reach` of it.
#[inline(always)]
fn find_life<S: Vectors>(simd: S, cells: &Strips, strip: usize, reach: u32) -> Option<Span> {
    assume!((1..=32).contains(&reach), "life comes only from the next strip");
    let (lanes, height) = (S::U32::LEN, cells.height().next_multiple_of(S::U32::LEN));
    let [west, own, east] = cells.around(Span { strip, top: 0, height });
    let (west, own, east) = (&west[1..], &own[1..], &east[1..]);
    let rows = west.chunks_exact(lanes).zip(own.chunks_exact(lanes)).zip(east.chunks_exact(lanes));
    let mut vectors = rows.take(height / lanes).enumerate();
    let mut found: Option<Span> = None;
    // Search down to the first such row, and then up to the last.
    while let Some((index, ((west, own), east))) =
        if found.is_none() { vectors.next() } else { vectors.next_back() }
    {
        let (west, east): (S::U32, S::U32) = (simd.load(west), simd.load(east));
        let near =
            (west >> (32 - reach) | simd.load::<S::U32>(own) | east << (32 - reach)).simd_ne(0);
        if near.any_true() {
            let (first, near) = (index * lanes, near.to_bitmask());
            let bottom = first + 64 - near.leading_zeros() as usize;
            if let Some(Span { top, .. }) = found {
                return Some(Span { strip, top, height: bottom - top });
            }
            let top = first + near.trailing_zeros() as usize;
            found = Some(Span { strip, top, height: bottom - top });
        }
    }
    found
}
