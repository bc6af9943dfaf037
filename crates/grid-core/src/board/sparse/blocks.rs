//! The memory layout of a sparse board, and the *stencil* ([`look_around`]), which finds each cell's
//! neighbours up to [`HALO`] steps away. A *site* is a cell that can be alive, such as a seat, and a
//! cell's neighbour in a direction is the first site there.
//!
//! The board is cut into vertical strips with one word for each row, and the strips into *blocks*
//! of [`ROWS`] rows. Strips overlap: each word has a *halo*, which is a copy of the nearest columns
//! of the strips beside it. Moving a row sideways is then one shift, with no other word to load.
//!
//! ```text
//! bit     0 .. 4            4 .. 28           28 .. 32
//!      | west halo | the strip's own columns | east halo |
//! ```
//!
//! The strips lie end to end in memory, and each ends with at least [`HALO`] empty rows. Blocks are
//! numbered in that order, so the blocks above and below a block are 1 away from it, and those to its
//! west and east are [`Layer::blocks_per_strip`] away.

use fearless_simd::prelude::*;

use crate::simd::{MAX_LANES, Vectors};
use crate::strips::Strips;
use crate::{Direction, Point};

/// The width of a halo, and so the furthest that the stencil can look.
pub(super) const HALO: usize = 4;
/// The width of a block.
pub(in crate::board) const COLUMNS: usize = 32 - 2 * HALO;
/// The height of a block, which is a whole number of vectors on every instruction set.
pub(in crate::board) const ROWS: usize = MAX_LANES;
/// The bits of a word that are not in a halo.
pub(super) const OWN_BITS: u32 = ((1 << COLUMNS) - 1) << HALO;

/// A set of a block's cells, with a word for each row.
pub(super) type BlockCells = [u32; ROWS];
/// A block's words, with [`HALO`] more rows above and below.
pub(super) type Window = [u32; ROWS + 2 * HALO];

/// Where a cell is stored.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) block: usize,
    pub(super) row: usize,
    pub(super) mask: u32,
}

/// One bit for each cell of a board. A layer holds either the sites, or the live cells of one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layer {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) blocks_per_strip: usize,
    /// The blocks, with [`HALO`] empty words before the first and after the last.
    words: Vec<u32>,
}

impl Layer {
    /// Copies the cells of a bit grid. The grid has strips too, but they are 32 columns wide and do not
    /// overlap, so each strip of the layer is put together from one or two of the grid's.
    pub(super) fn from_strips(grid: &Strips) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let (strips, blocks_per_strip) = (width.div_ceil(COLUMNS), (height + HALO).div_ceil(ROWS));
        let mut words = vec![0; strips * blocks_per_strip * ROWS + 2 * HALO];
        for (strip, words) in words[HALO..].chunks_exact_mut(blocks_per_strip * ROWS).enumerate() {
            for (source, offset) in overlapping_strips(strip, grid) {
                overlay(words, grid.rows(grid.whole(source)), u32::MAX, offset);
            }
        }
        Self { width, height, blocks_per_strip, words }
    }

    /// Adds the layer's cells to `grid`, which is the same size.
    pub(super) fn write_to(&self, grid: &mut Strips) {
        for (strip, words) in
            self.words[HALO..].chunks_exact(self.blocks_per_strip * ROWS).enumerate()
        {
            for (target, offset) in overlapping_strips(strip, grid) {
                overlay(grid.rows_mut(grid.whole(target)), words, OWN_BITS, -offset);
            }
        }
    }

    pub(super) fn get(&self, Place { block, row, mask }: Place) -> bool {
        self.blocks()[block][row] & mask != 0
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[BlockCells] {
        self.words[HALO..].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn window(&self, block: usize) -> &Window {
        self.words[block * ROWS..].first_chunk().expect("the block is on the board")
    }

    /// Flips the cells in `changes`, both in the block and in the halos of the blocks beside it.
    #[inline(always)]
    pub(super) fn flip<S: Vectors>(&mut self, simd: S, block: usize, changes: &BlockCells) {
        let blocks = self.words[HALO..].as_chunks_mut::<ROWS>().0;
        let (west, east) =
            (block.wrapping_sub(self.blocks_per_strip), block + self.blocks_per_strip);
        // The column at bit `b` here is bit `b + COLUMNS` in the west block, and bit `b - COLUMNS` in
        // the east block. Those shifts drop all but the bits that land in a halo.
        let width = COLUMNS as u32;
        for (target, raise, lower) in [(west, width, 0), (block, 0, 0), (east, 0, width)] {
            // At the west or east edge of the board, there is no block on that side.
            let Some(words) = blocks.get_mut(target) else { continue };
            for row in vector_rows(simd) {
                let flips = simd.load_u32(&changes[row..]) << raise >> lower;
                simd.store(simd.load_u32(&words[row..]) ^ flips, &mut words[row..]);
            }
        }
    }
}

/// Returns the strips of `grid` that share columns with a layer's `strip` or its halos. Each comes with
/// the offset of its first column from bit 0 of `strip`, which is negative if it starts further west.
fn overlapping_strips(strip: usize, grid: &Strips) -> impl Iterator<Item = (usize, isize)> + use<> {
    let first_column = (strip * COLUMNS) as isize - HALO as isize;
    let last_column = first_column + 31;
    let grid_strips =
        first_column.max(0) as usize / 32..grid.len().min(last_column as usize / 32 + 1);
    grid_strips.map(move |grid_strip| (grid_strip, 32 * grid_strip as isize - first_column))
}

/// ORs each word of `from & mask`, shifted `offset` columns to the east, into `to`.
fn overlay(to: &mut [u32], from: &[u32], mask: u32, offset: isize) {
    let (east, west) = (offset.max(0), (-offset).max(0));
    to.iter_mut().zip(from).for_each(|(to, from)| *to |= (from & mask) << east >> west);
}

/// Returns the first row of each vector in a block.
#[inline(always)]
pub(super) fn vector_rows<S: Vectors>(_: S) -> impl Iterator<Item = usize> {
    (0..ROWS / S::U32::LEN).map(|vector| vector * S::U32::LEN)
}

/// For each of [`Direction::ALL`], returns the cells that see a live site within `REACH` steps.
/// The cells are the vector at `row` of a block, and only their [`OWN_BITS`] are valid.
#[inline(always)]
pub(super) fn look_around<S: Vectors, const REACH: usize>(
    simd: S,
    sites: &Window,
    alive: &Window,
    row: usize,
) -> [S::U32; 8] {
    let mut seen = [simd.zero(); 8];
    // Each line of sight is followed from its far end towards the cell. At a site, `seen` takes the
    // site's state, and elsewhere it keeps its value. `row` makes the vertical move, and the shift
    // makes the horizontal one.
    for distance in (1..REACH as isize + 1).rev() {
        for (seen, direction) in seen.iter_mut().zip(Direction::ALL) {
            let Point { x, y } = direction.into();
            let row = (HALO + row).wrapping_add_signed(y as isize * distance);
            let shown = simd.load_u32(&alive[row..]) | *seen & !simd.load_u32(&sites[row..]);
            *seen = match x {
                0 => shown,
                1 => shown >> 1,
                _ => shown << 1,
            };
        }
    }
    seen
}
