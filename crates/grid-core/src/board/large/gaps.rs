//! Lines of sight on a large board. A site that changes tells those that see it across a gap.

use fearless_simd::prelude::*;

use super::worklist::{Agenda, Block, ROWS, Rows};
use crate::simd::vectors::{Vectors, vectorise};
use crate::stencil;
use crate::strips::Strips;
use crate::{Direction, Level, Point};

/// The cells that a ray covers at once, where no site is near.
const SKIP: isize = 8;

/// What the sites of a board see across its gaps, in its last two rounds.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    level: Level,
    /// Whether any site of each block faces a gap.
    in_block: Vec<bool>,
    /// For each block and direction, its place in `seen`. Those that never saw anything share the
    /// first, so that a thin board pays for few directions.
    places: Vec<[u32; 8]>,
    /// The sites that see a live one, in the latest round and in the one before.
    seen: [Vec<Rows>; 2],
    /// The cells less than [`SKIP`] from a site, found when a ray first goes that far.
    near_sites: Option<Strips>,
}

impl Gaps {
    pub(super) fn new(level: Level, sites: &Strips, start: &Strips, agenda: &mut Agenda) -> Self {
        let has_gap = |block: Block| vectorise!(level, simd => Facing::find(simd, sites, block, sites.rows(block.span())).words != 0);
        let in_block: Vec<bool> = agenda.blocks().map(has_gap).collect();
        let (places, seen) = (vec![[0; 8]; in_block.len()], [vec![[0; ROWS]], vec![[0; ROWS]]]);
        let mut gaps = Self { level, in_block, places, seen, near_sites: None };
        for block in agenda.blocks() {
            gaps.tell(sites, block, start.rows(block.span()), agenda);
        }
        let [latest, before] = &mut gaps.seen;
        before.copy_from_slice(latest);
        gaps
    }

    pub(super) fn start_round(&mut self) {
        self.seen.swap(0, 1);
    }

    /// A block's sites that saw a live one in the round before, in each of [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn seen_from(&self, block: usize) -> Option<[&Rows; 8]> {
        let places = &self.places[block];
        if *places == [0; 8] {
            return None;
        }
        let mut far = [&[0; ROWS]; 8];
        for (far, &place) in far.iter_mut().zip(places) {
            *far = &self.seen[1][place as usize];
        }
        Some(far)
    }

    /// Passes a block's `changes` on to the sites that see them, and adds those to the agenda.
    #[inline(always)]
    pub(super) fn tell(
        &mut self,
        sites: &Strips,
        block: Block,
        changes: &[u32],
        agenda: &mut Agenda,
    ) {
        if self.in_block[agenda.index(block)] {
            self.cast_all(sites, block, changes, agenda);
        }
    }

    /// It ignores the rule, so it is kept out of the kernels, which are compiled for each.
    #[inline(never)]
    fn cast_all(&mut self, sites: &Strips, block: Block, changes: &[u32], agenda: &mut Agenda) {
        vectorise!(self.level, simd => {
            let Facing { cells, mut words } = Facing::find(simd, sites, block, changes);
            let (x, top) = (32 * block.strip as isize, block.span().top as isize);
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                let (direction, row) = (word / ROWS % 8, word % ROWS);
                let beam = Beam { x, y: top + row as isize, cells: cells[direction][row] };
                self.cast(sites, beam, Direction::ALL[direction], agenda);
                words &= words - 1;
            }
        });
    }

    /// Follows a `beam` that faces a gap, until each of its rays meets a site or the edge.
    #[inline(always)]
    fn cast(&mut self, sites: &Strips, mut beam: Beam, direction: Direction, agenda: &mut Agenda) {
        assume!(beam.meet(sites) == Some(beam.cells.into()), "rays start from sites");
        let (step, back) = (Point::from(direction), direction.opposite());
        beam.advance(step, 2);
        loop {
            for _ in 0..SKIP {
                let Some(hits) = beam.meet(sites) else { return };
                if hits != 0 {
                    let (strip, row) = ((beam.x >> 5) as usize, beam.y as usize);
                    self.show(strip, row, hits as u32, back, agenda);
                    self.show(strip.wrapping_add(1), row, (hits >> 32) as u32, back, agenda);
                    beam.cells &= !(hits >> (beam.x & 31)) as u32;
                    if beam.cells == 0 {
                        return;
                    }
                }
                beam.advance(step, 1);
            }
            let near_sites = self.near_sites.get_or_insert_with(|| spread(sites));
            while beam.meet(near_sites) == Some(0) {
                beam.advance(step, SKIP);
            }
        }
    }

    /// Notes that what some `sites` of a word see in a direction has changed.
    #[inline(always)]
    fn show(
        &mut self,
        strip: usize,
        row: usize,
        sites: u32,
        direction: Direction,
        agenda: &mut Agenda,
    ) {
        if sites != 0 {
            let block = Block { strip, tier: row / ROWS };
            let place = &mut self.places[agenda.index(block)][direction as usize];
            if *place == 0 {
                *place = add_place(&mut self.seen);
            }
            self.seen[0][*place as usize][row % ROWS] ^= sites;
            agenda.add(block);
        }
    }
}

#[cold]
fn add_place(seen: &mut [Vec<Rows>; 2]) -> u32 {
    let place = seen[0].len();
    for round in seen {
        if place == round.capacity() {
            // This can be most of a board's memory, so do not double it.
            round.reserve_exact(place / 8 + 64);
        }
        round.push([0; ROWS]);
    }
    place.try_into().expect("a board has fewer than 2³² blocks with gaps")
}

/// Up to 32 rays side by side, the first in column `x` of row `y`.
#[derive(Clone, Copy)]
struct Beam {
    x: isize,
    y: isize,
    cells: u32,
}

impl Beam {
    #[inline(always)]
    fn advance(&mut self, step: Point, steps: isize) {
        self.x += steps * step.x as isize;
        self.y += steps * step.y as isize;
    }

    /// The live cells that they are on, in the strip of column `x` and in the next. `None` once
    /// they have all left the board.
    #[inline(always)]
    fn meet(self, cells: &Strips) -> Option<u64> {
        let last = self.cells.checked_ilog2()? as usize;
        // A place before the first wraps round to after the last.
        let (y, last_x) = (self.y as usize, last.wrapping_add_signed(self.x));
        if y >= cells.height() || last_x >= cells.width() + last {
            return None;
        }
        Some(u64::from(self.cells) << (self.x & 31) & cells.two_words(self.x >> 5, y))
    }
}

/// Those of a block's cells that face a gap, in each of [`Direction::ALL`].
struct Facing {
    cells: [Rows; 8],
    /// A bit for each of those words that has any.
    words: u128,
}

impl Facing {
    #[inline(always)]
    fn find<S: Vectors>(simd: S, sites: &Strips, block: Block, among: &[u32]) -> Self {
        let (near, mut cells, mut words) = (sites.around(block.span()), [[0; ROWS]; 8], 0);
        for row in (0..ROWS / S::U32::LEN).map(|vector| vector * S::U32::LEN) {
            for (direction, sites) in stencil::at_row(simd, near, row).1.into_iter().enumerate() {
                let facing = simd.load::<S::U32>(&among[row..]) & !sites;
                facing.store_slice(&mut cells[direction][row..][..S::U32::LEN]);
                words |= u128::from(facing.simd_ne(0).to_bitmask()) << (direction * ROWS + row);
            }
        }
        Self { cells, words }
    }
}

/// The cells less than [`SKIP`] from a site.
#[cold]
fn spread(sites: &Strips) -> Strips {
    let (mut near, mut tall) = (sites.clone(), sites.blank());
    // Each pass doubles the reach and adds one.
    for by in (0..SKIP.ilog2()).map(|pass| 1 << pass) {
        for span in (0..sites.len()).map(|strip| sites.whole(strip)) {
            let (from, to) = (near.rows(span), tall.rows_mut(span));
            let by = by.min(from.len());
            to.copy_from_slice(from);
            overlay(to, &from[by..], |row| row);
            overlay(&mut to[by..], from, |row| row);
        }
        for strip in 0..sites.len() {
            let (from, to) =
                (|strip| tall.rows(sites.whole(strip)), near.rows_mut(sites.whole(strip)));
            overlay(to, from(strip), |row| row << by | row | row >> by);
            if strip > 0 {
                overlay(to, from(strip - 1), |west| west >> (32 - by));
            }
            if strip + 1 < sites.len() {
                overlay(to, from(strip + 1), |east| east << (32 - by));
            }
        }
    }
    near
}

#[inline]
fn overlay(to: &mut [u32], from: &[u32], moved: impl Fn(u32) -> u32) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to |= moved(from));
}
