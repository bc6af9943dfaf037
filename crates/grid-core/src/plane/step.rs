//! Rounds on one piece of a plane.
//!
//! Nothing spreads faster than a cell a round, so:
//!
//! ```text
//! for each batch of rounds:
//!     find the rows of each strip that have life in them or beside them
//!     for each round: step those rows, and one more above and below than the round before
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

use super::search::{Region, find_life, rows_of};
use crate::adders::add_around;
use crate::simd::vectors::Vectors;
use crate::stencil::Stencil;
use crate::strips::{Span, Strips};
use crate::{Level, Rule};

/// The rounds that follow one search for life.
pub(super) struct Batch<'a> {
    cells: &'a mut Strips,
    /// As large as `cells`, with no life outside `near_life`.
    spare: &'a mut Strips,
    near_life: &'a [Span],
    /// For each round, the rows that life could by then have spread above and below those spans.
    spreads: Range<usize>,
}

/// Runs a batch under some rule. It is all of a plane that is compiled for each rule.
pub(super) type Kernel<'a> = &'a (dyn Fn(Batch) + Sync);

/// Steps `cells` for `rounds`. Cells within `rounds` of the edge may end up wrong, and some may
/// spill past it.
pub(super) fn step(level: Level, kernel: Kernel, cells: &mut Strips, mut rounds: usize) {
    // Looking further ahead searches less often, but steps a wider rim around the life.
    let lookahead = (cells.height() / 32).clamp(9, 32);
    let (mut spare, mut near_life) = (cells.blank(), Vec::with_capacity(cells.len()));
    // Later batches search the round before the latest. They then overwrite all of its life, so
    // `spare` is never cleared.
    let (mut region, mut lag) = (Region::all(cells), 0);
    while rounds > 0 {
        let reach = lookahead.min(lag + rounds);
        near_life.clear();
        find_life(level, if lag == 0 { cells } else { &spare }, region, reach, &mut near_life);
        let (Some(first), Some(last)) = (near_life.first(), near_life.last()) else { return };
        region = Region {
            strips: first.strip.saturating_sub(1)..cells.len().min(last.strip + 2),
            rows: widen(rows_of(&near_life), reach, cells),
        };
        kernel(Batch {
            cells,
            spare: &mut spare,
            near_life: &near_life,
            spreads: lag + 1..reach + 1,
        });
        (rounds, lag) = (rounds + lag - reach, 1);
    }
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn run<S: Vectors, R: Rule>(self, simd: S, rule: R) {
        let Self { cells, spare, near_life, spreads } = self;
        for spread in spreads {
            step_spans(simd, rule, cells, spare, near_life, spread);
            std::mem::swap(cells, spare);
        }
    }
}

#[inline(always)]
fn step_spans<S: Vectors, R: Rule>(
    simd: S,
    rule: R,
    from: &Strips,
    to: &mut Strips,
    spans: &[Span],
    spread: usize,
) {
    for &Span { strip, top, height } in spans {
        let rows = widen(top..top + height, spread, from);
        let span =
            Span { strip, top: rows.start, height: rows.len().next_multiple_of(S::U32::LEN) };
        let (mut stencil, mut to) = (Stencil::new(simd, from, span), to.rows_mut(span));
        while !stencil.is_done() {
            let (alive, around) = stencil.take();
            let next = rule.next(alive, add_around(R::LATTICE, around, false));
            next.store_slice(&mut to[..S::U32::LEN]);
            to = &mut to[S::U32::LEN..];
        }
    }
}

/// `rows` and `by` more on each side, as far as `cells` go.
#[inline(always)]
fn widen(rows: Range<usize>, by: usize, cells: &Strips) -> Range<usize> {
    rows.start.saturating_sub(by)..cells.height().min(rows.end + by)
}
