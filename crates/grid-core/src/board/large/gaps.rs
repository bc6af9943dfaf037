//! Lines of sight on a large board. A site that changes tells those that see it across a gap.

use fearless_simd::prelude::*;

use super::agenda::{Agenda, Block, ROWS, Rows};
use crate::simd::vectors::{Vectors, vectorise};
use crate::stencil::Stencil;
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

/// Those of a block's cells that face a gap.
struct Facing {
    /// For each of [`Direction::ALL`].
    cells: [Rows; 8],
    /// A bit for each of those words that is not empty.
    words: u128,
}

impl Gaps {
    pub(super) fn new(level: Level, sites: &Strips, start: &Strips, agenda: &mut Agenda) -> Self {
        let has_gap =
            |block: Block| facing(level, sites, block, sites.rows(block.span())).words != 0;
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
        let Facing { cells, mut words } = facing(self.level, sites, block, changes);
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let (direction, row) = (word / ROWS % 8, word % ROWS);
            let (x, y) = (32 * block.strip as isize, (block.span().top + row) as isize);
            let rays = Rays { x, y, cells: cells[direction][row] };
            self.cast(sites, rays, Direction::ALL[direction], agenda);
            words &= words - 1;
        }
    }

    /// Follows `rays` that face a gap, until each meets a site or the edge.
    #[inline(always)]
    fn cast(&mut self, sites: &Strips, mut rays: Rays, direction: Direction, agenda: &mut Agenda) {
        assume!(rays.meet(sites) == rays.cells.into(), "rays start from sites");
        let step = Point::from(direction);
        let (room, mut distance) = (rays.room(step, sites), 2);
        while rays.cells != 0 && distance <= room {
            let (dx, dy) = (distance * step.x as isize, distance * step.y as isize);
            let at = Rays { x: rays.x + dx, y: rays.y + dy, ..rays };
            if distance >= SKIP
                && at.meet(self.near_sites.get_or_insert_with(|| spread(sites))) == 0
            {
                distance += SKIP;
                continue;
            }
            let hits = at.meet(sites);
            if hits != 0 {
                rays.cells &= !(hits >> (at.x & 31)) as u32;
                let (strip, row) = ((at.x >> 5) as usize, at.y as usize);
                for (strip, hits) in
                    [(strip, hits as u32), (strip.wrapping_add(1), (hits >> 32) as u32)]
                {
                    if hits != 0 {
                        let block = Block { strip, tier: row / ROWS };
                        self.seen_mut(agenda.index(block), direction.opposite())[row % ROWS] ^=
                            hits;
                        agenda.add(block);
                    }
                }
            }
            distance += 1;
        }
    }

    #[inline(always)]
    fn seen_mut(&mut self, block: usize, direction: Direction) -> &mut Rows {
        let place = &mut self.places[block][direction as usize];
        if *place == 0 {
            *place = add_place(&mut self.seen);
        }
        &mut self.seen[*place as usize][usize::from(self.is_odd)]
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
    /// The live cells that they are on, in the strip of column `x` and in the next.
    #[inline(always)]
    fn meet(self, cells: &Strips) -> u64 {
        let (strip, row) = ((self.x >> 5) as usize, self.y as usize);
        let (low, high) = (cells.word(strip, row), cells.word(strip.wrapping_add(1), row));
        u64::from(self.cells) << (self.x & 31) & (u64::from(low) | u64::from(high) << 32)
    }

    /// The most steps that any of them can take on the board.
    #[inline(always)]
    fn room(self, step: Point, board: &Strips) -> isize {
        let along = |step: i32, first: isize, last: isize, length: usize| match step {
            0 => isize::MAX,
            1 => length as isize - 1 - first,
            _ => last,
        };
        let first = self.x + self.cells.trailing_zeros() as isize;
        let last = self.x + 31 - self.cells.leading_zeros() as isize;
        along(step.x, first, last, board.width()).min(along(step.y, self.y, self.y, board.height()))
    }
}

fn facing(level: Level, sites: &Strips, block: Block, cells: &[u32]) -> Facing {
    #[inline(always)]
    fn kernel<S: Vectors>(simd: S, sites: &Strips, block: Block, cells: &[u32]) -> Facing {
        let mut stencil = Stencil::new(simd, sites, block.span());
        let mut facing = Facing { cells: [[0; ROWS]; 8], words: 0 };
        for row in (0..ROWS / S::U32::LEN).map(|vector| vector * S::U32::LEN) {
            for (direction, sites) in stencil.take().1.into_iter().enumerate() {
                let cells = simd.load::<S::U32>(&cells[row..]) & !sites;
                cells.store_slice(&mut facing.cells[direction][row..][..S::U32::LEN]);
                facing.words |=
                    u128::from(cells.simd_ne(0).to_bitmask()) << (direction * ROWS + row);
            }
        }
        facing
    }
    vectorise!(level, simd => kernel(simd, sites, block, cells))
}

/// The cells less than [`SKIP`] from a site.
#[cold]
fn spread(sites: &Strips) -> Strips {
    fn fill(cells: &mut Strips, word: impl Fn(usize, usize) -> u32) {
        for strip in 0..cells.len() {
            let rows = cells.rows_mut(cells.whole(strip)).iter_mut().enumerate();
            rows.for_each(|(row, cells)| *cells = word(strip, row));
        }
    }
    let (mut near, mut tall) = (sites.clone(), sites.blank());
    // Each pass doubles the reach and adds one.
    for by in (0..SKIP.ilog2()).map(|pass| 1 << pass) {
        fill(&mut tall, |strip, row| {
            near.word(strip, row.wrapping_sub(by))
                | near.word(strip, row)
                | near.word(strip, row + by)
        });
        fill(&mut near, |strip, row| {
            let (west, east) = (tall.word(strip.wrapping_sub(1), row), tall.word(strip + 1, row));
            let own = tall.word(strip, row);
            west >> (32 - by) | own << by | own | own >> by | east << (32 - by)
        });
    }
    near
}
