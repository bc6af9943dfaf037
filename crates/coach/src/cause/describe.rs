//! Describes the candidates that the search has confirmed, in the puzzle's words.

use itertools::Itertools;
use puzzle_core::{Day, Mistake};

use super::evidence::Candidate;
use super::rules::RuleTable;
use super::trace::Stop;

/// What is wrong with a program. It behaves like a solution with these mistakes and changes.
#[derive(Clone, Debug, Default)]
pub struct Cause {
    /// The named mistakes. If several names stand for the same rule, all are listed.
    pub mistakes: Vec<&'static Mistake>,
    /// The changes that have no name, each as a clause such as `the run stops after day 99`.
    pub changes: Vec<String>,
}

/// Returns a key that is equal for candidates whose descriptions differ at most in the last round.
pub(super) fn description_key(rules: &RuleTable, candidate: &Candidate) -> impl Eq + use<> {
    let Cause { mistakes, changes } = describe_rule(rules, candidate);
    let names = mistakes.iter().map(|mistake| mistake.name).collect_vec();
    (names, changes, std::mem::discriminant(&candidate.finish.stop), candidate.finish.offset)
}

/// Describes candidates that behave alike. A named mistake is preferred, and then the day's order.
pub(super) fn describe(day: &Day, rules: &RuleTable, alike: &[Candidate]) -> Option<Cause> {
    let best = alike.iter().min_by_key(|candidate| {
        (candidate.finish.changes(), describe_rule(rules, candidate).changes.len())
    })?;
    let mut cause = describe_rule(rules, best);
    let same_finish = alike.iter().filter(|other| other.finish == best.finish);
    let renamed = same_finish
        .map(|other| describe_rule(rules, other))
        .filter(|it| it.changes == cause.changes);
    cause.mistakes = renamed.flat_map(|it| it.mistakes).unique_by(|mistake| mistake.name).collect();

    let round = day.style.map_or("round", |style| style.round);
    let worded_alike =
        alike.iter().filter(|other| description_key(rules, other) == description_key(rules, best));
    let is_exact = worded_alike.map(|other| other.finish).all_equal();
    // Candidates are in the order of their last rounds, so `best` has the lowest.
    let after_some = |last| format!("after a fixed number of {round}s ({last} or more)");
    cause.changes.extend(match best.finish.stop {
        Stop::AtTheEnd => None,
        Stop::After(last) if is_exact => Some(format!("the run stops after {round} {last}")),
        Stop::After(last) => Some(format!("the run stops {}", after_some(last))),
        Stop::GivesUpAfter(last) => {
            Some(format!("the run gives up {} and prints no answer", after_some(last)))
        }
    });
    if best.finish.offset != 0 {
        let direction = if best.finish.offset < 0 { "low" } else { "high" };
        cause.changes.push(format!("the answer is one too {direction}"));
    }
    Some(cause)
}

fn describe_rule(rules: &RuleTable, candidate: &Candidate) -> Cause {
    let Some(rule) = candidate.rule.map(|index| &rules.wrong[index]) else {
        return Cause::default();
    };
    Cause { mistakes: rule.mistakes.clone(), changes: rule.changes.clone() }
}
