//! One round of a small board whose neighbours are adjacent.
//!
//! ```text
//! for each row:
//!     sides = the cell to the west + the cell to the east
//!     three = sides + the cell itself
//!     count = three of the row to the north + sides + three of the row to the south
//! ```
//!
//! A row's sums are computed once, and used for that row and for the rows on both sides of it.

use super::bands::Bands;
use super::split_row::{NORTH, SOUTH};
use crate::Rule;
use crate::adders::SumOfThree;
use crate::rule::next_on_sites;
use crate::simd::Vectors;

/// Runs a round, and returns whether it differs from the round two before it.
#[inline(always)]
pub(super) fn step<S: Vectors, R: Rule>(simd: S, rule: R, bands: &mut Bands) -> bool {
    let mut writer = bands.start_round(simd);
    let mut rest = &mut bands.rows[..];
    let first = rest[0].rounds[writer.from].load(simd);
    // The row before a band and the row after it are in the neighbouring lanes.
    let before = rest[rest.len() - 1].rounds[writer.from].load(simd).shift_bands(SOUTH);
    let after = first.shift_bands(NORTH);

    let north = SumOfThree::north(R::LATTICE, before.shift_east(), before, before.shift_west());
    let mut five = north.add_sides(first.shift_east(), first.shift_west());
    let mut own = SumOfThree::north(R::LATTICE, first.shift_east(), first, first.shift_west());
    while let [row, further @ ..] = rest {
        let ahead = match further.first() {
            Some(next) => next.rounds[writer.from].load(simd),
            None => after,
        };
        let (west, east) = (ahead.shift_east(), ahead.shift_west());
        let around = five.add(SumOfThree::south(R::LATTICE, west, ahead, east), false);
        let (alive, sites) = (row.rounds[writer.from].load(simd), !row.gaps.load(simd));
        (five, own) = (own.add_sides(west, east), SumOfThree::north(R::LATTICE, west, ahead, east));
        writer.write(simd, row, next_on_sites(rule, alive, around, sites));
        rest = further;
    }
    writer.differs
}
