//! Keeps a board in the layout that steps it faster.
//!
//! The dense layout steps every cell. The sparse one steps only the blocks near a change, but takes
//! several times as long for each cell. Which is faster changes as a board runs, so the choice is
//! *reviewed*. Reviews and switches take time too, so the number of rounds run must at least double
//! from one review to the next.
//!
//! ```text
//! Life on 1000×1000 cells   round 0     sparse, because the board is large
//!                           round 6     dense, because all of it changes
//!                           much later  sparse, once most of it is still or alternates
//! ```

use super::Setup;
use super::dense::{DenseBoard, Shape};
use super::sparse::SparseBoard;
use crate::{BitGrid, Point, Rule};

/// The fewest cell updates of a dense board before a review. A puzzle-sized run ends sooner.
const CELLS_BEFORE_REVIEW: usize = 1 << 23;
/// The rounds that a sparse board runs before a review. Many boards are busy only at first.
const ROUNDS_BEFORE_REVIEW: u64 = 6;
/// A dense board becomes sparse if less than this share of it is in blocks that change. The sparse
/// layout also steps the blocks beside those, so this is well below the share that makes it dense.
const QUIET_PERCENT: usize = 7;

/// The limits that decide when a board is made dense. They are stricter for a board with lines of
/// sight, which gains less from the dense layout.
struct DenseLimits {
    /// The most cells with which a board starts dense. Many larger ones would only have to switch.
    cells_at_start: usize,
    /// A sparse board becomes dense if it has to step more than this share of its cells.
    busy_percent: usize,
}

impl DenseLimits {
    fn of(in_sight: bool) -> Self {
        match in_sight {
            false => Self { cells_at_start: 1 << 18, busy_percent: 20 },
            true => Self { cells_at_start: 1 << 17, busy_percent: 90 },
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Dense(Box<DenseBoard>),
    Sparse(Box<SparseBoard>),
}

/// Evaluates `$work` with `$board` as whichever board `$layout` holds.
macro_rules! on_either {
    ($layout:expr, $board:ident => $work:expr) => {
        match $layout {
            Layout::Dense($board) => $work,
            Layout::Sparse($board) => $work,
        }
    };
}

impl Layout {
    pub(super) fn new(setup: &Setup) -> Self {
        let dense = Shape::new(setup.level, setup.sites.area(), setup.in_sight);
        if dense.cells() <= DenseLimits::of(setup.in_sight).cells_at_start {
            Self::Dense(Box::new(DenseBoard::new(setup)))
        } else {
            Self::Sparse(Box::new(SparseBoard::new(setup)))
        }
    }

    /// Returns the round of the next review. `round` is that of the last review, or 0 at the start.
    pub(super) fn next_review(&self, round: u64) -> u64 {
        let shortest_wait = match self {
            Self::Dense(dense) => CELLS_BEFORE_REVIEW.div_ceil(dense.shape.cells()) as u64,
            Self::Sparse(_) => ROUNDS_BEFORE_REVIEW,
        };
        // Waiting as many rounds as have run doubles their number.
        round + round.max(shortest_wait)
    }

    /// Runs a round, and returns whether it differs from the round two before it.
    pub(super) fn step<R: Rule>(&mut self, rule: R) -> bool {
        on_either!(self, board => board.step(rule))
    }

    /// Switches if the other layout would have been faster in the last round.
    pub(super) fn review(&mut self) {
        let other_is_faster = match &*self {
            Self::Dense(dense) => {
                dense.cells_near_changes() < dense.shape.cells() / 100 * QUIET_PERCENT
            }
            Self::Sparse(sparse) => {
                let dense = Shape::new(sparse.level, sparse.area, sparse.in_sight());
                let DenseLimits { busy_percent, .. } = DenseLimits::of(sparse.in_sight());
                sparse.cells_to_step() > dense.cells() / 100 * busy_percent
            }
        };
        if other_is_faster {
            self.switch();
        }
    }

    /// Moves the sites and the last two rounds into the other layout.
    pub(super) fn switch(&mut self) {
        let (level, in_sight) = match self {
            Self::Dense(dense) => (dense.shape.level, dense.in_sight()),
            Self::Sparse(sparse) => (sparse.level, sparse.in_sight()),
        };
        let sites = &on_either!(&self, board => board.sites());
        let setup = Setup {
            level,
            in_sight,
            sites,
            current: &self.cells(0),
            previous: Some(&self.cells(1)),
        };
        *self = match self {
            Self::Dense(_) => Self::Sparse(Box::new(SparseBoard::new(&setup))),
            Self::Sparse(_) => Self::Dense(Box::new(DenseBoard::new(&setup))),
        };
    }

    /// Whether the cell is alive, or `None` if it is not a site.
    pub(super) fn get(&self, at: Point) -> Option<bool> {
        on_either!(self, board => board.get(at))
    }

    /// Flips a site in the current round.
    pub(super) fn flip(&mut self, at: Point) {
        on_either!(self, board => board.flip(at))
    }

    /// The live cells, 0 or 1 rounds ago.
    pub(super) fn cells(&self, rounds_ago: usize) -> BitGrid {
        on_either!(self, board => board.cells(rounds_ago))
    }

    pub(super) fn count(&self) -> u64 {
        on_either!(self, board => board.count())
    }

    pub(super) fn is_still(&self) -> bool {
        on_either!(self, board => board.is_still())
    }
}
