//! The floor of black and white tiles, the rule that changes it each day, and the limits on a run.

use grid_core::{Bits, Lattice, Neighbours, Plane, Point, Rule};
use puzzle_core::Progress;

/// The most days in one run. Time grows with the cube of the days.
pub const MAX_DAYS: u64 = LONGEST_RUN as u64;
/// [`MAX_DAYS`], in the type that [`Plane::fits`] takes.
const LONGEST_RUN: u16 = 50_000;

/// A run is refused if the floor could grow to more than this many bytes in it.
pub const MEMORY_BUDGET: u64 = 4 << 30;

/// The most days between reports of progress.
const DAYS_PER_REPORT: u64 = 128;

/// How long a floor that seems too large is run, to see how much of it dies out.
const TRIAL_DAYS: u16 = 8;

/// A tile, by its steps from the reference tile. North-east is one `q` and minus one `r`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Steps to the east.
    pub q: i32,
    /// Steps to the south-east.
    pub r: i32,
}

/// Which tiles of the endless floor are black.
///
/// ```
/// use day24_lobby::{Floor, Tile};
///
/// let floor: Floor = "nwwswee\nesew".parse()?;
/// assert!(floor.black_tiles().eq([Tile { q: 0, r: 0 }, Tile { q: 0, r: 1 }]));
/// # Ok::<(), day24_lobby::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Floor(pub(crate) Plane);

/// A run that is refused before it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// This many days are more than [`MAX_DAYS`].
    #[error("{0} days are over the limit of {MAX_DAYS}")]
    Days(u64),
    /// In this many days the floor could outgrow [`MEMORY_BUDGET`].
    #[error("in {0} days this floor could outgrow the memory budget of {gib} GiB", gib = MEMORY_BUDGET >> 30)]
    Memory(u64),
}

impl Floor {
    /// The number of black tiles.
    pub fn count(&self) -> u64 {
        self.0.count()
    }

    /// The black tiles, from north to south and then from west to east.
    pub fn black_tiles(&self) -> impl Iterator<Item = Tile> {
        self.0.cells().map(|Point { x, y }| Tile { q: x, r: y })
    }

    /// The floor some days later.
    pub fn after(&self, days: u64) -> Result<Self, LimitError> {
        self.run(days, &|_| {})
    }

    /// The floor on each day from this one, which is day 0, through day `last`.
    pub fn days(&self, last: u64) -> Result<impl Iterator<Item = Self> + use<>, LimitError> {
        let mut simulation = Simulation::new(self, last, &|_| {})?;
        Ok((0..=last).map(move |day| simulation.advance_to(day).clone()))
    }

    pub(crate) fn run(&self, days: u64, progress: &dyn Fn(Progress)) -> Result<Self, LimitError> {
        let mut simulation = Simulation::new(self, days, progress)?;
        simulation.advance_to(days);
        Ok(simulation.floor)
    }

    fn check_limits(&self, days: u64) -> Result<(), LimitError> {
        let Ok(run_days @ ..=LONGEST_RUN) = u16::try_from(days) else {
            return Err(LimitError::Days(days));
        };
        // Scattered tiles mostly die out at once, and should not count against the budget. So a floor
        // that seems too large is run for a few days, and what is left of it is checked again.
        let survivors_fit = || {
            let (mut plane, trial_days) = (self.0.clone(), run_days.min(TRIAL_DAYS));
            plane.advance(Flip, trial_days.into());
            plane.fits(run_days - trial_days, MEMORY_BUDGET)
        };
        if self.0.fits(run_days, MEMORY_BUDGET) || survivors_fit() {
            Ok(())
        } else {
            Err(LimitError::Memory(days))
        }
    }
}

/// A run in progress. [`Simulation::new`] checks that its `last` day is within the limits.
pub(crate) struct Simulation<'a> {
    floor: Floor,
    day: u64,
    last: u64,
    progress: &'a dyn Fn(Progress),
}

impl<'a> Simulation<'a> {
    pub(crate) fn new(
        start: &Floor,
        last: u64,
        progress: &'a dyn Fn(Progress),
    ) -> Result<Self, LimitError> {
        start.check_limits(last)?;
        Ok(Self { floor: start.clone(), day: 0, last, progress })
    }

    /// Runs on to `day`. One call for many days costs far less than a call for each.
    pub(crate) fn advance_to(&mut self, day: u64) -> &Floor {
        while self.day < day {
            // The area grows with the square of the days, and so the work with their cube.
            (self.progress)(Progress { done: self.day.pow(3), total: self.last.pow(3) });
            let days = DAYS_PER_REPORT.min(day - self.day);
            self.floor.0.advance(Flip, days);
            self.day += days;
        }
        &self.floor
    }
}

/// The puzzle's rule for a day.
#[derive(Clone, Copy)]
struct Flip;

impl Rule for Flip {
    const LATTICE: Lattice = Lattice::Hex;

    #[inline(always)]
    fn next<B: Bits>(self, black: B, around: Neighbours<B>) -> B {
        // One or two black neighbours keep a tile black, and only two turn it black.
        let white_with_odd_count = around.odd() & !black;
        around.between(1, 2) & !white_with_odd_count
    }
}
