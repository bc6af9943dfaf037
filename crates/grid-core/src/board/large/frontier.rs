//! Rounds that cost only as much as they change, for boards too large to step whole.
//!
//! Each round is written over the one two before it, so a block of cells needs work only if
//! something that it sees differed from two rounds before. That skips regions that blink as well as
//! those that are still. Adjacent neighbours come from the same shifts as ever, and those in sight
//! from [`super::gaps`].

use fearless_simd::prelude::*;

use super::agenda::{Agenda, ROWS};
use super::gaps::{Far, Gaps};
use crate::stencil::load;
use crate::{BitGrid, Neighbours, Rule};

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    sites: BitGrid,
    gaps: Gaps,
    pub(crate) current: Layer,
    pub(crate) previous: Layer,
    agenda: Agenda,
}

/// One round's cells.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) cells: BitGrid,
    /// How many of them are alive.
    pub(crate) count: u64,
    far: Far,
}

impl Frontier {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let mut agenda = Agenda::new(sites.area());
        let blocks = agenda.due().to_vec();
        let mut current =
            Layer { cells: start.clone(), count: start.count(), far: vec![None; blocks.len()] };
        let mut gaps = Gaps::default();
        if in_sight {
            gaps = Gaps::new(simd, sites, &blocks);
            for block in blocks {
                gaps.tell(simd, sites, block, block.rows(start), &mut current.far, &mut agenda);
            }
        }
        Self { sites: sites.clone(), gaps, previous: current.clone(), current, agenda }
    }

    #[inline(always)]
    pub(crate) fn step<S: Simd, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        std::mem::swap(&mut self.current, &mut self.previous);
        let Self { sites, gaps, current, previous, agenda } = self;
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
                for (now, change) in cells.iter().zip(changes) {
                    current.count += u64::from(now.count_ones());
                    current.count -= u64::from((now ^ change).count_ones());
                }
                agenda.add_around(block, [changes[0], any, changes[ROWS - 1]]);
                gaps.tell(simd, sites, block, &changes, &mut current.far, agenda);
            }
        }
        changed
    }
}
