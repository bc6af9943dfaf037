//! The faults that a program may have in its *main loop*, the code around its rule for one round: it
//! may stop too early, or print a count that is off by one. The search for a cause combines these
//! with its guesses at the rule.
//!
//! If a rule's counts are 0, 71, 20, 51, 30 and 37, the right main loop answers 37. One that stops
//! after round 3 answers 51, and one that also adds 1 answers 52.

use itertools::iproduct;
use puzzle_core::Answer;

use crate::trace::Trace;
use crate::transcript::series::fingerprint;

/// The highest [`RoundCap`] that the search tries. Few inputs run long enough to confirm a higher
/// cap.
pub(super) const HIGHEST_CAP: usize = 130;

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
    /// What it adds to the count before printing it: -1, 0 or 1.
    pub(super) offset: i8,
}

impl MainLoop {
    pub(super) const RIGHT: Self = Self { cap: RoundCap::None, offset: 0 };

    /// Lists the main loops with at most this many changes: those with no cap, and then by rising cap.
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

    /// What a program with this main loop prints as its answer, if its rule gives `trace`, which has
    /// the count of each round from round 0.
    pub(super) fn predict(self, trace: &Trace) -> Prediction {
        let counts = &trace.counts;
        let prediction = match self.cap {
            RoundCap::After(last) if last < counts.len() => Prediction::Answer(counts[last].into()),
            RoundCap::GivesUpAfter(last) if last + 1 < counts.len() => Prediction::Nothing,
            _ => Prediction::from(&trace.answer),
        };
        match prediction {
            Prediction::Answer(number) => {
                Prediction::Answer(number.saturating_add(self.offset.into()))
            }
            other => other,
        }
    }
}

/// The result of a run, predicted or observed, in a form that is cheap to compare. An answer that is
/// text is hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Prediction {
    Answer(i128),
    /// The program ends without printing an answer.
    Nothing,
    NeverEnds,
}

impl From<&Answer> for Prediction {
    fn from(answer: &Answer) -> Self {
        match answer {
            // A solver has no answer when its run never settles.
            Answer::Missing { .. } => Self::NeverEnds,
            Answer::Number(number) => Self::Answer(*number),
            text => {
                let text = text.to_string();
                Self::Answer(text.parse().unwrap_or_else(|_| fingerprint(&text).into()))
            }
        }
    }
}
