//! A cellular automaton on a fixed set of sites. [`Board`] has an example.
//!
//! The cells are held in one of two layouts: `dense` steps all of them, and `sparse` only those
//! near a change. `layout.rs` chooses between the two as the board runs.

mod dense;
mod layout;
mod sparse;

use self::layout::Layout;
use crate::adders::{ADJACENT, IN_SIGHT};
use crate::{BitGrid, Grid, Level, Point, RaggedRow, Rule};

/// A fixed set of *sites*, which are the only cells that can be alive, and their last two rounds.
///
/// A board of any size is stepped whole while much of it changes. When little of a large board
/// does, only the parts near a change are stepped. A board always runs at the [`Level`] that was
/// current when it was made.
///
/// ```
/// use grid_core::{Board, Point, life_like};
///
/// let life = life_like!(Square, born: [3], survives: [2, 3]);
/// let mut board = Board::from_text("...\n##.\n...", '#')?;
/// board.set(Point::new(2, 1), true);
/// board.advance(life, 1_000_000_001);
/// assert_eq!(board.cells().to_string(), ".#.\n.#.\n.#.\n");
/// # Ok::<(), grid_core::RaggedRow>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    /// The number of rounds that have run.
    round: u64,
    /// The round after which the layout is chosen again.
    next_review: u64,
    /// Whether [`Board::set`] has changed a cell since the last round.
    edited: bool,
}

/// What a layout is made from.
struct Setup<'a> {
    level: Level,
    /// Whether a neighbour is the first site in each direction, and not simply the adjacent cell.
    in_sight: bool,
    sites: &'a BitGrid,
    current: &'a BitGrid,
    /// The round before, if there has been one.
    previous: Option<&'a BitGrid>,
}

impl Board {
    /// Makes a board of adjacent neighbours, with a site for every cell of `grid`. The cells that
    /// pass `is_alive` start alive.
    pub fn from_grid<T>(grid: &Grid<T>, is_alive: impl FnMut(&T) -> bool) -> Self {
        let start = BitGrid::from(&grid.map(is_alive));
        Self::adjacent(&BitGrid::full(start.area()), &start)
    }

    /// Like [`Board::from_grid`], for the text of a grid. Every character but `alive` is dead.
    pub fn from_text(text: &str, alive: char) -> Result<Self, RaggedRow> {
        Ok(Self::from_grid(&text.parse::<Grid<char>>()?, |&cell| cell == alive))
    }

    /// Makes a board whose neighbours are adjacent, with the cells of `start` alive.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas, or a live cell is not among `sites`.
    pub fn adjacent(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, ADJACENT)
    }

    /// Like [`Board::adjacent`], but the neighbours are the first site in each direction.
    ///
    /// ```
    /// use grid_core::{BitGrid, Board, life_like};
    ///
    /// let sites = BitGrid::from_bits(5, 1, 5, &[0b10001]);
    /// let start = BitGrid::from_bits(5, 1, 5, &[0b00001]);
    /// let mut board = Board::in_sight(&sites, &start);
    /// board.step(life_like!(Square, born: [1], survives: []));
    /// assert_eq!(board.cells().to_string(), "....#\n");
    /// ```
    ///
    /// # Panics
    ///
    /// If the grids cover different areas, or a live cell is not among `sites`.
    pub fn in_sight(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, IN_SIGHT)
    }

    fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        assert_eq!(sites.area(), start.area(), "the grids cover different areas");
        assert!(start.is_subset_of(sites), "a live cell is not among the sites");
        let level = Level::current();
        let layout = Layout::new(&Setup { level, in_sight, sites, current: start, previous: None });
        Self { round: 0, next_review: layout.next_review(0), edited: false, layout }
    }

    /// Runs a round. Returns `false` if the cells are now as they were two rounds ago, so that the
    /// board is still or alternates. The start stands in for the round before it. After
    /// [`Board::set`] has changed a cell, the next round returns `true`.
    ///
    /// The rule may change between rounds. A large board is fastest if the rule is the same as two
    /// rounds ago.
    #[inline]
    pub fn step<R: Rule>(&mut self, rule: R) -> bool {
        let differs = self.layout.step(rule);
        self.round += 1;
        if self.round == self.next_review {
            self.layout.review();
            self.next_review = self.layout.next_review(self.round);
        }
        std::mem::take(&mut self.edited) || differs
    }

    /// Runs `rounds` rounds. Once the board is still or alternates, the rest cost nothing.
    pub fn advance<R: Rule>(&mut self, rule: R, rounds: u64) {
        let mut left = rounds;
        while left > 0 {
            // A repeat in the first round is ignored, as the round before may have had another rule.
            let is_first = left == rounds;
            let repeats = !self.step(rule) && !is_first;
            left -= 1;
            if repeats {
                // Each further pair of rounds would leave the board as it is.
                left %= 2;
            }
        }
    }

    /// Makes a site alive or dead, for the next round to start from.
    ///
    /// # Panics
    ///
    /// If `at` is not a site.
    #[track_caller]
    pub fn set(&mut self, at: Point, alive: bool) {
        let Some(was_alive) = self.layout.get(at) else {
            panic!("({}, {}) is not a site of the board", at.x, at.y)
        };
        if was_alive != alive {
            self.layout.flip(at);
            self.edited = true;
        }
    }

    /// The live cells.
    pub fn cells(&self) -> BitGrid {
        self.layout.cells(0)
    }

    /// The cells that were alive a round ago.
    pub fn previous_cells(&self) -> BitGrid {
        self.layout.cells(1)
    }

    /// The number of live cells. Asking costs no more than a round.
    pub fn count(&self) -> u64 {
        self.layout.count()
    }

    /// Whether no cell has changed in the last round or been set since. A new board is still.
    pub fn is_still(&self) -> bool {
        !self.edited && self.layout.is_still()
    }

    #[cfg(test)]
    pub(crate) fn switch_layout(&mut self) {
        self.layout.switch();
    }

    #[cfg(test)]
    pub(crate) fn is_dense(&self) -> bool {
        matches!(self.layout, Layout::Dense(_))
    }
}
