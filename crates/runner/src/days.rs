//! The discovered days.

use std::path::PathBuf;

use puzzle_core::Day;

/// Every day that the runner is linked with, in order.
pub static DAYS: &[Entry] = include!(concat!(env!("OUT_DIR"), "/days.rs"));

/// The day crates beside the runner that it is not linked with.
pub(crate) static UNLINKED: &[&str] = include!(concat!(env!("OUT_DIR"), "/unlinked.rs"));

/// A discovered day.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The day of the month.
    pub number: u8,
    /// The name of its crate.
    pub name: &'static str,
    /// What the crate exports.
    pub day: Day,
}

impl Entry {
    /// Its short name, `dayNN`.
    pub fn id(&self) -> String {
        format!("day{:02}", self.number)
    }

    /// Where the user's own input is, or would be.
    pub fn own_input(&self) -> PathBuf {
        inputs_folder().join(format!("{}.txt", self.id()))
    }
}

/// The nearest `inputs` at or above the current folder, as a relative path.
pub(crate) fn inputs_folder() -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let levels_up = here.ancestors().position(|folder| folder.join("inputs").is_dir());
    std::iter::repeat_n("..", levels_up.unwrap_or(0)).chain(["inputs"]).collect()
}
