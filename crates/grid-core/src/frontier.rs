//! Rounds that cost only as much as they change, for boards too large to step whole.
//!
//! Each round is written over the one two before it, so a block of cells needs work only if
//! something that it sees differed from two rounds before. That skips regions that blink as well as
//! those that are still. Adjacent neighbours come from the same shifts as ever. A site that sees
//! across a gap is told of each change there by the site that changes.

use fearless_simd::prelude::*;

use crate::adjacent::{DIRECTIONS, OPPOSITES, load};
use crate::agenda::{Agenda, Block, ROWS};
use crate::{BitGrid, Neighbours, Rule};

/// Some cells of a block for each of [`DIRECTIONS`].
type PerDirection = [[u32; ROWS]; 8];

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    sites: BitGrid,
    /// Whether any site of each block looks across a gap.
    has_gaps: Vec<bool>,
    pub(crate) current: Layer,
    pub(crate) previous: Layer,
    agenda: Agenda,
}

/// One round's cells.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) cells: BitGrid,
    /// For each block, the sites that see a live site across a gap.
    far: Vec<Option<Box<PerDirection>>>,
}

impl Frontier {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let mut agenda = Agenda::new(sites.area());
        let blocks = agenda.due().to_vec();
        let mut current = Layer { cells: start.clone(), far: vec![None; blocks.len()] };
        let mut has_gaps = vec![false; blocks.len()];
        if in_sight {
            for (&block, has_gaps) in blocks.iter().zip(&mut has_gaps) {
                *has_gaps = gaps(simd, sites, block, block.rows(sites)).1 != 0;
                current.tell(simd, sites, block, block.rows(start), &mut agenda);
            }
        }
        Self { sites: sites.clone(), has_gaps, previous: current.clone(), current, agenda }
    }

    #[inline(always)]
    pub(crate) fn step<S: Simd, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        std::mem::swap(&mut self.current, &mut self.previous);
        let Self { sites, has_gaps, current, previous, agenda } = self;
        let mut changed = false;
        for block in agenda.start_round() {
            let mut column = block.column(&previous.cells);
            let far = previous.far[agenda.index(block)].as_deref().unwrap_or(&[[0; ROWS]; 8]);
            let (allowed, cells) =
                (block.rows(sites), &mut current.cells.words[block.start(sites)..][..ROWS]);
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
            if any != 0 {
                changed = true;
                agenda.add_around(block, [changes[0], any, changes[ROWS - 1]]);
                if has_gaps[agenda.index(block)] {
                    current.tell(simd, sites, block, &changes, agenda);
                }
            }
        }
        changed
    }
}

/// Those of a block's `cells` that face a gap in each direction, and a bit for each such word that
/// is not empty.
#[inline(always)]
fn gaps<S: Simd>(simd: S, sites: &BitGrid, block: Block, cells: &[u32]) -> (PerDirection, u128) {
    let (mut column, mut facing, mut words) = (block.column(sites), [[0; ROWS]; 8], 0);
    for row in (0..ROWS / S::u32s::LEN).map(|vector| vector * S::u32s::LEN) {
        for (direction, sites) in column.cells(simd).1.into_iter().enumerate() {
            let cells = load(simd, cells, row) & !sites;
            cells.store_slice(&mut facing[direction][row..][..S::u32s::LEN]);
            words |= u128::from(cells.simd_ne(0).to_bitmask()) << (direction * ROWS + row);
        }
        column.descend::<S>();
    }
    (facing, words)
}

impl Layer {
    /// Passes a block's `changes` on to the sites that see them across a gap.
    #[inline(always)]
    fn tell<S: Simd>(
        &mut self,
        simd: S,
        sites: &BitGrid,
        block: Block,
        changes: &[u32],
        agenda: &mut Agenda,
    ) {
        let (facing, mut words) = gaps(simd, sites, block, changes);
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let (direction, row) = (word / ROWS % 8, word % ROWS);
            self.cast(
                sites,
                (32 * block.0, ROWS * block.1 + row),
                facing[direction][row],
                direction,
                agenda,
            );
            words &= words - 1;
        }
    }

    /// Follows a word of `rays` from column `x` of row `y`, until each meets a site or the edge.
    #[inline(always)]
    fn cast(
        &mut self,
        sites: &BitGrid,
        (x, y): (usize, usize),
        mut rays: u32,
        direction: usize,
        agenda: &mut Agenda,
    ) {
        let ((dx, dy), seen_from) = (DIRECTIONS[direction], OPPOSITES[direction]);
        let advance =
            |(x, y): (usize, usize)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        // From here on, `x` counts from the empty strip in the west.
        let (mut x, mut y) = advance(advance((x + 32, y)));
        let (columns, rows) = (32 * (agenda.strips + 1), sites.area().height());
        while rays != 0 && x < columns && y < rows {
            let (strip, shift) = (x / 32, x % 32);
            let word = |strip: usize| u64::from(sites.words[strip * sites.stride + y + 1]);
            let hits = u64::from(rays) << shift & (word(strip) | word(strip + 1) << 32);
            if hits != 0 {
                rays &= !(hits >> shift) as u32;
                for (strip, hits) in
                    [(strip.wrapping_sub(1), hits as u32), (strip, (hits >> 32) as u32)]
                {
                    if hits != 0 {
                        let block = Block(strip, y / ROWS);
                        self.far[agenda.index(block)].get_or_insert_default()[seen_from]
                            [y % ROWS] ^= hits;
                        agenda.add(block);
                    }
                }
            }
            (x, y) = advance((x, y));
        }
    }
}
