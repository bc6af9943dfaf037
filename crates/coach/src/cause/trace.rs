//! What a rule does on one input, and what a program with that rule would print.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::iproduct;
use puzzle_core::{Answer, Ending, Options, Part, Puzzle};

use super::observation::Outcome;
use crate::RoundValue;

/// The last round after which a program is thought to stop. The usual cap is 100.
pub(super) const LAST_STOP: usize = 110;

/// When a program's loop over the rounds stops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stop {
    AtTheEnd,
    /// It answers with this round's count, unless the run ends sooner.
    After(usize),
    /// It prints no answer if the run goes past this round.
    GivesUpAfter(usize),
}

/// How a program gets from its rounds to its answer. This is the same on every day.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Finish {
    pub(super) stop: Stop,
    /// What it adds to the answer.
    pub(super) offset: i8,
}

impl Finish {
    pub(super) const RIGHT: Self = Self { stop: Stop::AtTheEnd, offset: 0 };

    /// All that are wrong in at most so many ways, in the order of their last rounds.
    pub(super) fn up_to(changes: usize) -> Vec<Self> {
        let stops = (0..=LAST_STOP).flat_map(|last| [Stop::After(last), Stop::GivesUpAfter(last)]);
        let all = iproduct!([Stop::AtTheEnd].into_iter().chain(stops), [0, -1, 1]);
        all.map(|(stop, offset)| Self { stop, offset })
            .filter(|it| it.changes() <= changes)
            .collect()
    }

    /// In how many ways it is wrong.
    pub(super) fn changes(self) -> usize {
        usize::from(self.stop != Stop::AtTheEnd) + usize::from(self.offset != 0)
    }
}

/// An [`Outcome`] in a form that is cheap to compare. An answer that is no number is hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Prediction {
    Answer(i128),
    Nothing,
    NeverEnds,
}

impl Prediction {
    pub(super) fn of(outcome: &Outcome) -> Option<Self> {
        Some(match outcome {
            Outcome::Answered(Answer::Missing { .. }) | Outcome::OutOfTime => Self::NeverEnds,
            Outcome::Answered(answer) => {
                let text = answer.to_string();
                Self::Answer(text.parse().unwrap_or_else(|_| hash(&text).into()))
            }
            Outcome::NoAnswer => Self::Nothing,
            Outcome::Crashed => return None,
        })
    }
}

/// A rule's answer and rounds on one input.
pub(super) struct Trace {
    answer: Prediction,
    /// The count in each round from round 0.
    pub(super) counts: Vec<u64>,
    /// The hash of each round's layout, if layouts were asked for.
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
        let answer = Prediction::of(&Outcome::Answered(puzzle.solve(part, &options).ok()?))?;
        let mut trace = Self { answer, counts: Vec::new(), layouts: Vec::new(), ending: None };
        options.rounds = Some(last);
        for frame in puzzle.frames(part, &options).into_iter().flatten() {
            trace.counts.push(frame.count());
            if with_layouts {
                trace.layouts.push(hash(&frame.states().unwrap_or_default()));
            }
            trace.ending = frame.ending();
        }
        Some(trace)
    }

    /// What a program with this rule prints as its answer.
    pub(super) fn predict(&self, Finish { stop, offset }: Finish) -> Prediction {
        let prediction = match stop {
            Stop::After(last) if last < self.counts.len() => {
                Prediction::Answer(self.counts[last].into())
            }
            Stop::GivesUpAfter(last) if last + 1 < self.counts.len() => Prediction::Nothing,
            _ => self.answer,
        };
        match prediction {
            Prediction::Answer(number) => Prediction::Answer(number.saturating_add(offset.into())),
            other => other,
        }
    }

    /// Whether these are the rule's rounds, when numbered as they are or one off.
    pub(super) fn has_rounds(&self, rounds: &[(u64, RoundValue)]) -> bool {
        let agrees = |round: u64, value: &RoundValue| {
            let (own, value) = match value {
                RoundValue::Count(count) => (&self.counts, *count),
                RoundValue::Layout(states) => (&self.layouts, hash(states)),
            };
            let stable = own.last().filter(|_| self.ending == Some(Ending::Settled));
            Some(*own.get(round as usize).or(stable)? == value)
        };
        [0, 1, -1].into_iter().any(|shift| {
            let mut compared = rounds
                .iter()
                .filter_map(|(round, value)| agrees(round.checked_add_signed(shift)?, value));
            compared.next() == Some(true) && compared.all(|is_equal| is_equal)
        })
    }

    /// The counts and layouts of the first rounds, which even a slow program gets to print.
    pub(super) fn first_rounds(&self) -> u64 {
        hash(&[&self.counts, &self.layouts].map(|values| &values[..values.len().min(6)]))
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
