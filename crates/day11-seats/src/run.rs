//! Runs a hall until it settles, or alternates between two layouts.
//!
//! No other ending is possible. So a run stops at the first *repeat*, which is a round with the layout
//! of two rounds before, and it needs no history and no cap on the rounds.
//!
//! ```text
//! round        0 1 2 3 4
//! settles      A B C C C      round 4 is the repeat, and the hall settled in round 2
//! alternates   A B C D C      round 4 is the repeat, and the last new layout is in round 3
//! ```
//!
//! The proof is the Goles-Olivos theorem on symmetric threshold networks. It applies because seeing is
//! mutual, and a seat is occupied next round exactly when `neighbours - (limit - 1) * itself <= 0`.
//! There `itself` is 1 if the seat is occupied, and `limit` is the number of neighbours that empties
//! it.

use grid_core::{BitGrid, Board};
use puzzle_core::{Ending, Options, Progress};

use crate::rules::Stepper;
use crate::{Hall, Rules};

/// The rounds between progress reports. A report in every round would slow a small hall.
const ROUNDS_PER_REPORT: u64 = 16;

/// A hall in one round of its run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The round's number. The start is round 0.
    pub number: u64,
    /// The layout.
    pub hall: Hall,
    /// Why no new layout follows, if none does.
    pub ending: Option<Ending>,
}

/// A layout that alternates for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "from round {round} on, {seats} seats flip every round; the first is at row {}, column {}",
    row + 1,
    column + 1
)]
#[non_exhaustive]
pub struct Oscillation {
    /// The first round whose layout comes back.
    pub round: u64,
    /// How many seats flip.
    pub seats: u64,
    /// The row of the first flipping seat in reading order, from 0. Messages count from 1.
    pub row: usize,
    /// The column of that seat, from 0.
    pub column: usize,
}

impl Hall {
    /// Returns the first round that the next one does not change.
    ///
    /// ```
    /// use day11_seats::{Hall, Rules};
    ///
    /// let hall: Hall = ".LL.\nLLLL\nLLLL\n.LL.".parse()?;
    /// assert_eq!(hall.settle(Rules::Adjacent).unwrap_err().seats, 12);
    /// assert_eq!(hall.settle(Rules::InSight)?.hall.occupied(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn settle(&self, rules: Rules) -> Result<Round, Oscillation> {
        let run = self.run(rules, &Options::default());
        match run.oscillation() {
            Some(oscillation) => Err(oscillation),
            None => Ok(run.into_round(self, None)),
        }
    }

    /// Returns the layout after any number of rounds. Rounds past the end of the run cost nothing.
    pub fn after(&self, rules: Rules, rounds: u64) -> Self {
        let mut options = Options::default();
        options.rounds = Some(rounds);
        self.run(rules, &options).into_round(self, options.rounds).hall
    }

    /// Returns every round from this layout on, up to the stable one or both alternating ones.
    pub fn rounds(&self, rules: Rules) -> impl Iterator<Item = Round> {
        let mut stepper = Some(Stepper::new(self, rules));
        std::iter::from_fn(move || {
            let running = stepper.as_mut()?;
            let (number, occupied) = (running.round, running.board.cells());
            let ending = running.step_for_ending();
            if ending.is_some() {
                stepper = None;
            }
            Some(Round { number, hall: self.with_occupied(occupied), ending })
        })
    }

    /// Steps the hall until a layout equals that of two rounds before, or until [`Options::rounds`].
    pub(crate) fn run(&self, rules: Rules, options: &Options) -> FinishedRun {
        let last = options.rounds.unwrap_or(u64::MAX);
        let (mut stepper, mut repeats) = (Stepper::new(self, rules), false);
        while !repeats && stepper.round < last {
            if stepper.round % ROUNDS_PER_REPORT == 0 {
                (options.progress)(self.progress_by(stepper.round, last));
            }
            repeats = !stepper.step();
        }
        let Stepper { board, round, .. } = stepper;
        FinishedRun { round, repeats, is_still: board.is_still(), board }
    }

    /// Estimates the progress at `round` of a run that stops by round `last`. A hall takes about as
    /// many rounds as its longer side has cells. If it takes more, the total stays a tenth ahead.
    pub(crate) fn progress_by(&self, round: u64, last: u64) -> Progress {
        let usual = self.width().max(self.height()) as u64;
        Progress { done: round, total: usual.max(round + round / 10).min(last) }
    }
}

/// The last two rounds of a run that has stopped.
pub(crate) struct FinishedRun {
    round: u64,
    /// Whether `round` has the layout of two rounds before.
    repeats: bool,
    /// Whether `round` has the layout of the round before.
    is_still: bool,
    board: Board,
}

impl FinishedRun {
    /// The seats that differ between the last two layouts, if any do.
    pub(crate) fn flipping(&self) -> Option<BitGrid> {
        let board = &self.board;
        (!self.is_still).then(|| board.previous_cells().symmetric_difference(&board.cells()))
    }

    /// How the hall alternates, or `None` if it settled or the run stopped before it repeated.
    pub(crate) fn oscillation(&self) -> Option<Oscillation> {
        if !self.repeats {
            return None;
        }
        let flipping = self.flipping()?;
        let first = flipping.cells().next()?;
        let (row, column) = (first.y as usize, first.x as usize);
        Some(Oscillation { round: self.round - 2, seats: flipping.count(), row, column })
    }

    /// The number of occupied seats in the round that was asked for, or else at the end.
    pub(crate) fn occupied(self, hall: &Hall, asked: Option<u64>) -> u64 {
        // Every later round of a still board has the same count, and counting is faster than copying.
        if self.is_still {
            self.board.count()
        } else {
            self.into_round(hall, asked).hall.occupied()
        }
    }

    /// Returns the round that was asked for, or else the last with a new layout.
    pub(crate) fn into_round(self, hall: &Hall, asked: Option<u64>) -> Round {
        // The repeat comes two rounds after a hall settles, and one round after the last new layout of
        // a hall that alternates.
        let (ending, last_new_round) = if self.is_still {
            (Ending::Settled, self.round.saturating_sub(2))
        } else {
            (Ending::Alternates, self.round - 1)
        };
        let number = asked.unwrap_or(last_new_round);
        // Once a run repeats, rounds of the same parity have the same layout.
        let has_current_layout = number % 2 == self.round % 2;
        let occupied =
            if has_current_layout { self.board.cells() } else { self.board.previous_cells() };
        Round { number, hall: hall.with_occupied(occupied), ending: self.repeats.then_some(ending) }
    }
}
