//! Rounds that cost only as much as they change, for boards too large to step whole.
//!
//! Each round is written over the one two before it, so a block of cells needs work only if
//! something that it sees differed from two rounds before. That skips regions that blink as well as
//! those that are still. Adjacent neighbours come from the same shifts as ever. A site that sees
//! across a gap is told of each change there by the site that changes.

use fearless_simd::prelude::*;

use crate::adjacent::{Column, DIRECTIONS, load, step_sites};
use crate::grid::{MAX_LANES, cells_in_word, strips};
use crate::{BitGrid, Bits, Neighbours, Point, Rule};

/// A block is this many rows of one strip.
const ROWS: usize = MAX_LANES;

/// For each of [`DIRECTIONS`], a block's sites that see a live site across a gap.
type Far = [[u32; ROWS]; 8];

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    sites: BitGrid,
    /// The sites next to a gap, if sight crosses gaps.
    exposed: BitGrid,
    pub(crate) current: Layer,
    pub(crate) previous: Layer,
    agenda: Agenda,
}

/// One round's cells.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) cells: BitGrid,
    far: Vec<Option<Box<Far>>>,
}

/// A block's strip and its place in the strip, counted from the board's corner.
#[derive(Clone, Copy, Debug)]
struct Block(usize, usize);

/// The blocks that the next round has to step.
#[derive(Clone, Debug)]
struct Agenda {
    strips: usize,
    blocks_per_strip: usize,
    due: Vec<Block>,
    /// The round in which each block was last added.
    added: Vec<u64>,
    round: u64,
}

impl Agenda {
    #[inline(always)]
    fn index(&self, block: Block) -> usize {
        block.0 * self.blocks_per_strip + block.1
    }

    #[inline(always)]
    fn add(&mut self, block: Block) {
        if block.0 < self.strips && block.1 < self.blocks_per_strip {
            let index = self.index(block);
            if std::mem::replace(&mut self.added[index], self.round) != self.round {
                self.due.push(block);
            }
        }
    }

    fn add_all(&mut self) {
        itertools::iproduct!(0..self.strips, 0..self.blocks_per_strip)
            .for_each(|(x, y)| self.add(Block(x, y)));
    }

    /// Adds the block, and those that its changed cells touch.
    #[inline(always)]
    fn add_around(&mut self, Block(x, y): Block, [top, any, bottom]: [u32; 3]) {
        for (y, changes) in [(y.wrapping_sub(1), top), (y, any), (y + 1, bottom)] {
            if changes != 0 {
                self.add(Block(x, y));
                if changes & 1 != 0 {
                    self.add(Block(x.wrapping_sub(1), y));
                }
                if changes >> 31 != 0 {
                    self.add(Block(x + 1, y));
                }
            }
        }
    }
}

impl Frontier {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let area = sites.area();
        let mut exposed = BitGrid::new(area);
        if in_sight {
            step_sites(simd, NextToGap, sites, sites, &mut exposed);
        }
        let (strips, blocks_per_strip) = (strips(area).len(), area.height().div_ceil(ROWS));
        let blocks = strips * blocks_per_strip;
        let mut agenda =
            Agenda { strips, blocks_per_strip, due: Vec::new(), added: vec![0; blocks], round: 1 };
        agenda.add_all();
        let mut current = Layer { cells: start.clone(), far: vec![None; blocks] };
        if in_sight {
            start
                .cells()
                .filter(|&at| exposed.get(at))
                .for_each(|at| current.tell(sites, at, &mut agenda));
        }
        Self { sites: sites.clone(), exposed, previous: current.clone(), current, agenda }
    }

    #[inline(always)]
    pub(crate) fn step<S: Simd, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        std::mem::swap(&mut self.current, &mut self.previous);
        let Self { sites, exposed, current, previous, agenda } = self;
        let (area, mut changed) = (sites.area(), false);
        let due = std::mem::take(&mut agenda.due);
        agenda.due.reserve(2 * due.len());
        agenda.round += 1;
        if agenda.round == 2 {
            // The other layer has not been stepped yet either.
            agenda.add_all();
        }
        for block in due {
            let corner = Point {
                x: (area.left & !31) + 32 * block.0 as i32,
                y: area.top + (ROWS * block.1) as i32,
            };
            let start = sites.index(corner.x >> 5, corner.y);
            let mut column = Column::new(&previous.cells, start - 1..start + ROWS + 1);
            let far = previous.far[agenda.index(block)].as_deref().unwrap_or(&[[0; ROWS]; 8]);
            let (allowed, cells) =
                (&sites.words[start..][..ROWS], &mut current.cells.words[start..][..ROWS]);
            let mut changes = [0; ROWS];
            for row in (0..ROWS / S::u32s::LEN).map(|vector| vector * S::u32s::LEN) {
                let (alive, mut around) = column.cells(simd);
                for (near, far) in around.iter_mut().zip(far) {
                    *near |= load(simd, far, row);
                }
                let around = Neighbours::new(R::LATTICE, around, S::u32s::splat(simd, 0));
                let next = rule.next(alive, around) & load(simd, allowed, row);
                (next ^ load(simd, cells, row)).store_slice(&mut changes[row..][..S::u32s::LEN]);
                next.store_slice(&mut cells[row..][..S::u32s::LEN]);
                column.descend::<S>();
            }
            let any = changes.iter().fold(0, |any, row| any | row);
            if any == 0 {
                continue;
            }
            changed = true;
            agenda.add_around(block, [changes[0], any, changes[ROWS - 1]]);
            let exposed = &exposed.words[start..][..ROWS];
            if changes
                .iter()
                .zip(exposed)
                .fold(0, |any, (changes, exposed)| any | changes & exposed)
                != 0
            {
                for (y, (changes, exposed)) in (corner.y..).zip(changes.iter().zip(exposed)) {
                    cells_in_word(changes & exposed, corner.x, y)
                        .for_each(|at| current.tell(sites, at, agenda));
                }
            }
        }
        changed
    }
}

impl Layer {
    /// Passes a change at `site` on to the sites that see it across a gap.
    fn tell(&mut self, sites: &BitGrid, site: Point, agenda: &mut Agenda) {
        let area = sites.area();
        // Count from the corner of the storage, whose empty margin makes one step outside safe.
        let (left, top) = ((area.left & !31) - 32, area.top - 1);
        let (words, stride) = (sites.words.as_slice(), sites.stride);
        let is_site = |x: i32, y: i32| {
            words[x as u32 as usize / 32 * stride + y as u32 as usize] >> (x & 31) & 1 == 1
        };
        let (x, y) = (site.x - left, site.y - top);
        // Whoever sees `site` in some direction is the opposite way from it.
        let mut gaps = DIRECTIONS
            .iter()
            .rfold(0u32, |gaps, (dx, dy)| gaps << 1 | u32::from(!is_site(x - dx, y - dy)));
        let room_across = [area.right - 1 - site.x, i32::MAX, site.x - area.left];
        let room_down = [area.bottom - 1 - site.y, i32::MAX, site.y - area.top];
        while gaps != 0 {
            let direction = gaps.trailing_zeros() as usize % 8;
            gaps &= gaps - 1;
            let (dx, dy) = DIRECTIONS[direction];
            let room = room_across[(dx + 1) as usize].min(room_down[(dy + 1) as usize]);
            let mut line = (2..room + 1).map(|steps| (x - steps * dx, y - steps * dy));
            if let Some((x, y)) = line.find(|&(x, y)| is_site(x, y)) {
                let row = y as usize - 1;
                let block = Block(x as usize / 32 - 1, row / ROWS);
                self.far[agenda.index(block)].get_or_insert_default()[direction][row % ROWS] ^=
                    1 << (x & 31);
                agenda.add(block);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct NextToGap;

impl Rule for NextToGap {
    #[inline(always)]
    fn next<B: Bits>(self, _: B, around: Neighbours<B>) -> B {
        !around.at_least(8)
    }
}
