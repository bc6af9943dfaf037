//! Tests guesses at a program's fault on fresh inputs, until a guess has predicted what it prints.
//!
//! A guess is a *candidate*: a rule for one round, together with a *main loop* that may stop too
//! early or print a count that is off by one. Each way in which it differs from the right solution is
//! a *change*. The *leaders* are the best of the candidates that fit every run of the program so far.
//!
//! ```text
//! The program prints 46 where 37 is right. Candidates A and B give 46 too, so both are leaders.
//! On a fresh input, 6 is right, A gives 9 and B gives 8. The program prints 9, so B is ruled out.
//! On a second fresh input, 10 is right and A gives 12. The program prints 12, so A is confirmed.
//! ```
//!
//! Thousands of candidates are tried, so some fit a few runs by chance. That is why only runs made
//! after a candidate has become a leader can confirm it, and why simple candidates are tried first:
//!
//! ```text
//! for each stage, from the one that allows the fewest changes:
//!     loop:
//!         leaders = the best of the candidates that fit every run so far
//!         if there are none, go on to the next stage
//!         if they are not confirmed, run the program on an input on which they go wrong
//!         else if an input tells them apart, run the program on that
//!         else return them
//! ```
//!
//! The search gives up, with no cause, when it has used up its runs of the program or its budget for
//! simulating rules.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::{Itertools, chain};
use launcher::Exit;
use puzzle_core::Day;

use super::describe::{Faults, describe, differ_only_in_last_round};
use super::evidence::{Candidate, Evidence};
use super::experiment::{Experiments, Purpose};
use super::inputs::{self, MAX_SMALL_BYTES};
use super::main_loop::MainLoop;
use super::rules::{RIGHT_RULE, RuleId, RuleTable};
use crate::case_run::CaseRun;

/// The stages of the search. Those that allow fewer changes to the rule come first.
const STAGES: [Stage; 4] = [
    Stage { rule_changes: 1, all_changes: 1 },
    Stage { rule_changes: 1, all_changes: 3 },
    Stage { rule_changes: 2, all_changes: 2 },
    Stage { rule_changes: 2, all_changes: 4 },
];
/// A cause must have predicted the program's wrong output in this many fresh runs.
const PREDICTIONS: usize = 2;
/// The most fresh runs, and the most of them that may run out of time.
const MAX_RUNS: usize = 8;
const MAX_TIME_OUTS: usize = 3;
/// After this many fresh runs, none is spent on finding the exact round at which a program stops.
const NARROWING_RUNS: usize = 4;

/// Runs the program on an input, or gives `None` when there is no time left for that.
type Runner<'a> = &'a mut dyn FnMut(&str) -> Option<CaseRun>;

/// The most changes that a candidate may have in its rule, and in its rule and main loop together.
#[derive(Clone, Copy)]
struct Stage {
    rule_changes: usize,
    all_changes: usize,
}

/// How a stage has ended.
enum Conclusion {
    Confirmed(Vec<Candidate>),
    NothingFits,
    GaveUp,
}

/// How good a candidate is. The least rank is the best, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether it gives the rounds that the program prints, and not only its answers.
    matches_rounds: Reverse<bool>,
    hangs_explained: Reverse<usize>,
    changes: usize,
}

struct Search<'a> {
    rules: RuleTable<'a>,
    evidence: Evidence<'a>,
    experiments: Experiments,
    /// How many runs there were before the search made any.
    given_runs: usize,
    /// How many runs there were when each candidate first led. Only later runs are predictions.
    leading_since: HashMap<Candidate, usize>,
}

/// Searches for the wrong rule behind the evidence. Returns the explanations that fresh runs have
/// confirmed, of which there are several if no run has told them apart.
pub(crate) fn find<'a>(
    day: &'a Day,
    evidence: Evidence<'a>,
    run_on: Runner,
) -> Option<Vec<Faults>> {
    if !evidence.has_a_failure() {
        return None;
    }
    let known = evidence.runs().map(|run| run.text.clone()).collect();
    let mut search = Search {
        rules: RuleTable::new(day, evidence.part, evidence.has_layouts()),
        experiments: Experiments::new(inputs::fresh(*day, evidence.part, known)),
        given_runs: evidence.run_count(),
        evidence,
        leading_since: HashMap::new(),
    };
    for stage in STAGES {
        match search.try_stage(stage, run_on) {
            Conclusion::Confirmed(leaders) => return describe(day, &search.rules, &leaders),
            Conclusion::NothingFits => {}
            Conclusion::GaveUp => break,
        }
    }
    None
}

impl Search<'_> {
    /// Runs the loop at the top of this file, on the candidates that one stage allows.
    fn try_stage(&mut self, stage: Stage, run_on: Runner) -> Conclusion {
        // A program may follow the right rule and still have a wrong main loop.
        let all_rules = chain!([RIGHT_RULE], (0..self.rules.wrong.len()).map(Some));
        let mut rules_left =
            all_rules.filter(|&rule| self.rules.changes(rule) <= stage.rule_changes).collect_vec();
        loop {
            let fitting = self.fitting(&rules_left, stage);
            // A rule that has been ruled out need not be tried on later runs.
            rules_left = fitting.iter().map(|candidate| candidate.rule).dedup().collect();
            let leaders = self.leaders(fitting);
            let is_confirmed = leaders.first().is_some_and(|&leader| self.is_confirmed(leader));
            let input = self.next_input(&leaders, is_confirmed);
            // Once the budget is spent, rules are no longer simulated, and would seem to fit every run.
            if self.rules.is_over_budget() {
                return Conclusion::GaveUp;
            }
            if leaders.is_empty() {
                return Conclusion::NothingFits;
            }
            let has_new_run = input.as_ref().is_some_and(|input| self.add_run(input, run_on));
            if has_new_run {
                continue;
            }
            if is_confirmed {
                return Conclusion::Confirmed(leaders);
            }
            // An input could confirm the leaders, but running the program on it would cost too much.
            if input.is_some() {
                return Conclusion::GaveUp;
            }
            // No input can confirm these leaders, so the next best candidates get their turn.
            rules_left.retain(|&rule| leaders.iter().all(|leader| leader.rule != rule));
        }
    }

    /// The candidates of a stage that have one of these rules, and fit every run so far.
    fn fitting(&mut self, rules: &[RuleId], stage: Stage) -> Vec<Candidate> {
        let main_loops_by_changes = (0..=stage.all_changes).map(MainLoop::up_to).collect_vec();
        let mut fitting = Vec::new();
        for &rule in rules {
            let spare_changes = stage.all_changes - self.rules.changes(rule);
            let main_loops = &main_loops_by_changes[spare_changes];
            fitting.extend(self.evidence.fit(&mut self.rules, rule, main_loops));
        }
        fitting
    }

    /// Picks the best of the candidates that explain a failure, and notes when each first led.
    fn leaders(&mut self, fitting: Vec<Candidate>) -> Vec<Candidate> {
        let mut ranked = Vec::new();
        for candidate in fitting {
            if self.failures_explained(candidate) > 0 {
                ranked.push((candidate, self.rank(candidate)));
            }
        }
        let best = ranked.into_iter().min_set_by(|(_, first), (_, second)| first.cmp(second));
        let leaders = best.into_iter().map(|(candidate, _)| candidate).collect_vec();
        for &leader in &leaders {
            self.leading_since.entry(leader).or_insert(self.evidence.run_count());
        }
        leaders
    }

    fn rank(&mut self, candidate: Candidate) -> Rank {
        Rank {
            matches_rounds: Reverse(candidate.matches_rounds),
            hangs_explained: Reverse(self.evidence.hangs_explained(&mut self.rules, candidate)),
            changes: self.changes(candidate),
        }
    }

    fn changes(&self, candidate: Candidate) -> usize {
        self.rules.changes(candidate.rule) + candidate.main_loop.changes()
    }

    fn failures_explained(&mut self, candidate: Candidate) -> usize {
        let first_run = 0;
        self.evidence.wrong_outputs_explained(&mut self.rules, candidate, first_run)
            + self.evidence.hangs_explained(&mut self.rules, candidate)
    }

    /// Whether a leader has predicted enough wrong outputs to be reported as the cause.
    fn is_confirmed(&mut self, leader: Candidate) -> bool {
        // Many bugs make a program hang, so a hang does not count as a prediction.
        let since = self.leading_since[&leader];
        let predicted = self.evidence.wrong_outputs_explained(&mut self.rules, leader, since);
        // Each change makes a match by chance likelier, so each needs one more run in support.
        let needed = PREDICTIONS + self.changes(leader);
        // Many bugs give the same answer on every input, such as 0. So the answers have to vary,
        // unless the leader also gives the printed rounds.
        let is_telling = leader.matches_rounds || !self.evidence.answers().all_equal();
        predicted >= PREDICTIONS && self.failures_explained(leader) >= needed && is_telling
    }

    /// The input to run the program on next, or `None` if no more runs are needed or no input helps.
    fn next_input(&mut self, leaders: &[Candidate], is_confirmed: bool) -> Option<String> {
        let is_narrow_enough =
            self.fresh_runs().count() >= NARROWING_RUNS && differ_only_in_last_round(leaders);
        let is_decided = is_confirmed && (leaders.len() == 1 || is_narrow_enough);
        if leaders.is_empty() || is_decided {
            return None;
        }
        let purpose = if is_confirmed { Purpose::TellApart } else { Purpose::Confirm };
        self.experiments.take_best(purpose, leaders, &mut self.rules, &self.evidence)
    }

    /// Runs the program and adds the run to the evidence. Returns false, with no run added, if the
    /// limits on runs or time are reached, or if the input is large and the program may be slow.
    fn add_run(&mut self, input: &str, run_on: Runner) -> bool {
        let is_time_out = |run: &&CaseRun| run.run.exit == Exit::OutOfTime;
        let may_be_slow = self.evidence.runs().any(|run| is_time_out(&run));
        if self.fresh_runs().count() == MAX_RUNS
            || self.fresh_runs().filter(is_time_out).count() == MAX_TIME_OUTS
            || (may_be_slow && input.len() > MAX_SMALL_BYTES)
        {
            return false;
        }
        let Some(run) = run_on(input) else { return false };
        self.evidence.add(Box::new(run));
        true
    }

    fn fresh_runs(&self) -> impl Iterator<Item = &CaseRun> {
        self.evidence.runs().skip(self.given_runs)
    }
}
