//! What the runs of a program show about one part, and how well a *candidate* fits them. A candidate
//! is a guess at the program's rule and its main loop, which may stop too early or print a count that
//! is off by one. The search for a cause asks this after each run, to see which guesses are left.
//!
//! ```text
//! runs           input A: 5, where 4 is right      input B: 46, where 37 is right
//! candidate 1    gives 5 and 46                    it fits, and explains two wrong outputs
//! candidate 2    gives 5 and 38                    it is ruled out
//! ```
//!
//! A run that hangs rules nothing out, but counts for a candidate that never ends on that input.

use std::ops::Deref;

use itertools::Itertools;
use launcher::Exit;
use puzzle_core::{Answer, Part};

use super::main_loop::{MainLoop, Prediction};
use super::rules::{RuleId, RuleTable};
use crate::RoundValue;
use crate::case_run::CaseRun;
use crate::trace::HashedRound;

/// A way in which the program may be wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    pub(super) rule: RuleId,
    pub(super) main_loop: MainLoop,
    /// Whether the program prints rounds, and the rule gives all of them.
    pub(super) matches_rounds: bool,
}

/// The runs of a program, as far as they concern one part.
pub(crate) struct Evidence<'a> {
    pub(super) part: Part,
    /// Whether what the program prints as rounds is to be believed.
    trusts_rounds: bool,
    /// The runs that the search began with, from the smallest input, and then the runs that it has
    /// made. The former are borrowed and the latter owned, hence the `Deref`.
    runs: Vec<Box<dyn Deref<Target = CaseRun> + 'a>>,
    /// The rounds of each run, hashed once because thousands of rules are compared with them.
    rounds: Vec<Vec<HashedRound>>,
}

impl<'a> Evidence<'a> {
    /// The evidence of these runs. If `trusts_rounds` is false, only their answers count.
    pub(crate) fn new(
        part: Part,
        runs: impl IntoIterator<Item = &'a CaseRun>,
        trusts_rounds: bool,
    ) -> Self {
        let mut evidence = Self { part, trusts_rounds, runs: Vec::new(), rounds: Vec::new() };
        // The first input rules out most candidates, so it should be the cheapest to run.
        for run in runs.into_iter().sorted_by_key(|run| run.text.len()) {
            evidence.add(run);
        }
        evidence
    }

    pub(super) fn add(&mut self, run: impl Deref<Target = CaseRun> + 'a) {
        self.rounds.push(self.printed_rounds(&run).iter().map(HashedRound::from).collect());
        self.runs.push(Box::new(run));
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = &CaseRun> {
        self.runs.iter().map(|run| &***run)
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub(super) fn has_layouts(&self) -> bool {
        let mut rounds = self.runs().flat_map(|run| self.printed_rounds(run));
        rounds.any(|(_, value)| matches!(value, RoundValue::Layout(_)))
    }

    /// The answers that the program has given.
    pub(super) fn answers(&self) -> impl Iterator<Item = Prediction> {
        let results = self.runs().filter_map(|run| self.result(run));
        results.filter(|result| matches!(result, Prediction::Answer(_)))
    }

    pub(super) fn has_answers(&self) -> bool {
        self.runs().any(|run| run.answer(self.part).is_some())
    }

    /// Whether some run has a failure that a wrong rule could explain: a wrong or missing answer, a
    /// wrong round or a hang. A program that never prints an answer or a round has no such failure.
    pub(super) fn has_a_failure(&self) -> bool {
        let has_answers = self.has_answers();
        let has_output = has_answers || self.rounds.iter().any(|rounds| !rounds.is_empty());
        self.runs().any(|run| {
            (has_output && self.is_hang(run))
                || (has_answers && self.has_wrong_result(run))
                || self.has_wrong_round(run)
        })
    }

    /// Returns the candidates with this rule that give every answer seen, keeping only those of
    /// `main_loops` that have the fewest changes. Rounds that the rule does not give rule it out only
    /// if the program prints no answers.
    pub(super) fn fit(
        &self,
        rules: &mut RuleTable,
        rule: RuleId,
        main_loops: &[MainLoop],
    ) -> Vec<Candidate> {
        // A program that never prints an answer can be judged only by its rounds.
        let has_answers = self.has_answers();
        let mut main_loops = if has_answers { main_loops } else { &[MainLoop::RIGHT] }.to_vec();
        let mut has_compared_rounds = false;
        let mut rounds_differ = false;
        for (run, rounds) in self.runs().zip(&self.rounds) {
            let result = if has_answers { self.result(run) } else { None };
            let compares_rounds = !rounds.is_empty() && !rounds_differ;
            if result.is_none() && !compares_rounds {
                continue;
            }
            // An input on which the rule cannot be run says nothing against it.
            let Some(trace) = rules.trace(rule, &run.text) else { continue };
            if compares_rounds {
                has_compared_rounds = true;
                rounds_differ = !trace.has_rounds(rounds);
            }
            if let Some(result) = result {
                main_loops.retain(|&main_loop| allows(main_loop.predict(&trace), result));
            }
            if main_loops.is_empty() || (!has_answers && rounds_differ) {
                return Vec::new();
            }
        }
        let matches_rounds = has_compared_rounds && !rounds_differ;
        let simplest = main_loops.into_iter().min_set_by_key(|main_loop| main_loop.changes());
        simplest
            .into_iter()
            .map(|main_loop| Candidate { rule, main_loop, matches_rounds })
            .collect()
    }

    /// Counts the runs, from index `first` on, whose wrong output the candidate predicts exactly.
    pub(super) fn wrong_outputs_explained(
        &self,
        rules: &mut RuleTable,
        candidate: Candidate,
        first: usize,
    ) -> usize {
        let is_explained = |run: &&CaseRun| {
            if candidate.matches_rounds && self.has_wrong_round(run) {
                return true;
            }
            self.has_wrong_result(run) && predict(rules, candidate, run) == self.result(run)
        };
        self.runs().skip(first).filter(is_explained).count()
    }

    /// Counts the hangs that the candidate predicts. An unpredicted hang does not rule the candidate
    /// out, since the program may have hung in the other part.
    pub(super) fn hangs_explained(&self, rules: &mut RuleTable, candidate: Candidate) -> usize {
        let hangs = self.runs().filter(|run| self.is_hang(run));
        hangs.filter(|run| predict(rules, candidate, run) == Some(Prediction::NeverEnds)).count()
    }

    /// A run's *result*, in the form of a prediction: its answer, or `Nothing` if it ended normally
    /// without one. It is `None` if the run crashed or was stopped before it gave an answer.
    fn result(&self, run: &CaseRun) -> Option<Prediction> {
        match (run.answer(self.part), &run.run.exit) {
            (Some(answer), _) => Some(match answer.number {
                Some(number) => Prediction::Answer(number),
                None => Prediction::from(&Answer::from(answer.line.clone())),
            }),
            (None, Exit::Success) => Some(Prediction::Nothing),
            (None, _) => None,
        }
    }

    fn has_wrong_result(&self, run: &CaseRun) -> bool {
        self.result(run).is_some() && !run.is_right_in(self.part)
    }

    fn has_wrong_round(&self, run: &CaseRun) -> bool {
        self.trusts_rounds && run.has_wrong_round(self.part)
    }

    fn is_hang(&self, run: &CaseRun) -> bool {
        run.is_hang() && run.answer(self.part).is_none()
    }

    fn printed_rounds<'r>(&self, run: &'r CaseRun) -> &'r [(u64, RoundValue)] {
        if !self.trusts_rounds {
            return &[];
        }
        run.rounds(self.part).map_or(&[], |rounds| &rounds.values)
    }
}

fn predict(rules: &mut RuleTable, candidate: Candidate, run: &CaseRun) -> Option<Prediction> {
    Some(candidate.main_loop.predict(&*rules.trace(candidate.rule, &run.text)?))
}

/// Whether a result fits a prediction. A program that detects an endless run may print nothing.
fn allows(predicted: Prediction, result: Prediction) -> bool {
    predicted == result || (predicted, result) == (Prediction::NeverEnds, Prediction::Nothing)
}
