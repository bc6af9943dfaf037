//! The mistakes that people make on days 11 and 24, for `why`, `diff` and `grade` to look for.
//!
//! Each day has a module with its named mistakes, its other wrong rules, a solver that can follow
//! any of them, and a way to make its inputs smaller. They are kept here so that a day's crate
//! holds only its puzzle. No other tool names a day.

mod day11;
mod day24;
#[cfg(test)]
mod tests;

use puzzle_core::Day;

/// Returns the day of the crate with this name, with its mistakes, wrong rules and shrinker.
///
/// Any other day is returned as it is, with whatever its own crate has added.
///
/// ```
/// assert!(day24_lobby::DAY.mistakes.is_empty());
/// let day = mistakes::add_to("day24-lobby", day24_lobby::DAY);
/// assert!(day.mistakes.iter().any(|mistake| mistake.name == "square-steps"));
/// ```
pub fn add_to(crate_name: &str, day: Day) -> Day {
    match crate_name {
        "day11-seats" => day11::add_to(day),
        "day24-lobby" => day24::add_to(day),
        _ => day,
    }
}
