//! How well a rule fits all that a program has shown.

use itertools::Itertools;

use super::inputs::SMALL;
use super::observation::{Observation, Outcome};
use super::rules::{RuleId, Rules};
use super::trace::{Finish, Prediction};

/// A way in which the program may be wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    pub(super) rule: RuleId,
    pub(super) finish: Finish,
    /// Whether the program prints rounds, and all of them are the rule's.
    pub(super) has_the_rounds: bool,
}

/// The program's runs.
pub(super) struct Evidence {
    /// The runs in order: those that the search began with, smallest first, and then its own.
    pub(super) runs: Vec<Observation>,
    /// The indices of the runs whose time-out counts against a candidate that would have ended.
    pub(super) hangs: Vec<usize>,
}

impl Evidence {
    pub(super) fn answers(&self) -> impl Iterator<Item = Prediction> {
        let all = self.runs.iter().filter_map(|run| Prediction::of(&run.outcome));
        all.filter(|printed| matches!(printed, Prediction::Answer(_)))
    }

    /// Whether the runs show more than that the program crashes, is slow or prints nothing.
    pub(super) fn has_a_failure(&self, rules: &mut Rules) -> bool {
        let is_mute =
            self.answers().next().is_none() && self.runs.iter().all(|run| run.rounds.is_empty());
        !is_mute
            && self.runs.iter().any(|run| {
                let Some(right) = rules.trace(None, &run.input) else { return false };
                let has_wrong_rounds = !run.rounds.is_empty() && !right.has_rounds(&run.rounds);
                match Prediction::of(&run.outcome) {
                    Some(Prediction::NeverEnds) => has_wrong_rounds || run.input.len() <= SMALL,
                    Some(observed) => observed != right.predict(Finish::RIGHT),
                    None => has_wrong_rounds,
                }
            })
    }

    /// The candidates with this rule that give every answer, with the fewest changes to the finish.
    pub(super) fn fit(
        &self,
        rules: &mut Rules,
        rule: RuleId,
        finishes: &[Finish],
    ) -> Vec<Candidate> {
        // Of a program that prints only rounds, neither silence nor the finish can be judged.
        let has_answers = self.answers().next().is_some();
        let mut finishes = if has_answers { finishes } else { &[Finish::RIGHT] }.to_vec();
        let mut has_the_rounds = None;
        for (index, run) in self.runs.iter().enumerate() {
            let observed = Prediction::of(&run.outcome).filter(|&observed| {
                has_answers && (observed != Prediction::NeverEnds || self.hangs.contains(&index))
            });
            let compares_rounds = !run.rounds.is_empty() && has_the_rounds != Some(false);
            if observed.is_none() && !compares_rounds {
                continue;
            }
            let Some(trace) = rules.trace(rule, &run.input) else { continue };
            if compares_rounds {
                has_the_rounds = Some(trace.has_rounds(&run.rounds));
            }
            if let Some(observed) = observed {
                finishes.retain(|&finish| allows(trace.predict(finish), observed));
            }
            if finishes.is_empty() || !has_answers && has_the_rounds == Some(false) {
                return Vec::new();
            }
        }
        let has_the_rounds = has_the_rounds == Some(true);
        let simplest = finishes.into_iter().min_set_by_key(|finish| finish.changes());
        simplest.into_iter().map(|finish| Candidate { rule, finish, has_the_rounds }).collect()
    }

    /// How many runs, from the `first` on, showed something wrong just as the candidate does.
    pub(super) fn support(&self, rules: &mut Rules, candidate: Candidate, first: usize) -> usize {
        let supports = |run: &&Observation| {
            let observed = Prediction::of(&run.outcome).filter(|&it| it != Prediction::NeverEnds);
            let Some(right) = rules.trace(None, &run.input) else { return false };
            let has_wrong_answer = observed.is_some_and(|it| it != right.predict(Finish::RIGHT));
            let has_wrong_rounds = !run.rounds.is_empty() && !right.has_rounds(&run.rounds);
            let by_rounds = has_wrong_rounds && candidate.has_the_rounds;
            (has_wrong_answer || by_rounds)
                && rules.trace(candidate.rule, &run.input).is_some_and(|trace| {
                    by_rounds || Some(trace.predict(candidate.finish)) == observed
                })
        };
        self.runs[first..].iter().filter(supports).count()
    }

    /// Whether the candidate would never end on a small input on which the program ran out of
    /// time. On a large input, the program may just be slow.
    pub(super) fn explains_a_hang(&self, rules: &mut Rules, candidate: Candidate) -> bool {
        let stopped = self.runs.iter().filter(|run| run.outcome == Outcome::OutOfTime);
        let small = stopped.filter(|run| run.input.len() <= SMALL);
        let mut traces = small.filter_map(|run| rules.trace(candidate.rule, &run.input));
        traces.any(|trace| trace.predict(candidate.finish) == Prediction::NeverEnds)
    }
}

/// A program may notice that its run never ends, and then print nothing.
fn allows(predicted: Prediction, observed: Prediction) -> bool {
    predicted == observed || (predicted, observed) == (Prediction::NeverEnds, Prediction::Nothing)
}
