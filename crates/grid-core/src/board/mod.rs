//! A cellular automaton on a fixed set of sites, in the layout that suits its size.

mod dense;
mod sparse;

use self::dense::DenseBoard;
use self::sparse::SparseBoard;
use crate::{BitGrid, Rule};

/// A fixed set of *sites*, which are the only cells that can be alive, and their last two rounds.
///
/// A small board is stepped whole. A large one steps only the parts that are near a change.
///
/// ```
/// use grid_core::{BitGrid, Bits, Board, Neighbours, Rule};
///
/// #[derive(Clone, Copy)]
/// struct Spread;
///
/// impl Rule for Spread {
///     #[inline(always)]
///     fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
///         alive | around.any()
///     }
/// }
///
/// let sites = BitGrid::from_bits(5, 1, 5, &[0b10001]);
/// let start = BitGrid::from_bits(5, 1, 5, &[0b00001]);
/// let mut board = Board::in_sight(&sites, &start);
/// board.step(Spread);
/// assert_eq!(board.cells(), sites);
/// ```
#[derive(Clone, Debug)]
pub struct Board(Layout);

#[derive(Clone, Debug)]
enum Layout {
    Dense(DenseBoard),
    Sparse(Box<SparseBoard>),
}

impl Board {
    /// Makes a board whose neighbours are adjacent, with the cells of `start` alive. The board
    /// always runs at the [`Level`](crate::Level) that is current now.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas, or a live cell is not among `sites`.
    pub fn adjacent(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, false)
    }

    /// Like [`Board::adjacent`], but the neighbours are the first site in each direction.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas, or a live cell is not among `sites`.
    pub fn in_sight(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, true)
    }

    fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        assert_eq!(sites.area(), start.area(), "the grids cover different areas");
        assert!(start.is_subset_of(sites), "a live cell is not among the sites");
        Self(if DenseBoard::can_hold(sites) {
            Layout::Dense(DenseBoard::new(sites, start, in_sight))
        } else {
            Layout::Sparse(Box::new(SparseBoard::new(sites, start, in_sight)))
        })
    }

    /// Runs a round. Returns `false` if the cells are now as they were two rounds ago, so that the
    /// board is still or alternates. The start stands in for the round before it.
    ///
    /// The rule may change between rounds. A large board is fastest if it is the same as two rounds
    /// ago.
    #[inline]
    pub fn step<R: Rule>(&mut self, rule: R) -> bool {
        match &mut self.0 {
            Layout::Dense(dense) => dense.step(rule),
            Layout::Sparse(sparse) => sparse.step(rule),
        }
    }

    /// The live cells.
    pub fn cells(&self) -> BitGrid {
        self.cells_of(0)
    }

    /// The cells that were alive a round ago.
    pub fn previous_cells(&self) -> BitGrid {
        self.cells_of(1)
    }

    /// The number of live cells. A large board keeps it up to date, so asking costs nothing.
    pub fn count(&self) -> u64 {
        match &self.0 {
            Layout::Dense(dense) => dense.bands.count(),
            Layout::Sparse(sparse) => sparse.count(),
        }
    }

    /// Whether the last round changed nothing, or none has run.
    pub fn is_still(&self) -> bool {
        match &self.0 {
            Layout::Dense(dense) => dense.bands.is_still(),
            Layout::Sparse(sparse) => sparse.is_still(),
        }
    }

    fn cells_of(&self, rounds_ago: usize) -> BitGrid {
        match &self.0 {
            Layout::Dense(dense) => dense.bands.unpack(rounds_ago),
            Layout::Sparse(sparse) => sparse.cells(rounds_ago),
        }
    }
}
