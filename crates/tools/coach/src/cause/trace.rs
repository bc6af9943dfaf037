//! What a rule does on one input, and what a program with that rule would print.

use itertools::iproduct;
use puzzle_core::{Answer, Ending, Options, Part, Puzzle};

use crate::compare::matcher::{PrintedRound, match_rounds, repeated_round};
use crate::transcript::series::{RoundValue, fingerprint};

/// The highest cap on the rounds that the search tries. Programs that have a cap usually use 100.
pub(super) const HIGHEST_CAP: usize = 110;
/// How many rounds even a slow program prints before its time runs out.
const FIRST_ROUNDS: usize = 6;

/// The most rounds that a program runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum RoundCap {
    None,
    /// It answers with this round's count, unless the run ends sooner.
    After(usize),
    /// It prints no answer if the run goes past this round.
    GivesUpAfter(usize),
}

/// How a program gets from its rounds to its answer. This is the same on every day.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MainLoop {
    pub(super) cap: RoundCap,
    /// What it adds to the answer.
    pub(super) offset: i8,
}

impl MainLoop {
    pub(super) const RIGHT: Self = Self { cap: RoundCap::None, offset: 0 };

    /// Lists the main loops with at most this many changes, in the order of their last rounds.
    pub(super) fn up_to(changes: usize) -> Vec<Self> {
        let caps = (0..=HIGHEST_CAP)
            .flat_map(|last| [RoundCap::After(last), RoundCap::GivesUpAfter(last)]);
        let all = iproduct!([RoundCap::None].into_iter().chain(caps), [0, -1, 1]);
        all.map(|(cap, offset)| Self { cap, offset })
            .filter(|main_loop| main_loop.changes() <= changes)
            .collect()
    }

    /// Counts the ways in which it differs from the right main loop.
    pub(super) fn changes(self) -> usize {
        usize::from(self.cap != RoundCap::None) + usize::from(self.offset != 0)
    }
}

/// The result of a run, in a form that is cheap to compare. An answer that is text is hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Prediction {
    Answer(i128),
    Nothing,
    NeverEnds,
}

impl From<&Answer> for Prediction {
    fn from(answer: &Answer) -> Self {
        match (answer, answer.to_string()) {
            (Answer::Missing { .. }, _) => Self::NeverEnds,
            (_, text) => Self::Answer(text.parse().unwrap_or_else(|_| fingerprint(&text).into())),
        }
    }
}

/// A printed round, with its count or the fingerprint of its layout.
pub(super) struct HashedRound {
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
pub(super) struct Trace {
    answer: Prediction,
    /// The count in each round from round 0.
    pub(super) counts: Vec<u64>,
    /// The fingerprint of each round's layout, if layouts were asked for.
    layouts: Vec<u64>,
    /// How the rule ends the run, if it does so within `counts`.
    ending: Option<Ending>,
}

impl Trace {
    /// Runs a part, and keeps the rounds through round `last`.
    pub(super) fn new(
        puzzle: &dyn Puzzle,
        part: Part,
        last: u64,
        with_layouts: bool,
    ) -> Option<Self> {
        let mut options = Options::default();
        let answer = Prediction::from(&puzzle.solve(part, &options).ok()?);
        let mut trace = Self { answer, counts: Vec::new(), layouts: Vec::new(), ending: None };
        options.rounds = Some(last);
        for frame in puzzle.frames(part, &options).into_iter().flatten() {
            trace.counts.push(frame.count());
            if with_layouts {
                trace.layouts.push(fingerprint(frame.states().unwrap_or_default()));
            }
            trace.ending = frame.ending();
        }
        Some(trace)
    }

    /// Returns what a program with this rule and this main loop prints as its answer.
    pub(super) fn predict(&self, MainLoop { cap, offset }: MainLoop) -> Prediction {
        let prediction = match cap {
            RoundCap::After(last) if last < self.counts.len() => {
                Prediction::Answer(self.counts[last].into())
            }
            RoundCap::GivesUpAfter(last) if last + 1 < self.counts.len() => Prediction::Nothing,
            _ => self.answer,
        };
        match prediction {
            Prediction::Answer(number) => Prediction::Answer(number.saturating_add(offset.into())),
            other => other,
        }
    }

    /// Whether the rule gives these rounds. All of their numbers may be off by one.
    pub(super) fn has_rounds(&self, rounds: &[HashedRound]) -> bool {
        let are_layouts = rounds.first().is_some_and(|first| first.is_layout);
        let values = if are_layouts { &self.layouts } else { &self.counts };
        let value_of = |round: u64| {
            let last = values.len().checked_sub(1)? as u64;
            let kept =
                if round <= last { round } else { repeated_round(round, last, self.ending?)? };
            Some(values[kept as usize])
        };
        [0, 1, -1].into_iter().any(|shift| {
            let shifted = rounds.iter().filter_map(|&HashedRound { printed, .. }| {
                Some(PrintedRound { round: printed.round.checked_add_signed(shift)?, ..printed })
            });
            let matched = match_rounds(shifted, value_of);
            matched.agreed > 0 && !matched.differs
        })
    }

    /// Returns a fingerprint of the counts and layouts of the [`FIRST_ROUNDS`].
    pub(super) fn first_rounds(&self) -> u64 {
        fingerprint([&self.counts, &self.layouts].map(|all| &all[..all.len().min(FIRST_ROUNDS)]))
    }
}
