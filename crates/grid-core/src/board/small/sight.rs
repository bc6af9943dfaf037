//! One round of a small board among sites that see each other.
//!
//! ```text
//! for each row, going south: note the sum of its three rays from the north, and of what it sees
//!                            to the west and to the east
//! for each row, going north: add its three rays from the south, and apply the rule
//! ```

use fearless_simd::prelude::*;

use super::bands::Bands;
use super::rays::{Cells, RunUp};
use super::split_row::{Lanes, NORTH, Pair, SOUTH};
use crate::Rule;
use crate::adders::{Five, Trio};
use crate::rule::{TruthTable, next_on_sites};
use crate::simd::Vectors;

/// The shifts that carry a ray along a whole word.
const SHIFTS: [u32; 6] = [1, 2, 4, 8, 16, 32];

/// What a board in sight keeps beside its [`Bands`].
#[derive(Clone, Debug)]
pub(super) struct Sight {
    southward: RunUp<SOUTH>,
    northward: RunUp<NORTH>,
    notes: Vec<Note>,
}

/// What the sweep to the south leaves in a row for the sweep to the north.
#[derive(Clone, Debug, Default)]
struct Note {
    /// As in [`Five`].
    odd: Pair<Lanes>,
    twos: [Pair<Lanes>; 2],
    /// How many of [`SHIFTS`] its widest gap takes. This never changes.
    shifts: usize,
}

impl Sight {
    #[inline(always)]
    pub(super) fn new<S: Vectors>(simd: S, bands: &Bands) -> Self {
        let mut notes = bands.rows.iter().map(|_| Note::default()).collect::<Vec<_>>();
        for (row, note) in bands.rows.iter().zip(&mut notes) {
            let sites = !row.gaps.load(simd);
            let mut reached = sites.even | sites.odd;
            for shift in SHIFTS {
                note.shifts += usize::from((reached >> shift & !reached).simd_ne(0).any_true());
                reached |= reached >> shift;
            }
        }
        Self {
            southward: RunUp::measure(simd, bands),
            northward: RunUp::measure(simd, bands),
            notes,
        }
    }

    /// Returns whether the round differs from the one that it is written over.
    #[inline(always)]
    pub(super) fn step<S: Vectors, R: Rule>(
        &mut self,
        simd: S,
        rule: R,
        bands: &mut Bands,
    ) -> bool {
        assume!(self.notes.len() == bands.rows.len(), "there is a note for each row");
        let mut turn = bands.start_round(simd);
        // Such a rule cannot tell one neighbour from five, so one may stand for them all.
        let only_any = TruthTable::of(rule, true).asks_only_any();

        let mut rays = self.southward.enter(simd, &bands.rows, turn.from);
        for (row, note) in bands.rows.iter().zip(&mut self.notes) {
            let cells = Cells::load(simd, row, turn.from);
            let north = Trio::north(R::LATTICE, rays.eastward, rays.straight, rays.westward);
            let five = north.add_sides(look_west(cells), look_east(cells, note.shifts));
            if only_any {
                note.odd.store(five.any);
            } else {
                note.odd.store(five.odd);
                note.twos[0].store(five.twos[0]);
                note.twos[1].store(five.twos[1]);
            }
            rays = cells.pass(rays);
        }

        let mut rays = self.northward.enter(simd, &bands.rows, turn.from);
        for (row, note) in bands.rows.iter_mut().zip(&self.notes).rev() {
            let (cells, odd) = (Cells::load(simd, row, turn.from), note.odd.load(simd));
            let twos = if only_any {
                [Pair::none(simd); 2]
            } else {
                [note.twos[0].load(simd), note.twos[1].load(simd)]
            };
            let south = Trio::south(R::LATTICE, rays.eastward, rays.straight, rays.westward);
            let around = Five { odd, twos, any: odd | twos[0] | twos[1] }.add(south, true);
            rays = cells.pass(rays);
            turn.write(simd, row, next_on_sites(rule, cells.alive, around, !cells.gaps));
        }
        turn.differs
    }
}

/// The cells that see a live one to their west.
///
/// Each bit stands for two columns, which together start a ray, stop it or pass it on. A ray
/// passes over a gap as a carry does over ones.
#[inline(always)]
fn look_west<S: Vectors>(Cells { gaps, alive }: Cells<S>) -> Pair<S::U64> {
    assume!(!(alive & gaps).any(), "only sites are alive, so carries never meet");
    let (starts, open) = (alive.odd | (alive.even & gaps.odd), gaps.even & gaps.odd);
    let even = (open + (starts << 1)) ^ open;
    Pair { even, odd: alive.even | (even & gaps.even) }
}

/// The same to the east. No carry runs that way, so the rays double their reach `shifts` times.
#[inline(always)]
fn look_east<S: Vectors>(Cells { gaps, alive }: Cells<S>, shifts: usize) -> Pair<S::U64> {
    let (mut lit, mut open) = (alive.even | (alive.odd & gaps.even), gaps.even & gaps.odd);
    for (done, shift) in SHIFTS.into_iter().enumerate() {
        if done == shifts {
            break;
        }
        lit |= lit >> shift & open;
        open &= open >> shift;
    }
    let odd = lit >> 1;
    Pair { even: alive.odd | (odd & gaps.odd), odd }
}
