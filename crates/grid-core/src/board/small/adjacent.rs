//! One round of a small board among adjacent sites.
//!
//! ```text
//! for each column:
//!     trio  = each cell + the one above + the one below
//!     count = the trio to the west + the trio to the east + the cell above + the cell below
//! ```
//!
//! A column's trio is made once, and serves the columns on both sides of it.

use super::bands::{Bands, Turn};
use super::pair::Pair;
use crate::Rule;
use crate::adders::{Trio, add_sides};
use crate::simd::vectors::Vectors;

/// Returns whether the round differs from the one that it is written over.
#[inline(always)]
pub(super) fn step<S: Vectors, R: Rule>(simd: S, rule: R, bands: &mut Bands) -> bool {
    let Turn { from, to } = bands.start_round(simd);
    let mut rest = &mut bands.columns[..];
    let mut alive = rest[0].rounds[from].load(simd);
    // Past either side of a band lies a column of the next band.
    let before = rest[rest.len() - 1].rounds[from].load(simd).eastward();
    let after = alive.westward();

    let mut west = Trio::west(R::LATTICE, before.down(), before, before.up());
    let mut own = Trio::west(R::LATTICE, alive.down(), alive, alive.up());
    let mut changes = Pair::none(simd);
    while let [column, further @ ..] = rest {
        let ahead = match further.first() {
            Some(next) => next.rounds[from].load(simd),
            None => after,
        };
        let (above, below) = (ahead.down(), ahead.up());
        let east = Trio::east(R::LATTICE, above, ahead, below);
        let around = add_sides([west, east], [alive.down(), alive.up()], false);
        let next = rule.next(alive, around) & column.sites.load(simd);
        changes = changes | (next ^ column.rounds[to].load(simd));
        column.rounds[to].store(next);
        (west, own) = (own, Trio::west(R::LATTICE, above, ahead, below));
        (alive, rest) = (ahead, further);
    }
    changes.any()
}
