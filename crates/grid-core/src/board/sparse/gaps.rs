//! Finds the distant neighbours on a sparse board with lines of sight, as in part 2 of day 11.
//!
//! A *site* is a cell that can be alive, such as a seat, and a *gap* is a run of other cells. The plain
//! loop would be:
//!
//! ```text
//! for each site and each direction:
//!     cell = site + direction
//!     while cell is on the board and is not a site:
//!         cell += direction
//!     the site sees a live neighbour if cell is alive
//! ```
//!
//! The board is stored in *blocks* of 24 by 16 cells, numbered down each vertical *strip* from west to
//! east (`blocks.rs`). A row's word has the block's own columns ([`OWN_BITS`]), and on each side
//! [`HALO`] columns of the next block. The loop is made faster in four ways:
//!
//! 1. Most gaps are short, so [`look_around`] sees across them with shifts and masks, a vector of rows
//!    at a time. It finds every neighbour up to [`HALO`] steps away.
//! 2. What a site sees across a longer gap is cached. Sight is mutual, so a site that changes casts
//!    a ray over each of its long gaps, and flips the cached bit of the site that the ray hits.
//! 3. A block with no short gap skips (1), and a site with no long gap skips (2).
//! 4. A ray crosses a block that has no site in one jump.
//!
//! ```text
//! L . . . L      a short gap is read again whenever the block is stepped
//! L . . . . L    a long gap is cached, and updated when either end changes
//! ```

use fearless_simd::prelude::*;

use super::blocks::{
    BlockCells, COLUMNS, HALO, Layer, OWN_BITS, Place, ROWS, Window, look_around, vector_rows,
};
use super::worklist::Worklist;
use crate::simd::{Vectors, vectorise};
use crate::{Direction, Level, Point};

/// The indices of [`Gaps::caches`]. A round writes the current cache, and reads the previous one.
const CURRENT: usize = 0;
const PREVIOUS: usize = 1;

/// Where the gaps of a board are, and what its sites see across the long ones.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    level: Level,
    /// Whether any site of each block sees another across a short gap.
    pub(super) has_short_gap: Vec<bool>,
    /// The sites that see no other within [`HALO`] steps in some direction. A site is dropped once all
    /// its rays are found to leave the board.
    beside_long_gap: Vec<BlockCells>,
    /// For each block and direction, an index into the caches. It is 0 until that entry is first
    /// written, and slot 0 stays empty, so that a board pays only for the long gaps that it has.
    slots: Vec<[u32; 8]>,
    /// The sites that see a live one across a long gap. One cache is for odd rounds and one for even.
    /// A round reuses the cache of two rounds ago, and flips a bit in it for each *change*: a cell that
    /// differs from two rounds ago.
    caches: [Vec<BlockCells>; 2],
}

impl Gaps {
    /// Finds the gaps and fills the caches. `rounds` are the live cells of the previous round and of
    /// the current one.
    pub(super) fn new(
        level: Level,
        sites: &Layer,
        rounds: [&Layer; 2],
        worklist: &mut Worklist,
    ) -> Self {
        let blocks = sites.blocks().len();
        let mut gaps = Self {
            level,
            has_short_gap: vec![false; blocks],
            beside_long_gap: vec![[0; ROWS]; blocks],
            slots: vec![[0; 8]; blocks],
            caches: [vec![[0; ROWS]], vec![[0; ROWS]]],
        };
        for block in 0..blocks {
            vectorise!(level, simd => gaps.classify(simd, sites, block));
        }
        // The caches start empty, so every live cell counts as a change.
        let mut fill_cache = |gaps: &mut Self, cells: &Layer| {
            for (block, alive) in cells.blocks().iter().enumerate() {
                gaps.update(sites, block, alive, worklist);
            }
        };
        let [previous, current] = rounds;
        fill_cache(&mut gaps, previous);
        gaps.start_round();
        if current == previous {
            gaps.caches[CURRENT] = gaps.caches[PREVIOUS].clone();
        } else {
            fill_cache(&mut gaps, current);
        }
        gaps
    }

    /// Records which kinds of gap the sites of a block are beside.
    #[inline(always)]
    fn classify<S: Vectors>(&mut self, simd: S, sites: &Layer, block: usize) {
        // Every site is taken to be alive, to find where sites are seen at all.
        let window = sites.window(block);
        for row in vector_rows(simd) {
            let adjacent = look_around::<S, 1>(simd, window, window, row);
            let in_reach = look_around::<S, HALO>(simd, window, window, row);
            let (mut short, mut long) = (simd.zero(), simd.zero());
            for direction in 0..8 {
                short |= in_reach[direction] & !adjacent[direction];
                long |= !in_reach[direction];
            }
            let own = simd.load_u32(&window[HALO + row..]) & OWN_BITS;
            self.has_short_gap[block] |= (own & short).simd_ne(0).any_true();
            // Skipping empty rows leaves most pages of this table untouched, which saves memory.
            if (own & long).simd_ne(0).any_true() {
                simd.store(own & long, &mut self.beside_long_gap[block][row..]);
            }
        }
    }

    pub(super) fn start_round(&mut self) {
        self.caches.swap(CURRENT, PREVIOUS);
    }

    /// For each of [`Direction::ALL`], returns the sites of a block that saw a live one across a
    /// long gap in the previous round. `None` means that none has ever seen one.
    #[inline(always)]
    pub(super) fn seen_across_long_gaps(&self, block: usize) -> Option<[&BlockCells; 8]> {
        if self.slots[block] == [0; 8] {
            return None;
        }
        let mut seen = [&[0; ROWS]; 8];
        for (seen, slot) in seen.iter_mut().zip(self.slots[block]) {
            *seen = &self.caches[PREVIOUS][slot as usize];
        }
        Some(seen)
    }

    /// Passes a block's `changes` to the sites that see them across a long gap, and adds the blocks
    /// of those sites to `worklist`, so that the next round steps them.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        sites: &Layer,
        block: usize,
        changes: &BlockCells,
        worklist: &mut Worklist,
    ) {
        let rows = changes.iter().zip(&self.beside_long_gap[block]);
        let changed_beside_long_gap = rows.fold(0, |any, (changed, beside)| any | changed & beside);
        if changed_beside_long_gap != 0 {
            self.cast_rays(sites, block, changes, worklist);
        }
    }

    /// Casts a ray from each of the `changes` over each long gap beside it, and flips the cached bit of
    /// the site that it hits. This does not depend on the rule, so it stays out of the kernel that is
    /// compiled for each rule.
    #[inline(never)]
    fn cast_rays(
        &mut self,
        sites: &Layer,
        block: usize,
        changes: &BlockCells,
        worklist: &mut Worklist,
    ) {
        vectorise!(self.level, simd => {
            let mut rays = [[0; ROWS]; 8];
            let mut rows_with_rays = find_rays(simd, sites.window(block), changes, &mut rays);
            // A site whose rays all leave the board need never cast them again. So the changed sites
            // are taken out of `casters`, and each is put back when one of its rays hits a site.
            let mut casters = self.beside_long_gap[block];
            casters.iter_mut().zip(changes).for_each(|(casters, changed)| *casters &= !changed);
            let left = block / sites.blocks_per_strip * COLUMNS;
            let top = block % sites.blocks_per_strip * ROWS;
            // Both loops take the lowest set bit of a mask, and clear it at the end of the pass.
            while rows_with_rays != 0 {
                // The index is `direction * ROWS + row`. The `% 8` only saves a bounds check.
                let index = rows_with_rays.trailing_zeros() as usize;
                let (direction, row) = (Direction::ALL[index / ROWS % 8], index % ROWS);
                let mut origins = rays[direction as usize][row];
                // If the first row that these rays look at is off the board, none can hit a site.
                let first_y = advance(top + row, Point::from(direction).y, HALO + 1);
                while origins != 0 && first_y < sites.height {
                    let bit = origins.trailing_zeros() as usize;
                    if let Some(hit) = first_site(sites, left + bit - HALO, top + row, direction) {
                        self.cache_entry(hit.block, direction.opposite())[hit.row] ^= hit.mask;
                        worklist.add(hit.block);
                        casters[row] |= 1 << bit;
                    }
                    origins &= origins - 1;
                }
                rows_with_rays &= rows_with_rays - 1;
            }
            self.beside_long_gap[block] = casters;
        });
    }

    /// Returns this round's cache for a block and a direction, and allocates it on first use.
    #[inline(always)]
    fn cache_entry(&mut self, block: usize, direction: Direction) -> &mut BlockCells {
        let slot = &mut self.slots[block][direction as usize];
        if *slot == 0 {
            *slot = add_slot(&mut self.caches);
        }
        &mut self.caches[CURRENT][*slot as usize]
    }
}

/// Adds an empty entry to both caches, and returns its index.
#[cold]
fn add_slot(caches: &mut [Vec<BlockCells>; 2]) -> u32 {
    let slot = caches[CURRENT].len();
    for cache in caches {
        if slot == cache.capacity() {
            // The caches can be most of a board's memory, so they grow by an eighth and do not double.
            cache.reserve_exact(slot / 8 + 64);
        }
        cache.push([0; ROWS]);
    }
    slot.try_into().expect("a board has fewer than 2³² cache entries")
}

/// Fills `rays` with those of a block's `cells` that see no site within [`HALO`] steps, for each
/// direction. Returns a mask with bit `direction * ROWS + row` set if that row of `rays` has any.
#[inline(always)]
fn find_rays<S: Vectors>(
    simd: S,
    sites: &Window,
    cells: &BlockCells,
    rays: &mut [BlockCells; 8],
) -> u128 {
    let mut rows_with_rays = 0;
    for row in vector_rows(simd) {
        let in_reach = look_around::<S, HALO>(simd, sites, sites, row);
        for direction in 0..8 {
            let open = simd.load_u32(&cells[row..]) & OWN_BITS & !in_reach[direction];
            simd.store(open, &mut rays[direction][row..]);
            rows_with_rays |= u128::from(open.simd_ne(0).to_bitmask()) << (direction * ROWS + row);
        }
    }
    rows_with_rays
}

/// Moves a coordinate. A negative result wraps round, so one comparison checks both edges.
#[inline(always)]
fn advance(at: usize, step: i32, steps: usize) -> usize {
    at.wrapping_add_signed(step as isize * steps as isize)
}

/// Finds the first site in `direction` that is more than [`HALO`] steps from `(x, y)`.
#[inline(always)]
fn first_site(sites: &Layer, mut x: usize, mut y: usize, direction: Direction) -> Option<Place> {
    let Point { x: dx, y: dy } = direction.into();
    let mut steps = HALO + 1;
    loop {
        (x, y) = (advance(x, dx, steps), advance(y, dy, steps));
        if x >= sites.width || y >= sites.height {
            return None;
        }
        let (block, mut column, mut row) =
            (x / COLUMNS * sites.blocks_per_strip + y / ROWS, x % COLUMNS, y % ROWS);
        let words = &sites.blocks()[block];
        if *words == [0; ROWS] {
            // The block has no site, so the ray jumps to the first cell beyond it. The array has the
            // steps that it takes to leave along one axis, for a `step` of -1, 0 and 1.
            let to_leave =
                |at, step: i32, side| [at + 1, usize::MAX, side - at][(step + 1) as usize];
            steps = to_leave(column, dx, COLUMNS).min(to_leave(row, dy, ROWS));
            continue;
        }
        // Otherwise the ray walks through the block, a cell at a time.
        steps = 0;
        while column < COLUMNS && row < ROWS {
            let mask = 1 << (HALO + column);
            if words[row] & mask != 0 {
                return Some(Place { block, row, mask });
            }
            (column, row, steps) = (advance(column, dx, 1), advance(row, dy, 1), steps + 1);
        }
    }
}
