//! A board that steps only the blocks near a change, so that a round costs as much as it changes.
//!
//! Each round is written over the round two before it. A block of cells therefore needs work only
//! if a cell that it sees differed from two rounds before, which skips the regions that alternate
//! as well as those that are still.
//!
//! ```text
//! for each block in the worklist:
//!     next = rule(cells that the stencil sees | cells seen across a long gap)
//!     if next differs from two rounds ago:
//!         add the blocks that see the change to the next round's worklist
//! ```
//!
//! A *block* is 24 by 16 cells, and the *stencil* reads the cells near each of them (`blocks.rs`).
//! A *site* is a cell that can be alive, and a *gap* is a run of other cells. With lines of sight, the
//! stencil sees across short gaps, and `gaps.rs` finds the neighbours across long ones.

mod blocks;
mod gaps;
mod worklist;

use fearless_simd::prelude::*;

pub(super) use self::blocks::{COLUMNS, ROWS};
use self::blocks::{HALO, Layer, OWN_BITS, Place, look_around, vector_rows};
use self::gaps::Gaps;
use self::worklist::Worklist;
use super::Setup;
use crate::adders::count_neighbours;
use crate::rule::TruthTable;
use crate::simd::{Vectors, vectorise};
use crate::{BitGrid, Level, Point, Rect, Rule};

#[derive(Clone, Debug)]
pub(super) struct SparseBoard {
    pub(super) level: Level,
    pub(super) area: Rect,
    sites: Layer,
    /// This is `None` if only adjacent sites are neighbours.
    gaps: Option<Gaps>,
    current: Generation,
    previous: Generation,
    worklist: Worklist,
    /// The blocks that the current round steps.
    active: Vec<usize>,
}

/// The cells of one round.
#[derive(Clone, Debug)]
struct Generation {
    cells: Layer,
    population: u64,
    /// The rule that produced the cells, or `None` if this layout has not stepped them.
    rule: Option<TruthTable>,
    /// The blocks in which `Board::set` changed a cell. They are not what the rule produced, so they
    /// must be stepped when this round is overwritten.
    edited: Vec<usize>,
}

impl Generation {
    fn new(cells: &BitGrid) -> Self {
        let (cells, population) = (Layer::from_strips(&cells.strips), cells.count());
        Self { cells, population, rule: None, edited: Vec::new() }
    }
}

impl SparseBoard {
    pub(super) fn new(setup: &Setup) -> Self {
        let (level, area) = (setup.level, setup.sites.area());
        let sites = Layer::from_strips(&setup.sites.strips);
        let current = Generation::new(setup.current);
        let previous = setup.previous.map_or_else(|| current.clone(), Generation::new);
        let mut worklist = Worklist::all(&sites);
        let rounds = [&previous.cells, &current.cells];
        let gaps = setup.in_sight.then(|| Gaps::new(level, &sites, rounds, &mut worklist));
        Self { level, area, sites, gaps, current, previous, worklist, active: Vec::new() }
    }

    /// Runs a round, and returns whether it differs from the round two before it.
    pub(super) fn step<R: Rule>(&mut self, rule: R) -> bool {
        self.start_round(TruthTable::of(rule, self.in_sight()));
        vectorise!(self.level, simd => self.step_blocks(simd, rule))
    }

    pub(super) fn in_sight(&self) -> bool {
        self.gaps.is_some()
    }

    /// The cells in the blocks that the next round has to step.
    pub(super) fn cells_to_step(&self) -> usize {
        self.worklist.len() * COLUMNS * ROWS
    }

    /// Whether the cell is alive, or `None` if it is not a site.
    pub(super) fn get(&self, at: Point) -> Option<bool> {
        let place = self.locate(at)?;
        self.sites.get(place).then(|| self.current.cells.get(place))
    }

    /// Flips a site between two rounds, and lists the blocks that see it for the next.
    pub(super) fn flip(&mut self, at: Point) {
        let place @ Place { block, row, mask } = self.locate(at).expect("a site is on the board");
        let Self { sites, gaps, current, worklist, .. } = self;
        let mut changes = [0; ROWS];
        changes[row] = mask;
        vectorise!(self.level, simd => current.cells.flip(simd, block, &changes));
        if current.cells.get(place) {
            current.population += 1;
        } else {
            current.population -= 1;
        }
        current.edited.push(block);
        worklist.add_near(block, &changes, HALO);
        if let Some(gaps) = gaps {
            gaps.update(sites, block, &changes, worklist);
        }
    }

    pub(super) fn sites(&self) -> BitGrid {
        self.unpack(&self.sites)
    }

    pub(super) fn cells(&self, rounds_ago: usize) -> BitGrid {
        self.unpack(&[&self.current, &self.previous][rounds_ago].cells)
    }

    pub(super) fn count(&self) -> u64 {
        self.current.population
    }

    pub(super) fn is_still(&self) -> bool {
        self.current.population == self.previous.population
            && self.current.cells == self.previous.cells
    }

    fn locate(&self, at: Point) -> Option<Place> {
        let (x, y) = self.area.stored_position(at)?;
        let block = x / COLUMNS * self.sites.blocks_per_strip + y / ROWS;
        Some(Place { block, row: y % ROWS, mask: 1 << (HALO + x % COLUMNS) })
    }

    fn unpack(&self, layer: &Layer) -> BitGrid {
        let mut grid = BitGrid::new(self.area);
        layer.write_to(&mut grid.strips);
        grid
    }

    /// Makes the older round the one to overwrite, and moves the blocks to step into `active`.
    fn start_round(&mut self, rule: TruthTable) {
        std::mem::swap(&mut self.current, &mut self.previous);
        if self.current.rule != Some(rule) {
            // Under another rule, a block can change although nothing that it sees has.
            self.current.rule = Some(rule);
            self.worklist = Worklist::all(&self.sites);
        }
        self.current.edited.drain(..).for_each(|block| self.worklist.add(block));
        self.worklist.take(&mut self.active);
        if let Some(gaps) = &mut self.gaps {
            gaps.start_round();
        }
    }

    /// Steps the `active` blocks, and returns whether any cell differs from two rounds ago.
    #[inline(always)]
    fn step_blocks<S: Vectors, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        let Self { sites, gaps, current, previous, worklist, active, .. } = self;
        let (in_sight, mut changed) = (gaps.is_some(), false);
        // This sums the change in population. A loss wraps round, and the final addition wraps back.
        let mut growth = S::U64::splat(simd.token(), 0);
        for &block in &*active {
            let (near_sites, alive) = (sites.window(block), previous.cells.window(block));
            let (has_short_gap, across_long_gaps) = match gaps {
                Some(gaps) => (gaps.has_short_gap[block], gaps.seen_across_long_gaps(block)),
                None => (false, None),
            };
            let (two_rounds_ago, mut changes) = (&current.cells.blocks()[block], [0; ROWS]);
            let (mut any_change, mut block_growth) = (simd.zero(), S::U64::splat(simd.token(), 0));
            // Find the cells of the block that differ from two rounds ago, a vector of rows at a time.
            for row in vector_rows(simd) {
                let mut seen = if has_short_gap {
                    look_around::<S, HALO>(simd, near_sites, alive, row)
                } else {
                    look_around::<S, 1>(simd, near_sites, alive, row)
                };
                if let Some(distant) = &across_long_gaps {
                    for (seen, distant) in seen.iter_mut().zip(distant) {
                        *seen |= simd.load_u32(&distant[row..]);
                    }
                }
                let around = count_neighbours(R::LATTICE, seen, in_sight);
                let next = rule.next(simd.load_u32(&alive[HALO + row..]), around);
                let old = simd.load_u32(&two_rounds_ago[row..]);
                // A window starts `HALO` rows above its block. Only the block's own sites may flip.
                let flips = (next ^ old) & simd.load_u32(&near_sites[HALO + row..]) & OWN_BITS;
                block_growth += simd.count_ones(flips & next) - simd.count_ones(flips & old);
                any_change |= flips;
                simd.store(flips, &mut changes[row..]);
            }
            // Write those changes, and list the blocks that see them for the next round.
            if any_change.simd_ne(0).any_true() {
                changed = true;
                current.cells.flip(simd, block, &changes);
                growth += block_growth;
                if has_short_gap {
                    worklist.add_near(block, &changes, HALO);
                } else {
                    worklist.add_near(block, &changes, 1);
                }
                if let Some(gaps) = gaps {
                    gaps.update(sites, block, &changes, worklist);
                }
            }
        }
        current.population = current.population.wrapping_add(growth.reduce_sum());
        changed
    }
}
