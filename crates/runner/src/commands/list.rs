//! The `list` command.

use console::Status;
use console::days::{self, Entry};
use console::table::Table;
use itertools::Itertools;
use puzzle_core::Error;

pub(crate) fn list() -> Result<Status, Error> {
    let mut rows = vec![["Day", "Title", "Crate", "Extras"].map(String::from)];
    rows.extend(days::all().iter().map(|entry @ Entry { day, name, .. }| {
        let extras = [
            day.style.map(|_| "rounds"),
            day.generate.map(|_| "generator"),
            day.mistakes.first().map(|_| "mistakes"),
        ];
        [entry.id(), day.title.into(), (*name).into(), extras.iter().flatten().join(", ")]
    }));
    console::print_table(&Table { rows, right: 0..0, spare: &[3, 1] })
}
