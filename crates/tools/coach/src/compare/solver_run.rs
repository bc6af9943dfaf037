//! A solver's rounds, to compare a program's with. Each is computed only when it is asked for.
//!
//! A run may have thousands of rounds of millions of cells, and the comparison often ends at round 2.
//! So the solver's frames, one for each round, are taken one by one, and only their values are kept.
//!
//! Asking for round 3 of a new run computes rounds 0 to 3. Asking for round 2 after that computes none.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use puzzle_core::{Ending, Frames, Options, Part, Puzzle};

use super::matcher::repeated_round;
use crate::transcript::series::{Notation, fingerprint};

/// Every round up to this one is cached. To reach a later one, the rounds between are skipped.
pub(super) const KEPT_ROUNDS: u64 = 200;

/// The value of each round of one part: its count or, for layouts, its fingerprint.
pub(super) struct SolverRun<'a> {
    puzzle: &'a dyn Puzzle,
    pub(super) part: Part,
    options: Options<'a>,
    notation: Notation,
    cache: RefCell<Cache<'a>>,
    last: OnceCell<u64>,
}

#[derive(Default)]
struct Cache<'a> {
    /// The value of each round that has been computed.
    values: HashMap<u64, u64>,
    /// The frames that are still to come, and the round of the first of them.
    frames: Option<Frames<'a>>,
    next_round: u64,
    /// How the rules end the run, once its last frame has been seen.
    ending: Option<Ending>,
}

impl<'a> SolverRun<'a> {
    pub(super) fn new(
        puzzle: &'a dyn Puzzle,
        part: Part,
        options: Options<'a>,
        notation: Notation,
    ) -> Self {
        Self { puzzle, part, options, notation, cache: RefCell::default(), last: OnceCell::new() }
    }

    /// The last round that the solver computes, or 0 if it cannot tell. Any later round can only repeat
    /// an earlier one.
    pub(super) fn last(&self) -> u64 {
        *self.last.get_or_init(|| self.puzzle.last_round(self.part, &self.options).unwrap_or(0))
    }

    /// The value of the last round.
    pub(super) fn last_value(&self) -> Option<u64> {
        self.value(self.last())
    }

    /// Whether the run ends by settling or alternating, and not after a set number of rounds.
    pub(super) fn ends_by_repeating(&self) -> bool {
        self.value(self.last() + 1).is_some()
    }

    /// A round's value. Past the end there is one only if the run has settled or alternates.
    pub(super) fn value(&self, round: u64) -> Option<u64> {
        let is_known_to_be_past_the_end = self.last.get().is_some_and(|&last| round > last);
        if !is_known_to_be_past_the_end && let Some(value) = self.compute(round) {
            return Some(value);
        }
        // It is the last frame that tells how the run ends.
        self.compute(self.last())?;
        let ending = self.cache.borrow().ending?;
        self.compute(repeated_round(round, self.last(), ending)?)
    }

    /// The value of a round up to the last, from the cache or else from the solver.
    fn compute(&self, round: u64) -> Option<u64> {
        let cache = &mut *self.cache.borrow_mut();
        while !cache.values.contains_key(&round) {
            // Frames only go forward, so a round that was skipped needs a new start.
            if cache.frames.is_none() || cache.next_round > round {
                cache.frames = Some(self.puzzle.frames(self.part, &self.options).ok()?);
                cache.next_round = 0;
            }
            // When skipping ahead, keep the round before too, since a numbering that is off by one is
            // likely to ask for it.
            let first_wanted = if round > KEPT_ROUNDS { round - 1 } else { 0 };
            let current = cache.next_round.max(first_wanted);
            let skipped = current - cache.next_round;
            cache.next_round = current.saturating_add(1);
            let frame = cache.frames.as_mut()?.nth(skipped as usize)?;
            cache.ending = cache.ending.or(frame.ending());
            let value = match self.notation {
                Notation::Layouts => fingerprint(frame.states()?),
                _ => frame.count(),
            };
            cache.values.insert(current, value);
        }
        cache.values.get(&round).copied()
    }
}

/// The right solver's runs of both parts.
pub(super) struct TrueRuns<'a> {
    counts: [SolverRun<'a>; 2],
    layouts: [SolverRun<'a>; 2],
}

impl<'a> TrueRuns<'a> {
    pub(super) fn new(puzzle: &'a dyn Puzzle, options: Options<'a>) -> Self {
        let runs =
            |notation| Part::BOTH.map(|part| SolverRun::new(puzzle, part, options, notation));
        Self { counts: runs(Notation::Counts), layouts: runs(Notation::Layouts) }
    }

    /// The run to compare with rounds of `part` that are printed in this notation.
    pub(super) fn of(&self, part: Part, notation: Notation) -> &SolverRun<'a> {
        let runs = if notation == Notation::Layouts { &self.layouts } else { &self.counts };
        &runs[part.index()]
    }

    /// The count in a part's last round.
    pub(super) fn answer(&self, part: Part) -> Option<u64> {
        self.of(part, Notation::Counts).last_value()
    }
}
