//! The ways in which people get day 24 wrong.
//!
//! 1. `variant` describes a right or wrong rule with a struct of settings.
//! 2. `catalogue` lists the changes to the settings that have a name and advice, and `unnamed`
//!    lists the others.
//! 3. `solver` runs any such rule, and `tiles` stores the floor and advances it by one round.
//! 4. `shrink` makes an input smaller.

mod catalogue;
mod shrink;
pub(crate) mod solver;
mod tiles;
mod unnamed;
mod variant;

use puzzle_core::Day;

/// Adds day 24's mistakes, wrong rules, cell name and shrinker to `day`, which keeps its own cases.
pub(crate) fn add_to(day: Day) -> Day {
    day.with_mistakes(catalogue::MISTAKES, day.cases)
        .with_wrong_rules(unnamed::wrong_rules)
        .with_cell_name("tile")
        .with_shrinker(shrink::shrink)
}
