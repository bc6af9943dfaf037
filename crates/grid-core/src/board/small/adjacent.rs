//! One round of a small board among adjacent sites.
//!
//! ```text
//! for each row:
//!     sides = the cell to the west + the cell to the east
//!     trio  = sides + the cell itself
//!     count = the trio to the north + sides + the trio to the south
//! ```
//!
//! A row's sums are made once, and serve it and the rows on both sides of it.

use super::bands::Bands;
use super::split_row::{NORTH, SOUTH};
use crate::Rule;
use crate::adders::Trio;
use crate::rule::next_on_sites;
use crate::simd::Vectors;

/// Returns whether the round differs from the one that it is written over.
#[inline(always)]
pub(super) fn step<S: Vectors, R: Rule>(simd: S, rule: R, bands: &mut Bands) -> bool {
    let mut turn = bands.start_round(simd);
    let mut rest = &mut bands.rows[..];
    let first = rest[0].rounds[turn.from].load(simd);
    // Past either end of a band lies a row of the next band.
    let before = rest[rest.len() - 1].rounds[turn.from].load(simd).cross(SOUTH);
    let after = first.cross(NORTH);

    let north = Trio::north(R::LATTICE, before.east(), before, before.west());
    let mut five = north.add_sides(first.east(), first.west());
    let mut own = Trio::north(R::LATTICE, first.east(), first, first.west());
    while let [row, further @ ..] = rest {
        let ahead = match further.first() {
            Some(next) => next.rounds[turn.from].load(simd),
            None => after,
        };
        let (west, east) = (ahead.east(), ahead.west());
        let around = five.add(Trio::south(R::LATTICE, west, ahead, east), false);
        let (alive, sites) = (row.rounds[turn.from].load(simd), !row.gaps.load(simd));
        (five, own) = (own.add_sides(west, east), Trio::north(R::LATTICE, west, ahead, east));
        turn.write(simd, row, next_on_sites(rule, alive, around, sites));
        rest = further;
    }
    turn.differs
}
