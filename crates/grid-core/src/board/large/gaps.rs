//! Lines of sight on a large board. A site that changes tells those that see it across a gap.

use fearless_simd::prelude::*;

use super::agenda::{Agenda, Block, ROWS};
use crate::BitGrid;
use crate::stencil::{DIRECTIONS, OPPOSITES, load};

/// The cells that a ray covers in one step, where no site is near.
const LEAP: usize = 8;

/// Some cells of a block for each of [`DIRECTIONS`].
type PerDirection = [[u32; ROWS]; 8];

/// For each block, the sites that see a live site across a gap.
pub(crate) type Far = Vec<Option<Box<PerDirection>>>;

/// The gaps between a board's sites. The default has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// Whether any site of each block looks across one.
    in_block: Vec<bool>,
    /// The cells less than [`LEAP`] from a site, found when a ray first goes that far.
    near_sites: Option<BitGrid>,
}

impl Gaps {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, sites: &BitGrid, blocks: &[Block]) -> Self {
        let mut in_block = Vec::with_capacity(blocks.len());
        for &block in blocks {
            in_block.push(facing_gaps(simd, sites, block, block.rows(sites)).1 != 0);
        }
        Self { in_block, near_sites: None }
    }

    /// Passes a block's `changes` on to the sites that see them, and adds those to the agenda.
    #[inline(always)]
    pub(crate) fn tell<S: Simd>(
        &mut self,
        simd: S,
        sites: &BitGrid,
        block: Block,
        changes: &[u32],
        far: &mut Far,
        agenda: &mut Agenda,
    ) {
        if self.in_block.get(agenda.index(block)) != Some(&true) {
            return;
        }
        let (facing, mut words) = facing_gaps(simd, sites, block, changes);
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let (direction, row) = (word / ROWS % 8, word % ROWS);
            let from = (32 * block.0, ROWS * block.1 + row);
            self.cast(sites, from, facing[direction][row], direction, far, agenda);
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
        far: &mut Far,
        agenda: &mut Agenda,
    ) {
        let ((dx, dy), seen_from) = (DIRECTIONS[direction], OPPOSITES[direction]);
        let advance = |(x, y): (usize, usize), cells: isize| {
            (x.wrapping_add_signed(cells * dx), y.wrapping_add_signed(cells * dy))
        };
        // From here on, `x` counts from the empty strip in the west.
        let ((mut x, mut y), mut steps) = (advance((x + 32, y), 2), 2);
        let (columns, rows) = (32 * (agenda.strips + 1), sites.area().height());
        while rays != 0 && x < columns && y < rows {
            let (strip, shift) = (x / 32, x % 32);
            let met = |grid: &BitGrid| {
                let word = |strip: usize| u64::from(grid.words[strip * grid.stride + y + 1]);
                u64::from(rays) << shift & (word(strip) | word(strip + 1) << 32)
            };
            if steps >= LEAP && met(self.near_sites.get_or_insert_with(|| spread(sites))) == 0 {
                (x, y) = advance((x, y), LEAP as isize);
                continue;
            }
            let hits = met(sites);
            if hits != 0 {
                rays &= !(hits >> shift) as u32;
                for (strip, hits) in
                    [(strip.wrapping_sub(1), hits as u32), (strip, (hits >> 32) as u32)]
                {
                    if hits != 0 {
                        let block = Block(strip, y / ROWS);
                        far[agenda.index(block)].get_or_insert_default()[seen_from][y % ROWS] ^=
                            hits;
                        agenda.add(block);
                    }
                }
            }
            ((x, y), steps) = (advance((x, y), 1), steps + 1);
        }
    }
}

/// Those of a block's `cells` that face a gap in each direction, and a bit for each such word that
/// is not empty.
#[inline(always)]
fn facing_gaps<S: Simd>(
    simd: S,
    sites: &BitGrid,
    block: Block,
    cells: &[u32],
) -> (PerDirection, u128) {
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

/// The cells less than [`LEAP`] from a site, and perhaps some more by the edge.
#[cold]
fn spread(sites: &BitGrid) -> BitGrid {
    let (mut near, stride) = (sites.clone(), sites.stride);
    // Each pass doubles the reach and adds one.
    for by in (0..LEAP.ilog2()).map(|pass| 1 << pass) {
        let word = |words: &[u32], at: usize| words.get(at).copied().unwrap_or(0);
        let old = &near.words;
        let tall: Vec<u32> = (0..old.len())
            .map(|at| word(old, at.wrapping_sub(by)) | old[at] | word(old, at + by))
            .collect();
        for (at, (near, own)) in near.words.iter_mut().zip(&tall).enumerate() {
            let (west, east) = (word(&tall, at.wrapping_sub(stride)), word(&tall, at + stride));
            *near = west >> (32 - by) | own << by | own | own >> by | east << (32 - by);
        }
    }
    near
}
