//! The rules that the search for a cause tries, with a cache of their traces and a budget for
//! computing them. A *rule* is the day's solver, right or with some changes, and a *trace* is its
//! answer and rounds on one input.
//!
//! After each new run of the program, the search asks for the same traces again, so each is computed
//! only once. When the budget is spent, [`RuleTable::trace`] returns only cached traces.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use itertools::Itertools;
use puzzle_core::{Day, Options, Part, Text, WrongRule};

use super::main_loop::HIGHEST_CAP;
use crate::solutions::mistakes_in;
use crate::trace::Trace;

/// The most work in one search, which takes about five seconds on a slow machine. The budget is in
/// work and not in time, so that it gives the same result on every machine.
const MAX_WORK: u64 = 300_000_000;
/// Work is an estimate of time. A round's is this, plus its count, plus twice the bytes of the input.
const ROUND_WORK: u64 = 50;

/// The most extra rounds that a program is assumed to run, if the puzzle says how many to run.
const ROUNDS_OVER: u64 = 2;

/// An index into [`RuleTable::wrong`], or `None` for the right rule.
pub(super) type RuleId = Option<usize>;
pub(super) const RIGHT_RULE: RuleId = None;

pub(super) struct RuleTable<'a> {
    day: &'a Day,
    part: Part,
    last_round: u64,
    /// Whether traces keep a fingerprint of each round's grid, besides its count.
    with_layouts: bool,
    /// The named mistakes, and then the day's other wrong rules.
    pub(super) wrong: Vec<WrongRule>,
    /// The cached traces, by input and then by rule. `None` means that the rule cannot be run there.
    traces: BTreeMap<String, HashMap<RuleId, Option<Rc<Trace>>>>,
    work_done: u64,
}

impl<'a> RuleTable<'a> {
    pub(super) fn new(day: &'a Day, part: Part, with_layouts: bool) -> Self {
        let wrong = mistakes_in(day, part).map_into().chain((day.wrong_rules)(part)).collect();
        let last_round = last_round(day, part);
        Self { day, part, last_round, with_layouts, wrong, traces: BTreeMap::new(), work_done: 0 }
    }

    /// Counts the ways in which a rule differs from the right one.
    pub(super) fn changes(&self, rule: RuleId) -> usize {
        rule.map_or(0, |index| self.wrong[index].mistakes.len() + self.wrong[index].changes.len())
    }

    /// Whether the search has used up its work. No new trace is made from then on.
    pub(super) fn is_over_budget(&self) -> bool {
        self.work_done > MAX_WORK
    }

    /// Returns what a rule does on an input, or `None` if it cannot be run there or the budget is
    /// spent.
    pub(super) fn trace(&mut self, rule: RuleId, input: &str) -> Option<Rc<Trace>> {
        if let Some(known) = self.traces.get(input).and_then(|traces| traces.get(&rule)) {
            return known.clone();
        }
        if self.is_over_budget() {
            return None;
        }
        // A day that is half written may panic on an input that its author never tried.
        let trace = catch_unwind(AssertUnwindSafe(|| self.run(rule, input))).ok().flatten();
        let counts = trace.iter().flat_map(|trace| &trace.counts);
        let work_by_round =
            counts.map(|count| count.saturating_add(2 * input.len() as u64 + ROUND_WORK));
        self.work_done = work_by_round.fold(self.work_done, u64::saturating_add);
        let traces = self.traces.entry(input.into()).or_default();
        traces.entry(rule).or_insert(trace.map(Rc::new)).clone()
    }

    fn run(&self, rule: RuleId, input: &str) -> Option<Trace> {
        let text = Text::new(input).ok()?;
        let puzzle = match rule {
            None => (self.day.parse)(&text, &mut Vec::new()),
            Some(index) => (self.wrong[index].parse)(&text),
        };
        Trace::new(
            &*puzzle.ok()?,
            self.part,
            Options::default(),
            self.last_round,
            self.with_layouts,
        )
        .ok()
    }
}

/// Returns the last round to trace. That is one past [`HIGHEST_CAP`], the latest round at which a
/// program is guessed to stop early. If the puzzle says how many rounds to run, it is at most
/// [`ROUNDS_OVER`] past that number, since more could take very long.
fn last_round(day: &Day, part: Part) -> u64 {
    let set_limit = catch_unwind(|| {
        let puzzle = (day.parse)(&Text::new(day.example).ok()?, &mut Vec::new()).ok()?;
        let last = puzzle.last_frame(part, &Options::default()).ok()?;
        // If the example ends without settling or alternating, the puzzle sets the number of rounds.
        last.ending().is_none().then(|| last.round() + ROUNDS_OVER)
    });
    set_limit.ok().flatten().unwrap_or(u64::MAX).min(HIGHEST_CAP as u64 + 1)
}
