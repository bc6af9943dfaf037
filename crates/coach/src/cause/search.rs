//! The loop that picks the leading candidates and puts them to the test.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use puzzle_core::{Day, Part};

use super::describe::{Cause, describe, wording};
use super::evidence::{Candidate, Evidence};
use super::inputs::{self, SMALL};
use super::observation::{Observation, Outcome};
use super::rules::Rules;
use super::trace::{Finish, Prediction};
use crate::RoundValue;

/// The most changes to the rule, and the most in all, in each stage of the search. The stages with
/// few candidates come first.
const STAGES: [(usize, usize); 4] = [(1, 1), (1, 3), (2, 2), (2, 4)];
/// The fresh runs on which a cause must have predicted something wrong.
const PREDICTIONS: usize = 2;
/// The most fresh runs, and the most of them that may run out of time.
const MAX_RUNS: usize = 8;
const MAX_TIME_OUTS: usize = 3;
/// The most fresh runs after which one is still spent on a number that the cause can leave open.
const NARROWING_RUNS: usize = 4;
/// About how many predictions are compared to choose among inputs that would all be of use.
const COMPARISONS: usize = 400;

/// The cause of a program's failures in one part, if a search finds one and fresh runs bear it out.
///
/// `run` runs the program on an input, or gives `None` when there is no time left for that.
pub fn find(
    day: &Day,
    part: Part,
    mut observations: Vec<Observation>,
    run: &mut dyn FnMut(&str) -> Option<Observation>,
) -> Option<Cause> {
    // Most candidates fall on the first input that they are tried on, so that should be cheap.
    observations.sort_by_key(|observation| observation.input.len());
    let mut rounds = observations.iter().flat_map(|observation| &observation.rounds);
    let with_layouts = rounds.any(|(_, value)| matches!(value, RoundValue::Layout(_)));
    let known = observations.iter().map(|observation| observation.input.clone()).collect();
    let mut search = Search {
        rules: Rules::new(day, part, with_layouts),
        first_fresh_run: observations.len(),
        evidence: Evidence { runs: observations, hangs: Vec::new() },
        leading_since: HashMap::new(),
        inputs: Vec::new(),
        more_inputs: Box::new(inputs::fresh(*day, part, known)),
    };
    if !search.evidence.has_a_failure(&mut search.rules) {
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
    rules: Rules<'a>,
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
struct Experiment {
    /// An index into [`Search::inputs`].
    input: usize,
    is_small: bool,
    /// Whether no leader would run for ever.
    ends: bool,
    /// Whether the first leader's answer is one that the program has given, and so easy to guess.
    is_repeat: bool,
    /// The most leaders that could be left after it.
    most_left: usize,
    /// How many leaders would show something wrong, and so be borne out.
    confirmed: usize,
}

impl Experiment {
    /// The shortcomings of an experiment that could not be better.
    const IDEAL: (bool, usize, usize, bool) = (false, 1, 0, false);

    /// What counts against it, the gravest first.
    fn shortcomings(&self, leaders: usize) -> (bool, usize, usize, bool) {
        (!self.ends, self.most_left, leaders - self.confirmed, self.is_repeat)
    }
}

impl Search<'_> {
    /// The candidates of a stage that fresh runs bear out, which all behave alike. Gives
    /// `None` if the search has to end before it knows.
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
            let experiment = self.choose(&leaders, is_confirmed);
            if self.rules.is_spent() {
                return None;
            }
            let Some(experiment) = experiment else {
                if is_confirmed || leaders.is_empty() {
                    return Some(leaders);
                }
                // No input can bear these leaders out, so the next best get their turn.
                rules.retain(|&rule| leaders.iter().all(|leader| leader.rule != rule));
                continue;
            };
            if self.perform(&experiment, run).is_none() {
                return (is_confirmed && self.are_worded_alike(&leaders)).then_some(leaders);
            }
        }
    }

    /// Of the candidates that account for a failure, those that also have the program's rounds, if
    /// any do, and of them those with the fewest changes.
    fn leaders(&mut self, mut fitting: Vec<Candidate>) -> Vec<Candidate> {
        let Self { rules, evidence, .. } = self;
        fitting.retain(|&it| {
            evidence.support(rules, it, 0) > 0 || evidence.explains_a_hang(rules, it)
        });
        let leaders =
            fitting.into_iter().min_set_by_key(|&it| (!it.has_the_rounds, self.changes(it)));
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
            // Any number of bugs give one answer on all inputs, such as 0.
            && (leader.has_the_rounds || !self.evidence.answers().all_equal())
    }

    /// The best input to tell the leaders apart or, until they are confirmed, to bear them out.
    fn choose(&mut self, leaders: &[Candidate], is_confirmed: bool) -> Option<Experiment> {
        let must_tell_apart = match self.fresh_runs().len() {
            ..NARROWING_RUNS => leaders.len() > 1,
            _ => !self.are_worded_alike(leaders),
        };
        if leaders.is_empty() || is_confirmed && !must_tell_apart {
            return None;
        }
        let mut useful: Vec<Experiment> = Vec::new();
        for input in 0.. {
            if input == self.inputs.len() {
                self.inputs.extend(self.more_inputs.next());
            }
            let Some(text) = self.inputs.get(input) else { break };
            let is_enough = useful.last().is_some_and(|last| {
                last.is_small && text.len() > SMALL
                    || last.shortcomings(leaders.len()) == Experiment::IDEAL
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

    /// What a run on an input would show, or `None` if a leader cannot be run on it.
    fn assess(&mut self, input: usize, leaders: &[Candidate]) -> Option<Experiment> {
        let text = &self.inputs[input];
        let has_answers = self.evidence.answers().next().is_some();
        let mut output = |rule, finish| {
            let trace = self.rules.trace(rule, text)?;
            let rounds = leaders[0].has_the_rounds.then(|| trace.first_rounds());
            Some((has_answers.then(|| trace.predict(finish)), rounds))
        };
        let (right_answer, right_rounds) = output(None, Finish::RIGHT)?;
        let outputs: Vec<_> =
            leaders.iter().map(|it| output(it.rule, it.finish)).collect::<Option<_>>()?;
        let never_ends = Some(Prediction::NeverEnds);
        let shows_wrong = |&&(answer, rounds): &&_| {
            rounds != right_rounds || (answer != right_answer && answer != never_ends)
        };
        Some(Experiment {
            input,
            is_small: text.len() <= SMALL,
            ends: outputs.iter().all(|(answer, _)| *answer != never_ends),
            is_repeat: self.evidence.answers().any(|answer| Some(answer) == outputs[0].0),
            most_left: outputs.iter().counts().into_values().max()?,
            confirmed: outputs.iter().filter(shows_wrong).count(),
        })
    }

    /// Runs the program and adds the run to the evidence, unless that would cost too much.
    fn perform(
        &mut self,
        experiment: &Experiment,
        run: &mut dyn FnMut(&str) -> Option<Observation>,
    ) -> Option<()> {
        let time_outs = |runs: &[Observation]| {
            runs.iter().filter(|run| run.outcome == Outcome::OutOfTime).count()
        };
        if self.fresh_runs().len() == MAX_RUNS
            || time_outs(self.fresh_runs()) == MAX_TIME_OUTS
            || !experiment.is_small && time_outs(&self.evidence.runs) > 0
        {
            return None;
        }
        let observation = run(&self.inputs.remove(experiment.input))?;
        // A leader predicted this time-out on a small input, so slowness is not the likely reason.
        if observation.outcome == Outcome::OutOfTime && experiment.is_small && !experiment.ends {
            self.evidence.hangs.push(self.evidence.runs.len());
        }
        self.evidence.runs.push(observation);
        Some(())
    }

    fn are_worded_alike(&self, leaders: &[Candidate]) -> bool {
        leaders.iter().map(|leader| wording(&self.rules, leader)).all_equal()
    }

    fn fresh_runs(&self) -> &[Observation] {
        &self.evidence.runs[self.first_fresh_run..]
    }
}
