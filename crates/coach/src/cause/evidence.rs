//! What the runs of a program have shown, and how well a candidate fits them.

use itertools::Itertools;
use puzzle_core::Answer;

use super::inputs::MAX_SMALL_BYTES;
use super::rules::{RuleId, RuleTable};
use super::trace::{Finish, HashedRound, Prediction};
use crate::RoundValue;

/// One run of a program, as far as it concerns one part.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The input, with `\n` at the end of each line.
    pub input: String,
    /// How the run ended.
    pub outcome: Outcome,
    /// The rounds that it printed. They may be misnumbered by one, or count something else.
    pub rounds: Vec<(u64, RoundValue)>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It printed this answer.
    Answered(Answer),
    /// It ended normally and printed no answer.
    NoAnswer,
    /// It was stopped at the time limit.
    OutOfTime,
    /// It crashed, which shows nothing about its rule.
    Crashed,
}

/// A way in which the program may be wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    pub(super) rule: RuleId,
    pub(super) finish: Finish,
    /// Whether the program prints rounds, and the rule gives all of them.
    pub(super) matches_rounds: bool,
}

/// An [`Observation`] in a form that is cheap to compare with thousands of candidates.
pub(super) struct CheckedRun {
    input: String,
    /// What the program printed as its answer, or `None` if it crashed.
    result: Option<Prediction>,
    rounds: Vec<HashedRound>,
    pub(super) timed_out: bool,
    /// Whether the time-out counts against a candidate that would have ended.
    pub(super) is_hang: bool,
    /// Whether the program ended without the right answer.
    has_wrong_answer: bool,
    has_wrong_rounds: bool,
}

impl CheckedRun {
    /// Compares an observation with the right rule.
    pub(super) fn new(rules: &mut RuleTable, observation: Observation) -> Self {
        let Observation { input, outcome, rounds } = observation;
        let result = match &outcome {
            Outcome::Answered(answer) => Some(answer.into()),
            Outcome::NoAnswer => Some(Prediction::Nothing),
            Outcome::OutOfTime => Some(Prediction::NeverEnds),
            Outcome::Crashed => None,
        };
        let rounds = rounds.iter().map(HashedRound::from).collect_vec();
        let (mut has_wrong_answer, mut has_wrong_rounds) = (false, false);
        if let Some(right) = rules.trace(None, &input) {
            let not_wrong = [Prediction::NeverEnds, right.predict(Finish::RIGHT)];
            has_wrong_answer = result.is_some_and(|result| !not_wrong.contains(&result));
            has_wrong_rounds = !rounds.is_empty() && !right.has_rounds(&rounds);
        }
        let (timed_out, is_hang) = (outcome == Outcome::OutOfTime, false);
        Self { input, result, rounds, timed_out, is_hang, has_wrong_answer, has_wrong_rounds }
    }
}

/// All the runs of the program.
pub(super) struct Evidence {
    /// The runs that the search began with come first, from the smallest, and its own runs follow.
    pub(super) runs: Vec<CheckedRun>,
}

impl Evidence {
    pub(super) fn answers(&self) -> impl Iterator<Item = Prediction> {
        let results = self.runs.iter().filter_map(|run| run.result);
        results.filter(|result| matches!(result, Prediction::Answer(_)))
    }

    /// Whether the runs show more than that the program crashes, is slow or prints no answers.
    pub(super) fn has_a_failure(&self) -> bool {
        let has_answers = self.answers().next().is_some();
        let has_output = has_answers || self.runs.iter().any(|run| !run.rounds.is_empty());
        self.runs.iter().any(|run| match run.result {
            Some(Prediction::NeverEnds) if run.input.len() <= MAX_SMALL_BYTES => has_output,
            Some(Prediction::Answer(_) | Prediction::Nothing) if has_answers => {
                run.has_wrong_answer
            }
            _ => run.has_wrong_rounds,
        })
    }

    /// Returns the candidates with this rule that give every answer seen, keeping only those of
    /// `finishes` that have the fewest changes.
    pub(super) fn fit(
        &self,
        rules: &mut RuleTable,
        rule: RuleId,
        finishes: &[Finish],
    ) -> Vec<Candidate> {
        // A program that never prints an answer can be judged only by its rounds.
        let has_answers = self.answers().next().is_some();
        let mut finishes = if has_answers { finishes } else { &[Finish::RIGHT] }.to_vec();
        let mut matches_rounds = None;
        for run in &self.runs {
            let observed = run
                .result
                .filter(|&result| has_answers && (result != Prediction::NeverEnds || run.is_hang));
            let compares_rounds = !run.rounds.is_empty() && matches_rounds != Some(false);
            if observed.is_none() && !compares_rounds {
                continue;
            }
            let Some(trace) = rules.trace(rule, &run.input) else { continue };
            if compares_rounds {
                matches_rounds = Some(trace.has_rounds(&run.rounds));
            }
            if let Some(observed) = observed {
                finishes.retain(|&finish| allows(trace.predict(finish), observed));
            }
            if finishes.is_empty() || !has_answers && matches_rounds == Some(false) {
                return Vec::new();
            }
        }
        let matches_rounds = matches_rounds == Some(true);
        let simplest = finishes.into_iter().min_set_by_key(|finish| finish.changes());
        simplest.into_iter().map(|finish| Candidate { rule, finish, matches_rounds }).collect()
    }

    /// Counts the runs, from index `first` on, that went wrong exactly as the candidate predicts.
    pub(super) fn support(
        &self,
        rules: &mut RuleTable,
        candidate: Candidate,
        first: usize,
    ) -> usize {
        let supports = |run: &&CheckedRun| {
            let by_rounds = run.has_wrong_rounds && candidate.matches_rounds;
            (run.has_wrong_answer || by_rounds)
                && rules.trace(candidate.rule, &run.input).is_some_and(|trace| {
                    by_rounds || Some(trace.predict(candidate.finish)) == run.result
                })
        };
        self.runs[first..].iter().filter(supports).count()
    }

    /// Whether the candidate would never end on a small input on which the program ran out of
    /// time. On a large input, the program may just be slow.
    pub(super) fn explains_a_hang(&self, rules: &mut RuleTable, candidate: Candidate) -> bool {
        let hung =
            self.runs.iter().filter(|run| run.timed_out && run.input.len() <= MAX_SMALL_BYTES);
        let mut traces = hung.filter_map(|run| rules.trace(candidate.rule, &run.input));
        traces.any(|trace| trace.predict(candidate.finish) == Prediction::NeverEnds)
    }
}

/// Whether a result fits a prediction. A program that detects an endless run may print nothing.
fn allows(predicted: Prediction, observed: Prediction) -> bool {
    predicted == observed || (predicted, observed) == (Prediction::NeverEnds, Prediction::Nothing)
}
