//! The world of fixed sites.

use fearless_simd::dispatch;

use crate::adjacent::step_sites;
use crate::sight::Sight;
use crate::{BitGrid, Level, Rule};

/// A fixed set of sites, the only cells that can be alive, and their last two rounds.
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
    Adjacent { sites: BitGrid, current: BitGrid, previous: BitGrid },
    InSight(Sight),
}

impl Board {
    /// A board where neighbours are adjacent. The live cells `start` must be among `sites`.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas.
    pub fn adjacent(sites: &BitGrid, start: &BitGrid) -> Self {
        assert_eq!(sites.area(), start.area(), "the grids cover different areas");
        Self(Layout::Adjacent {
            sites: sites.clone(),
            current: start.clone(),
            previous: start.clone(),
        })
    }

    /// The same, but a site's neighbours are the first site in each direction, however far.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas.
    pub fn in_sight(sites: &BitGrid, start: &BitGrid) -> Self {
        assert_eq!(sites.area(), start.area(), "the grids cover different areas");
        Self(Layout::InSight(Sight::new(sites, start)))
    }

    /// Runs a round. Returns `false` if the cells are now as they were two rounds ago, so that the
    /// board is still or alternates. The start stands in for the round before it.
    pub fn step<R: Rule>(&mut self, rule: R) -> bool {
        match &mut self.0 {
            Layout::Adjacent { sites, current, previous } => {
                std::mem::swap(&mut current.words, &mut previous.words);
                dispatch!(Level::current().0, simd => step_sites(simd, rule, sites, previous, current))
            }
            Layout::InSight(sight) => sight.step(rule),
        }
    }

    /// The live cells.
    pub fn cells(&self) -> BitGrid {
        match &self.0 {
            Layout::Adjacent { current, .. } => current.clone(),
            Layout::InSight(sight) => sight.cells(),
        }
    }

    /// The cells that were alive a round ago.
    pub fn previous_cells(&self) -> BitGrid {
        match &self.0 {
            Layout::Adjacent { previous, .. } => previous.clone(),
            Layout::InSight(sight) => sight.previous_cells(),
        }
    }
}
