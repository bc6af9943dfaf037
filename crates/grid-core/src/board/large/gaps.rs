//! Lines of sight on a large board. A site that changes tells those that see it across a gap.

use fearless_simd::prelude::*;

use super::agenda::{Agenda, Block, ROWS, Rows};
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
    /// The sites that see a live one, in even rounds and in odd ones.
    seen: Vec<[Rows; 2]>,
    /// Whether the latest round is odd.
    is_odd: bool,
    /// The cells less than [`SKIP`] from a site, found when a ray first goes that far.
    near_sites: Option<Strips>,
}

impl Gaps {
    pub(super) fn new(level: Level, sites: &Strips, start: &Strips, agenda: &mut Agenda) -> Self {
        let mut facing = Facing::default();
        let has_gap = |block: Block| {
            facing.find(level, sites, block, sites.rows(block.span()));
            facing.rows != [0; 8]
        };
        let in_block: Vec<bool> = agenda.blocks().map(has_gap).collect();
        let (places, seen) = (vec![[0; 8]; in_block.len()], vec![[[0; ROWS]; 2]]);
        let mut gaps = Self { level, in_block, places, seen, is_odd: false, near_sites: None };
        for block in agenda.blocks() {
            gaps.tell(sites, block, start.rows(block.span()), agenda);
        }
        gaps.seen.iter_mut().for_each(|[even, odd]| *odd = *even);
        gaps
    }

    pub(super) fn start_round(&mut self) {
        self.is_odd = !self.is_odd;
    }

    /// A block's sites that saw a live one in the round before, in each of [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn seen_from(&self, block: usize) -> Option<[&Rows; 8]> {
        if !self.in_block[block] {
            return None;
        }
        let mut far = [&[0; ROWS]; 8];
        for (far, &place) in far.iter_mut().zip(&self.places[block]) {
            *far = &self.seen[place as usize][usize::from(!self.is_odd)];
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

    fn cast_all(&mut self, sites: &Strips, block: Block, changes: &[u32], agenda: &mut Agenda) {
        let mut facing = Facing::default();
        facing.find(self.level, sites, block, changes);
        let (x, top) = (32 * block.strip as isize, block.span().top as isize);
        for direction in Direction::ALL {
            let mut rows = facing.rows[direction as usize];
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                let rays =
                    Rays { x, y: top + row as isize, cells: facing.cells[direction as usize][row] };
                self.cast(sites, rays, direction, agenda);
                rows &= rows - 1;
            }
        }
    }

    /// Follows `rays` that face a gap, until each meets a site or the edge.
    #[inline(always)]
    fn cast(&mut self, sites: &Strips, mut rays: Rays, direction: Direction, agenda: &mut Agenda) {
        assume!(rays.meet(sites) == rays.cells.into(), "rays start from sites");
        let (step, mut steps) = (Point::from(direction), 2);
        let last = rays.cells.ilog2() as isize;
        rays.advance(step, 2);
        // A place before the first wraps round to after the last.
        while (rays.y as usize) < sites.height()
            && ((rays.x + last) as usize) < sites.width() + last as usize
        {
            if steps >= SKIP && rays.meet(self.near_sites.get_or_insert_with(|| spread(sites))) == 0
            {
                rays.advance(step, SKIP);
                continue;
            }
            let hits = rays.meet(sites);
            if hits != 0 {
                let (strip, row) = ((rays.x >> 5) as usize, rays.y as usize);
                self.show(strip, row, hits as u32, direction.opposite(), agenda);
                self.show(
                    strip.wrapping_add(1),
                    row,
                    (hits >> 32) as u32,
                    direction.opposite(),
                    agenda,
                );
                rays.cells &= !(hits >> (rays.x & 31)) as u32;
                if rays.cells == 0 {
                    return;
                }
            }
            rays.advance(step, 1);
            steps += 1;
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
            self.seen[*place as usize][usize::from(self.is_odd)][row % ROWS] ^= sites;
            agenda.add(block);
        }
    }
}

#[cold]
fn add_place(seen: &mut Vec<[Rows; 2]>) -> u32 {
    let place = seen.len();
    if place == seen.capacity() {
        // This can be most of a board's memory, so do not double it.
        seen.reserve_exact(place / 8 + 64);
    }
    seen.push([[0; ROWS]; 2]);
    place.try_into().expect("a board has fewer than 2³² blocks with gaps")
}

/// Up to 32 rays side by side, the first in column `x` of row `y`.
#[derive(Clone, Copy)]
struct Rays {
    x: isize,
    y: isize,
    cells: u32,
}

impl Rays {
    #[inline(always)]
    fn advance(&mut self, step: Point, steps: isize) {
        self.x += steps * step.x as isize;
        self.y += steps * step.y as isize;
    }

    /// The live cells that they are on, in the strip of column `x` and in the next.
    #[inline(always)]
    fn meet(self, cells: &Strips) -> u64 {
        u64::from(self.cells) << (self.x & 31) & cells.two_words(self.x >> 5, self.y as usize)
    }
}

/// Those of a block's cells that face a gap, in each of [`Direction::ALL`].
#[derive(Default)]
struct Facing {
    cells: [Rows; 8],
    /// A bit for each row that has any.
    rows: [u16; 8],
}

impl Facing {
    fn find(&mut self, level: Level, sites: &Strips, block: Block, cells: &[u32]) {
        vectorise!(level, simd => self.find_with(simd, sites, block, cells));
    }

    #[inline(always)]
    fn find_with<S: Vectors>(&mut self, simd: S, sites: &Strips, block: Block, cells: &[u32]) {
        let (near, mut rows) = (sites.around(block.span()), [0; 8]);
        for row in (0..ROWS / S::U32::LEN).map(|vector| vector * S::U32::LEN) {
            for (direction, sites) in stencil::at_row(simd, near, row).1.into_iter().enumerate() {
                let cells = simd.load::<S::U32>(&cells[row..]) & !sites;
                cells.store_slice(&mut self.cells[direction][row..][..S::U32::LEN]);
                rows[direction] |= (cells.simd_ne(0).to_bitmask() as u16) << row;
            }
        }
        self.rows = rows;
    }
}

/// The cells less than [`SKIP`] from a site.
#[cold]
fn spread(sites: &Strips) -> Strips {
    let (mut near, mut tall) = (sites.clone(), sites.blank());
    // Each pass doubles the reach and adds one.
    for by in (0..SKIP.ilog2()).map(|pass| 1 << pass) {
        for span in (0..sites.len()).map(|strip| sites.whole(strip)) {
            let rows = near.rows(span);
            let row = |at: usize| rows.get(at).copied().unwrap_or(0);
            for (at, cells) in tall.rows_mut(span).iter_mut().enumerate() {
                *cells = row(at.wrapping_sub(by)) | row(at) | row(at + by);
            }
        }
        for strip in 0..sites.len() {
            for (row, cells) in near.rows_mut(sites.whole(strip)).iter_mut().enumerate() {
                let (west, east) =
                    (tall.two_words(strip as isize - 1, row), tall.two_words(strip as isize, row));
                *cells = (west >> (32 - by) | east | east >> by) as u32;
            }
        }
    }
    near
}
