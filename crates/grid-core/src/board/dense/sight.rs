//! One round of a small board whose neighbours are the first site in each direction.
//!
//! ```text
//! for each site and each direction:
//!     walk to the first site, and count it if it is alive
//! ```
//!
//! 1. Nothing walks. A sweep over the rows carries three directions with it, as masks (`rays.rs`).
//!    A sweep to the south saves a partial count, and a sweep to the north completes it.
//! 2. Along a row, the carry of an addition takes sight eastwards over any gap. Westwards, shifts
//!    double the distance only as often as the row's widest gap needs.
//! 3. A rule that asks only whether any neighbour is alive saves one mask in place of a count.
//!
//! ```text
//! ↘ ↓ ↙    the sweep to the south
//! → L ←    within the row, during the sweep to the south
//! ↗ ↑ ↖    the sweep to the north, which also applies the rule
//! ```

use fearless_simd::prelude::*;

use super::bands::Bands;
use super::rays::{Lookback, RowCells};
use super::split_row::{AlignedLanes, NORTH, SOUTH, SplitRow};
use crate::Rule;
use crate::adders::{SumOfFive, SumOfThree};
use crate::rule::{TruthTable, next_on_sites};
use crate::simd::Vectors;

/// The shifts that carry a ray along a whole word.
const SHIFTS: [u32; 6] = [1, 2, 4, 8, 16, 32];

/// The state that this kernel keeps in addition to the [`Bands`].
#[derive(Clone, Debug)]
pub(super) struct Sight {
    southward: Lookback<SOUTH>,
    northward: Lookback<NORTH>,
    counts: Vec<PartialCount>,
}

/// What the sweep to the south saves about a row for the sweep to the north.
#[derive(Clone, Debug, Default)]
struct PartialCount {
    /// `odd` and `twos` are the fields of a [`SumOfFive`].
    odd: SplitRow<AlignedLanes>,
    twos: [SplitRow<AlignedLanes>; 2],
    /// How many of [`SHIFTS`] the row's widest gap needs. This never changes.
    shifts: usize,
}

impl Sight {
    #[inline(always)]
    pub(super) fn new<S: Vectors>(simd: S, bands: &Bands) -> Self {
        let mut counts = bands.rows.iter().map(|_| PartialCount::default()).collect::<Vec<_>>();
        for (row, count) in bands.rows.iter().zip(&mut counts) {
            let sites = !row.gaps.load(simd);
            let mut reached = sites.even | sites.odd;
            for shift in SHIFTS {
                count.shifts += usize::from((reached >> shift & !reached).simd_ne(0).any_true());
                reached |= reached >> shift;
            }
        }
        Self {
            southward: Lookback::measure(simd, bands),
            northward: Lookback::measure(simd, bands),
            counts,
        }
    }

    /// Runs a round, and returns whether it differs from the round two before it.
    #[inline(always)]
    pub(super) fn step<S: Vectors, R: Rule>(
        &mut self,
        simd: S,
        rule: R,
        bands: &mut Bands,
    ) -> bool {
        assume!(self.counts.len() == bands.rows.len(), "there is a count for each row");
        let mut writer = bands.start_round(simd);
        // Such a rule cannot tell one neighbour from five, so one may stand for them all.
        let only_any = TruthTable::of(rule, true).asks_only_any();

        let mut rays = self.southward.enter(simd, &bands.rows, writer.from);
        for (row, count) in bands.rows.iter().zip(&mut self.counts) {
            let cells = RowCells::load(simd, row, writer.from);
            let north = SumOfThree::north(R::LATTICE, rays.eastward, rays.straight, rays.westward);
            let five = north.add_sides(look_west(cells), look_east(cells, count.shifts));
            if only_any {
                count.odd.store(five.any);
            } else {
                count.odd.store(five.odd);
                count.twos[0].store(five.twos[0]);
                count.twos[1].store(five.twos[1]);
            }
            rays = cells.pass(rays);
        }

        let mut rays = self.northward.enter(simd, &bands.rows, writer.from);
        for (row, count) in bands.rows.iter_mut().zip(&self.counts).rev() {
            let (cells, odd) = (RowCells::load(simd, row, writer.from), count.odd.load(simd));
            let twos = if only_any {
                [SplitRow::none(simd); 2]
            } else {
                [count.twos[0].load(simd), count.twos[1].load(simd)]
            };
            let south = SumOfThree::south(R::LATTICE, rays.eastward, rays.straight, rays.westward);
            let around = SumOfFive { odd, twos, any: odd | twos[0] | twos[1] }.add(south, true);
            rays = cells.pass(rays);
            writer.write(simd, row, next_on_sites(rule, cells.alive, around, !cells.gaps));
        }
        writer.differs
    }
}

/// Returns the cells that see a live site to their west.
///
/// Each bit stands for two columns, which together start a ray, stop it or pass it on. A ray
/// passes over a gap as a carry does over ones.
#[inline(always)]
fn look_west<S: Vectors>(RowCells { gaps, alive }: RowCells<S>) -> SplitRow<S::U64> {
    assume!(!(alive & gaps).any(), "only sites are alive, so carries never meet");
    let (starts, open) = (alive.odd | (alive.even & gaps.odd), gaps.even & gaps.odd);
    let even = (open + (starts << 1)) ^ open;
    SplitRow { even, odd: alive.even | (even & gaps.even) }
}

/// Returns the cells that see a live site to their east. The rays double in length `shifts` times.
#[inline(always)]
fn look_east<S: Vectors>(RowCells { gaps, alive }: RowCells<S>, shifts: usize) -> SplitRow<S::U64> {
    let (mut lit, mut open) = (alive.even | (alive.odd & gaps.even), gaps.even & gaps.odd);
    for (done, shift) in SHIFTS.into_iter().enumerate() {
        if done == shifts {
            break;
        }
        lit |= lit >> shift & open;
        open &= open >> shift;
    }
    let odd = lit >> 1;
    SplitRow { even: alive.odd | (odd & gaps.odd), odd }
}
