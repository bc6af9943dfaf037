//! Rounds that cost only as much as they change.
//!
//! Each round is written over the one two before it, so a block of cells needs work only if
//! something that it sees differed from two rounds before. That skips regions that blink as well as
//! those that are still.
//!
//! ```text
//! for each block that is due:
//!     next = rule(adjacent cells | cells seen across a gap)
//!     if next differs from two rounds ago: make the blocks that see the change due next round
//! ```

mod gaps;
mod worklist;

use fearless_simd::prelude::*;

use self::gaps::Gaps;
use self::worklist::{Agenda, Block, ROWS};
use crate::adders::add_around;
use crate::rule::Table;
use crate::simd::vectors::{Vectors, vectorise};
use crate::stencil;
use crate::strips::Strips;
use crate::{BitGrid, Level, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    level: Level,
    sites: Strips,
    /// `None` if neighbours are adjacent.
    gaps: Option<Gaps>,
    current: Layer,
    previous: Layer,
    agenda: Agenda,
    /// The blocks of the latest round.
    stepped: Vec<Block>,
}

/// One round.
#[derive(Clone, Debug)]
struct Layer {
    cells: BitGrid,
    /// How many of them are alive.
    count: u64,
    /// The rule that made it. The start has none.
    rule: Option<Table>,
}

impl Frontier {
    pub(crate) fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let (level, sites) = (Level::current(), sites.strips.clone());
        let mut agenda = Agenda::new(&sites);
        let gaps = in_sight.then(|| Gaps::new(level, &sites, &start.strips, &mut agenda));
        let current = Layer { cells: start.clone(), count: start.count(), rule: None };
        Self { level, sites, gaps, previous: current.clone(), current, agenda, stepped: Vec::new() }
    }

    /// Returns whether the round differs from the one that it is written over.
    pub(crate) fn step<R: Rule>(&mut self, rule: R) -> bool {
        self.start_round(Table::of(rule, self.gaps.is_some()));
        vectorise!(self.level, simd => self.step_blocks(simd, rule))
    }

    pub(crate) fn cells(&self, rounds_ago: usize) -> BitGrid {
        [&self.current, &self.previous][rounds_ago].cells.clone()
    }

    pub(crate) fn count(&self) -> u64 {
        self.current.count
    }

    pub(crate) fn is_still(&self) -> bool {
        self.current.count == self.previous.count && self.current.cells == self.previous.cells
    }

    fn start_round(&mut self, rule: Table) {
        std::mem::swap(&mut self.current, &mut self.previous);
        if self.current.rule != Some(rule) {
            // The same cells may now have another outcome.
            self.current.rule = Some(rule);
            self.agenda.add_all();
        }
        self.agenda.take(&mut self.stepped);
        if let Some(gaps) = &mut self.gaps {
            gaps.start_round();
        }
    }

    #[inline(always)]
    fn step_blocks<S: Vectors, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        let Self { sites, gaps, current, previous, agenda, stepped, .. } = self;
        let (in_sight, mut changed) = (gaps.is_some(), false);
        for &block in &*stepped {
            let near = previous.cells.strips.around(block.span());
            let far = match gaps {
                Some(gaps) => gaps.seen_from(agenda.index(block)),
                None => None,
            };
            let (allowed, cells) =
                (sites.rows(block.span()), current.cells.strips.rows_mut(block.span()));
            let mut changes = [0; ROWS];
            let [mut columns, mut growth] = [S::U32::splat(simd.token(), 0); 2];
            for vector in 0..ROWS / S::U32::LEN {
                let rows = vector * S::U32::LEN..(vector + 1) * S::U32::LEN;
                let (alive, mut around) = stencil::at_row(simd, near, rows.start);
                if let Some(far) = &far {
                    for (near, far) in around.iter_mut().zip(far) {
                        *near |= simd.load::<S::U32>(&far[rows.clone()]);
                    }
                }
                let next = rule.next(alive, add_around(R::LATTICE, around, in_sight))
                    & simd.load::<S::U32>(&allowed[rows.clone()]);
                let old: S::U32 = simd.load(&cells[rows.clone()]);
                growth += next.count_ones() - old.count_ones();
                columns |= next ^ old;
                (next ^ old).store_slice(&mut changes[rows.clone()]);
                next.store_slice(&mut cells[rows]);
            }
            if columns.simd_ne(0).any_true() {
                changed = true;
                current.count =
                    current.count.wrapping_add_signed(growth.reduce_sum().cast_signed().into());
                let columns = columns.as_slice().iter().fold(0, |columns, row| columns | row);
                agenda.add_touched(block, &changes, columns);
                if let Some(gaps) = gaps {
                    gaps.tell(sites, block, &changes, agenda);
                }
            }
        }
        changed
    }
}
