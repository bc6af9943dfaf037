//! What the puzzle's rule, or a mistaken variant of it, gives on one input: its answer, and each
//! round's *count* of live cells.
//!
//! The search for a cause asks a [`Trace`] which round or rule gives a program's numbers.
//! If its counts are 0, 71, 20, 51, 30 and 37, then an answer of 51 is the count of round 3,
//! and a program that prints 71, 20 and 51 follows this rule so far.
//!
//! A program may print each round's *layout*, its whole grid, instead. Layouts are kept and compared as
//! hashes, called fingerprints.

use puzzle_core::{Answer, Ending, Error, Options, Part, Puzzle};

use crate::compare::matcher::{PrintedRound, match_rounds, repeated_round};
use crate::transcript::series::{RoundValue, fingerprint};

/// How many rounds [`Trace::first_rounds`] covers. Even a slow program prints this many in time.
const FIRST_ROUNDS: usize = 6;

/// A printed round, with its count or the fingerprint of its layout.
pub(crate) struct HashedRound {
    printed: PrintedRound,
    is_layout: bool,
}

impl From<&(u64, RoundValue)> for HashedRound {
    fn from((round, value): &(u64, RoundValue)) -> Self {
        let printed = PrintedRound { round: *round, value: value.as_number() };
        Self { printed, is_layout: matches!(value, RoundValue::Layout(_)) }
    }
}

/// A rule's answer and rounds on one input.
pub(crate) struct Trace {
    pub(crate) answer: Answer,
    /// The count in each round from round 0.
    pub(crate) counts: Vec<u64>,
    /// The fingerprint of each round's layout, if layouts were asked for.
    layouts: Vec<u64>,
    /// Whether the cells have settled or begun to alternate by the last round that was kept.
    ending: Option<Ending>,
}

impl Trace {
    /// Solves a part, and keeps the rounds through round `last`. A day without rounds has none.
    pub(crate) fn new(
        puzzle: &dyn Puzzle,
        part: Part,
        mut options: Options,
        last: u64,
        with_layouts: bool,
    ) -> Result<Self, Error> {
        let answer = puzzle.solve(part, &options)?;
        let mut trace = Self { answer, counts: Vec::new(), layouts: Vec::new(), ending: None };
        options.rounds = Some(last);
        for frame in puzzle.frames(part, &options).into_iter().flatten() {
            trace.counts.push(frame.count());
            if with_layouts {
                trace.layouts.push(fingerprint(frame.states().unwrap_or_default()));
            }
            trace.ending = frame.ending();
        }
        Ok(trace)
    }

    /// Whether the rule gives these printed rounds: one agrees at least, and none differs. The program
    /// may number them all one too high or too low.
    pub(crate) fn has_rounds(&self, rounds: &[HashedRound]) -> bool {
        let are_layouts = rounds.first().is_some_and(|first| first.is_layout);
        let values = if are_layouts { &self.layouts } else { &self.counts };
        [0, 1, -1].into_iter().any(|shift| {
            let shifted = rounds.iter().filter_map(|&HashedRound { printed, .. }| {
                Some(PrintedRound { round: printed.round.checked_add_signed(shift)?, ..printed })
            });
            let matched = match_rounds(shifted, |round| self.value_in_round(values, round));
            matched.agreed > 0 && !matched.differs
        })
    }

    /// A round's entry in `values`, which are the counts or the layouts. A round past the last is known
    /// only if the cells have settled or alternate, since it then repeats an earlier one.
    fn value_in_round(&self, values: &[u64], round: u64) -> Option<u64> {
        let last = values.len().checked_sub(1)? as u64;
        let kept = if round <= last { round } else { repeated_round(round, last, self.ending?)? };
        Some(values[kept as usize])
    }

    /// Returns a fingerprint of the counts and layouts of the [`FIRST_ROUNDS`]. If two rules differ in
    /// it, the first rounds that a program prints can tell them apart.
    pub(crate) fn first_rounds(&self) -> u64 {
        fingerprint([&self.counts, &self.layouts].map(|all| &all[..all.len().min(FIRST_ROUNDS)]))
    }
}
