//! Picks the leading candidates, and tests them by running the program on fresh inputs.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use puzzle_core::{Day, Part};

use super::describe::{Cause, describe, description_key};
use super::evidence::{Candidate, CheckedRun, Evidence, Observation};
use super::inputs::{self, MAX_SMALL_BYTES};
use super::rules::RuleTable;
use super::trace::{Finish, Prediction};
use crate::RoundValue;

/// Each stage of the search allows so many changes to the rule, and so many to the rule and the
/// finish together. The stages with few candidates come first.
const STAGES: [(usize, usize); 4] = [(1, 1), (1, 3), (2, 2), (2, 4)];
/// A cause must have predicted the program's wrong output in this many fresh runs.
const PREDICTIONS: usize = 2;
/// The most fresh runs, and the most of them that may run out of time.
const MAX_RUNS: usize = 8;
const MAX_TIME_OUTS: usize = 3;
/// After this many fresh runs, none is spent on finding the exact round at which a program stops.
const NARROWING_RUNS: usize = 4;
/// The search for a better input ends once about this many predictions have been compared.
const COMPARISONS: usize = 400;

/// Searches for the cause of a program's failures in one part. It returns only a cause that fresh
/// runs have confirmed.
///
/// `run` runs the program on an input, or gives `None` when there is no time left for that.
pub fn find(
    day: &Day,
    part: Part,
    mut observations: Vec<Observation>,
    run: &mut dyn FnMut(&str) -> Option<Observation>,
) -> Option<Cause> {
    // The first input rules out most candidates, so it should be the cheapest to run.
    observations.sort_by_key(|observation| observation.input.len());
    let mut rounds = observations.iter().flat_map(|observation| &observation.rounds);
    let with_layouts = rounds.any(|(_, value)| matches!(value, RoundValue::Layout(_)));
    let known = observations.iter().map(|observation| observation.input.clone()).collect();
    let mut rules = RuleTable::new(day, part, with_layouts);
    let runs = observations.into_iter().map(|it| CheckedRun::new(&mut rules, it)).collect_vec();
    let mut search = Search {
        rules,
        first_fresh_run: runs.len(),
        evidence: Evidence { runs },
        leading_since: HashMap::new(),
        inputs: Vec::new(),
        more_inputs: Box::new(inputs::fresh(*day, part, known)),
    };
    if !search.evidence.has_a_failure() {
        return None;
    }
    for stage in STAGES {
        let leaders = search.test(stage, run)?;
        if !leaders.is_empty() {
            return describe(day, &search.rules, &leaders);
        }
    }
    None
}

struct Search<'a> {
    rules: RuleTable<'a>,
    evidence: Evidence,
    /// The index in the evidence of the first run that the search asked for.
    first_fresh_run: usize,
    /// How many runs there were when each candidate first led. Only later runs are predictions.
    leading_since: HashMap<Candidate, usize>,
    /// The fresh inputs that have been made and not yet run.
    inputs: Vec<String>,
    more_inputs: Box<dyn Iterator<Item = String>>,
}

/// A fresh input, and what running the program on it would show.
struct RatedInput {
    /// An index into [`Search::inputs`].
    input: usize,
    is_small: bool,
    /// Whether every leader comes to an end on it.
    ends: bool,
    /// Whether the first leader's answer is one that the program has given, and so easy to guess.
    is_repeat: bool,
    /// The most leaders that could still fit after the run.
    most_left: usize,
    /// How many leaders predict wrong output, so that the run could confirm them.
    confirmed: usize,
}

impl RatedInput {
    /// The shortcomings of an input that could not be better.
    const IDEAL: (bool, usize, usize, bool) = (false, 1, 0, false);

    /// Returns a key to minimise, with the most serious shortcoming first.
    fn shortcomings(&self, leaders: usize) -> (bool, usize, usize, bool) {
        (!self.ends, self.most_left, leaders - self.confirmed, self.is_repeat)
    }
}

impl Search<'_> {
    /// Returns the candidates of a stage that fresh runs confirm, which all behave alike, or
    /// `None` if the search runs out of work or of runs first.
    fn test(
        &mut self,
        (most_in_rule, most_in_all): (usize, usize),
        run: &mut dyn FnMut(&str) -> Option<Observation>,
    ) -> Option<Vec<Candidate>> {
        let all = chain!([None], (0..self.rules.wrong.len()).map(Some));
        let mut rules = all.filter(|&rule| self.rules.changes(rule) <= most_in_rule).collect_vec();
        let finishes = [0, 1, 2].map(|in_rule| Finish::up_to(most_in_all.saturating_sub(in_rule)));
        loop {
            let fitting = rules.iter().flat_map(|&rule| {
                let finishes = &finishes[self.rules.changes(rule)];
                self.evidence.fit(&mut self.rules, rule, finishes)
            });
            let fitting = fitting.collect_vec();
            rules = fitting.iter().map(|candidate| candidate.rule).dedup().collect();
            let leaders = self.leaders(fitting);
            let is_confirmed = leaders.first().is_some_and(|&first| self.is_confirmed(first));
            let rated = self.choose(&leaders, is_confirmed);
            if self.rules.is_over_budget() {
                return None;
            }
            let Some(rated) = rated else {
                if is_confirmed || leaders.is_empty() {
                    return Some(leaders);
                }
                // No input can confirm these leaders, so the next best candidates are tried.
                rules.retain(|&rule| leaders.iter().all(|leader| leader.rule != rule));
                continue;
            };
            if self.perform(&rated, run).is_none() {
                return (is_confirmed && self.are_worded_alike(&leaders)).then_some(leaders);
            }
        }
    }

    /// Picks the best of the candidates that explain a failure. Matching the program's rounds
    /// counts most, and then having few changes.
    fn leaders(&mut self, mut fitting: Vec<Candidate>) -> Vec<Candidate> {
        let Self { rules, evidence, .. } = self;
        fitting.retain(|&it| {
            evidence.support(rules, it, 0) > 0 || evidence.explains_a_hang(rules, it)
        });
        let leaders =
            fitting.into_iter().min_set_by_key(|&it| (!it.matches_rounds, self.changes(it)));
        for &leader in &leaders {
            self.leading_since.entry(leader).or_insert(self.evidence.runs.len());
        }
        leaders
    }

    fn changes(&self, candidate: Candidate) -> usize {
        self.rules.changes(candidate.rule) + candidate.finish.changes()
    }

    /// Each change makes a match by chance likelier, so each needs one more run in support.
    fn is_confirmed(&mut self, leader: Candidate) -> bool {
        let (since, needed) = (self.leading_since[&leader], PREDICTIONS + self.changes(leader));
        self.evidence.support(&mut self.rules, leader, since) >= PREDICTIONS
            && self.evidence.support(&mut self.rules, leader, 0) >= needed
            // Many different bugs give the same answer on every input, such as 0.
            && (leader.matches_rounds || !self.evidence.answers().all_equal())
    }

    /// Picks the best input to confirm the leaders or, once they are confirmed, to tell them apart.
    fn choose(&mut self, leaders: &[Candidate], is_confirmed: bool) -> Option<RatedInput> {
        let must_tell_apart = match self.fresh_runs().len() {
            ..NARROWING_RUNS => leaders.len() > 1,
            _ => !self.are_worded_alike(leaders),
        };
        if leaders.is_empty() || is_confirmed && !must_tell_apart {
            return None;
        }
        let mut useful: Vec<RatedInput> = Vec::new();
        for input in 0.. {
            if input == self.inputs.len() {
                self.inputs.extend(self.more_inputs.next());
            }
            let Some(text) = self.inputs.get(input) else { break };
            let is_enough = useful.last().is_some_and(|last| {
                last.is_small && text.len() > MAX_SMALL_BYTES
                    || last.shortcomings(leaders.len()) == RatedInput::IDEAL
                    || useful.len() * leaders.len() > COMPARISONS
            });
            if is_enough {
                break;
            }
            useful.extend(self.assess(input, leaders).filter(|it| {
                if is_confirmed { it.most_left < leaders.len() } else { it.confirmed > 0 }
            }));
        }
        useful.into_iter().min_by_key(|it| it.shortcomings(leaders.len()))
    }

    /// Rates an input, or returns `None` if a leader cannot be run on it.
    fn assess(&mut self, input: usize, leaders: &[Candidate]) -> Option<RatedInput> {
        let text = &self.inputs[input];
        let has_answers = self.evidence.answers().next().is_some();
        let mut output = |rule, finish| {
            let trace = self.rules.trace(rule, text)?;
            let rounds = leaders[0].matches_rounds.then(|| trace.first_rounds());
            Some((has_answers.then(|| trace.predict(finish)), rounds))
        };
        let (right_answer, right_rounds) = output(None, Finish::RIGHT)?;
        let outputs: Vec<_> =
            leaders.iter().map(|it| output(it.rule, it.finish)).collect::<Option<_>>()?;
        let never_ends = Some(Prediction::NeverEnds);
        let shows_wrong = |&&(answer, rounds): &&_| {
            rounds != right_rounds || (answer != right_answer && answer != never_ends)
        };
        Some(RatedInput {
            input,
            is_small: text.len() <= MAX_SMALL_BYTES,
            ends: outputs.iter().all(|(answer, _)| *answer != never_ends),
            is_repeat: self.evidence.answers().any(|answer| Some(answer) == outputs[0].0),
            most_left: outputs.iter().counts().into_values().max()?,
            confirmed: outputs.iter().filter(shows_wrong).count(),
        })
    }

    /// Runs the program and adds the run to the evidence, unless that would cost too much.
    fn perform(
        &mut self,
        rated: &RatedInput,
        run: &mut dyn FnMut(&str) -> Option<Observation>,
    ) -> Option<()> {
        let time_outs = |runs: &[CheckedRun]| runs.iter().filter(|run| run.timed_out).count();
        if self.fresh_runs().len() == MAX_RUNS
            || time_outs(self.fresh_runs()) == MAX_TIME_OUTS
            || !rated.is_small && time_outs(&self.evidence.runs) > 0
        {
            return None;
        }
        let mut checked = CheckedRun::new(&mut self.rules, run(&self.inputs.remove(rated.input))?);
        // If a leader predicted a time-out on a small input, slowness is not the likely reason.
        checked.is_hang = checked.timed_out && rated.is_small && !rated.ends;
        self.evidence.runs.push(checked);
        Some(())
    }

    fn are_worded_alike(&self, leaders: &[Candidate]) -> bool {
        leaders.iter().map(|leader| description_key(&self.rules, leader)).all_equal()
    }

    fn fresh_runs(&self) -> &[CheckedRun] {
        &self.evidence.runs[self.first_fresh_run..]
    }
}
