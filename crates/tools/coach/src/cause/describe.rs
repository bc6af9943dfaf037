//! Puts the cause that the search has confirmed into the puzzle's words, for `grade` to report.
//!
//! A *candidate* is a guess at the program's rule and its main loop, which may stop too early or
//! print a count that is off by one. Several may fit. Those that differ only in a number become one
//! clause:
//!
//! ```text
//! candidates    stops after round 100, stops after round 101, stops after round 102
//! described     the run stops after a fixed number of rounds (100 or more)
//! ```

use itertools::Itertools;
use puzzle_core::{Day, Mistake};

use super::evidence::Candidate;
use super::main_loop::RoundCap;
use super::rules::RuleTable;

/// With more alternatives than this, too little is known to name a cause.
const MAX_ALTERNATIVES: usize = 4;

/// One account of what is wrong with a program: it behaves as if it had all of these faults.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    /// The named mistakes.
    pub mistakes: Vec<&'static Mistake>,
    /// The changes that have no name, each as a clause such as `the run stops after day 99`.
    pub changes: Vec<String>,
    /// How the answer is off from the program's own count, if it is.
    pub miss: Option<Miss>,
}

/// How a program's answer is off from the count that it has reached, as when it adds 1 at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Miss {
    /// Whether the answer is above the count.
    pub is_high: bool,
    /// Whether a report may say that the answer is off by exactly one. It is false when spoilers are
    /// hidden, since that would give the right answer away.
    pub is_by_one: bool,
}

/// Whether the candidates are the same but for the round after which they stop.
pub(super) fn differ_only_in_last_round(candidates: &[Candidate]) -> bool {
    let without_round = |Candidate { rule, main_loop, .. }: &Candidate| {
        (*rule, std::mem::discriminant(&main_loop.cap), main_loop.offset)
    };
    candidates.iter().map(without_round).all_equal()
}

/// Describes candidates that no run has told apart, in the order of the day's rules. Only those with
/// the fewest unnamed changes are kept, so that a named mistake is not described again in other
/// words. Returns `None` if more than [`MAX_ALTERNATIVES`] are left.
pub(super) fn describe(day: &Day, rules: &RuleTable, alike: &[Candidate]) -> Option<Vec<Faults>> {
    let round_word = day.style.map_or("round", |style| style.round);
    let mut alternatives = Vec::new();
    let mut rest = alike.to_vec();
    while let Some(&first) = rest.first() {
        let same: Vec<Candidate> =
            rest.extract_if(.., |other| differ_only_in_last_round(&[first, *other])).collect();
        let mut faults = rule_faults(rules, first);
        // Candidates are in the order of their last rounds, so the first has the lowest.
        let is_exact = same.len() == 1;
        faults.changes.extend(stop_clause(first.main_loop.cap, round_word, is_exact));
        alternatives.push(faults);
    }
    alternatives = alternatives.into_iter().min_set_by_key(|faults| faults.changes.len());
    let alternatives = with_numbers_merged(alternatives);
    (alternatives.len() <= MAX_ALTERNATIVES).then_some(alternatives)
}

/// A candidate's faults, apart from when it stops.
fn rule_faults(rules: &RuleTable, candidate: Candidate) -> Faults {
    let offset = candidate.main_loop.offset;
    let miss = (offset != 0).then_some(Miss { is_high: offset > 0, is_by_one: true });
    match candidate.rule.map(|index| &rules.wrong[index]) {
        Some(rule) => {
            Faults { mistakes: rule.mistakes.clone(), changes: rule.changes.clone(), miss }
        }
        None => Faults { miss, ..Faults::default() },
    }
}

/// Says when the run stops. `round` is the day's word for a round, and `is_exact` is whether only one
/// last round fits the runs.
fn stop_clause(cap: RoundCap, round: &str, is_exact: bool) -> Option<String> {
    let after_some = |last| format!("after a fixed number of {round}s ({last} or more)");
    match cap {
        RoundCap::None => None,
        RoundCap::After(last) if is_exact => Some(format!("the run stops after {round} {last}")),
        RoundCap::After(last) => Some(format!("the run stops {}", after_some(last))),
        RoundCap::GivesUpAfter(last) => {
            Some(format!("the run gives up {} and prints no answer", after_some(last)))
        }
    }
}

/// Makes one alternative of those that differ only in their numbers, as in `after 12 to 17 cells`.
fn with_numbers_merged(mut alternatives: Vec<Faults>) -> Vec<Faults> {
    let wording = |faults: &Faults| {
        let names = faults.mistakes.iter().map(|mistake| mistake.name).join(" ");
        let clauses = faults.changes.join(" ").replace(|c: char| c.is_ascii_digit(), "");
        (names, clauses, faults.miss)
    };
    let mut merged = Vec::new();
    while let Some(mut first) = alternatives.first().cloned() {
        let same = alternatives.extract_if(.., |other| wording(other) == wording(&first));
        let same = same.collect_vec();
        // Alternatives with the same wording have their clauses in the same order.
        for (index, clause) in first.changes.iter_mut().enumerate() {
            let versions = same.iter().map(|faults| &*faults.changes[index]).collect_vec();
            *clause = merged_clause(&versions);
        }
        merged.push(first);
    }
    merged
}

/// Merges clauses that differ only in their numbers, which become `3 or 4` or `3 to 7`.
fn merged_clause(clauses: &[&str]) -> String {
    let mut words = Vec::new();
    for (index, word) in clauses[0].split(' ').enumerate() {
        let numbers =
            clauses.iter().filter_map(|clause| clause.split(' ').nth(index)?.parse().ok());
        let numbers: Vec<u64> = numbers.sorted().dedup().collect();
        words.push(match numbers[..] {
            [low, high] => format!("{low} or {high}"),
            [low, .., high] => format!("{low} to {high}"),
            _ => word.into(),
        });
    }
    words.join(" ")
}
