//! The days that the runner is linked with, and where their inputs are. The runner registers them at
//! its start, and commands look them up here.

use std::path::PathBuf;
use std::sync::OnceLock;

use puzzle_core::Day;

/// The registered days. They are global because clap's parser of a DAY argument needs them, and
/// cannot be passed anything.
static DAYS: OnceLock<Vec<Entry>> = OnceLock::new();

/// Makes these the days of every command. Only the first call has an effect.
pub fn register(days: Vec<Entry>) {
    DAYS.get_or_init(|| days);
}

/// The days that were registered, in order.
pub fn all() -> &'static [Entry] {
    DAYS.get().map_or(&[], Vec::as_slice)
}

/// A day that the runner is linked with.
#[derive(Clone, Copy, Debug)]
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

/// The nearest `inputs` at or above the current folder, as a relative path. If there is none, it is
/// `inputs` in the current folder.
pub fn inputs_folder() -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let levels_up = here.ancestors().position(|folder| folder.join("inputs").is_dir());
    std::iter::repeat_n("..", levels_up.unwrap_or(0)).chain(["inputs"]).collect()
}
