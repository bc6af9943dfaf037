//! The ways in which people get day 11 wrong.
//!
//! 1. `variant` describes a right or wrong rule with a struct of settings, among them `counts` and
//!    `edges`.
//! 2. `catalogue` lists the changes to the settings that have a name and advice, and `unnamed`
//!    lists the others.
//! 3. `solver` runs any such rule, and `seating` has its single round.
//! 4. `shrink` makes an input smaller.

mod catalogue;
mod counts;
mod edges;
mod seating;
mod shrink;
pub(crate) mod solver;
mod unnamed;
mod variant;

use puzzle_core::Day;

/// Adds day 11's mistakes, wrong rules, cell name and shrinker to `day`, which keeps its own cases.
pub(crate) fn add_to(day: Day) -> Day {
    day.with_mistakes(catalogue::MISTAKES, day.cases)
        .with_wrong_rules(unnamed::wrong_rules)
        .with_cell_name("seat")
        .with_shrinker(shrink::shrink)
}
