//! The world of fixed sites.

mod large;
mod small;

use fearless_simd::{Simd, dispatch};

use self::large::frontier::Frontier;
use self::small::bands::MAX_ROWS;
use self::small::sight::Sight;
use crate::stencil::step_sites;
use crate::{BitGrid, Level, Rule};

/// The widest board that is stepped whole.
const MAX_COLUMNS: usize = 256;

/// A fixed set of sites, the only cells that can be alive, and their last two rounds.
///
/// A small board is stepped whole. A large one steps only the parts where something is happening.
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
pub struct Board {
    /// A layout can depend on the vector width, so a board keeps the level that it was made at.
    level: Level,
    layout: Layout,
}

#[derive(Clone, Debug)]
enum Layout {
    Adjacent { sites: BitGrid, current: BitGrid, previous: BitGrid },
    InSight(Sight),
    Large(Box<Frontier>),
}

impl Board {
    /// A board where neighbours are adjacent. The live cells `start` must be among `sites`.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas.
    pub fn adjacent(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, false)
    }

    /// The same, but a site's neighbours are the first site in each direction, however far.
    ///
    /// # Panics
    ///
    /// If the grids cover different areas.
    pub fn in_sight(sites: &BitGrid, start: &BitGrid) -> Self {
        Self::new(sites, start, true)
    }

    fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        assert_eq!(sites.area(), start.area(), "the grids cover different areas");
        let level = Level::current();
        Self {
            level,
            layout: dispatch!(level.0, simd => Layout::new(simd, sites, start, in_sight)),
        }
    }

    /// Runs a round. Returns `false` if the cells are now as they were two rounds ago, so that the
    /// board is still or alternates. The start stands in for the round before it.
    ///
    /// Odd and even rounds may have different rules, but each must keep to its own: a large board
    /// skips whatever repeats the round two before.
    pub fn step<R: Rule>(&mut self, rule: R) -> bool {
        // Each layout has a function of its own, so that its loops get all of the registers.
        match &mut self.layout {
            Layout::Adjacent { sites, current, previous } => {
                std::mem::swap(&mut current.words, &mut previous.words);
                dispatch!(self.level.0, simd => step_sites(simd, rule, sites, previous, current))
            }
            Layout::InSight(sight) => {
                dispatch!(self.level.0, simd => step_sight(simd, sight, rule))
            }
            Layout::Large(frontier) => dispatch!(self.level.0, simd => frontier.step(simd, rule)),
        }
    }

    /// The live cells.
    pub fn cells(&self) -> BitGrid {
        self.cells_of(false)
    }

    /// The cells that were alive a round ago.
    pub fn previous_cells(&self) -> BitGrid {
        self.cells_of(true)
    }

    /// The number of live cells. A large board keeps it up to date, so asking costs nothing.
    pub fn count(&self) -> u64 {
        match &self.layout {
            Layout::Adjacent { current, .. } => current.count(),
            Layout::InSight(sight) => {
                sight.current.iter().map(|word| u64::from(word.count_ones())).sum()
            }
            Layout::Large(frontier) => frontier.current.count,
        }
    }

    /// Whether the last round changed nothing, or none has run.
    pub fn is_still(&self) -> bool {
        match &self.layout {
            Layout::Adjacent { current, previous, .. } => current == previous,
            Layout::InSight(sight) => sight.current == sight.previous,
            Layout::Large(frontier) => {
                let (current, previous) = (&frontier.current, &frontier.previous);
                current.count == previous.count && current.cells == previous.cells
            }
        }
    }

    fn cells_of(&self, older: bool) -> BitGrid {
        match &self.layout {
            Layout::Adjacent { current, previous, .. } => {
                if older { previous } else { current }.clone()
            }
            Layout::InSight(sight) => {
                let words = if older { &sight.previous } else { &sight.current };
                dispatch!(self.level.0, _ => sight.bands.unpack(words))
            }
            Layout::Large(frontier) => {
                if older { &frontier.previous } else { &frontier.current }.cells.clone()
            }
        }
    }
}

impl Layout {
    #[inline(always)]
    fn new<S: Simd>(simd: S, sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        if sites.area().height() > MAX_ROWS || sites.area().width() > MAX_COLUMNS {
            Self::Large(Box::new(Frontier::new(simd, sites, start, in_sight)))
        } else if in_sight {
            Self::InSight(Sight::new::<S, S::u64s>(simd, sites, start))
        } else {
            Self::Adjacent { sites: sites.clone(), current: start.clone(), previous: start.clone() }
        }
    }
}

#[inline(always)]
fn step_sight<S: Simd, R: Rule>(simd: S, sight: &mut Sight, rule: R) -> bool {
    sight.step::<S, S::u64s, R>(simd, rule)
}
