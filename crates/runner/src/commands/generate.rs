//! The `generate` command.

use console::Status;
use console::days::Entry;
use puzzle_core::{Error, Size};

pub(crate) fn generate(entry: &Entry, seed: u64, size: Option<Size>) -> Result<Status, Error> {
    let generate = entry.day.generate.ok_or_else(|| format!("{} has no generator", entry.id()))?;
    console::print(&generate(seed, size)?)
}
