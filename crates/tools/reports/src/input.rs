//! Which day and input a result is about.

use std::path::Path;

use puzzle_core::Day;

/// A day, and the input that it was given.
pub struct Input<'a> {
    /// What the day's crate exports.
    pub day: &'a Day,
    /// The day of the month.
    pub number: u8,
    /// The day's short name, as it is typed in a command.
    pub day_id: String,
    /// The input's name, which may not be safe to print.
    pub name: &'a Path,
    /// Whether the input is the built-in example.
    pub is_example: bool,
}
