//! Says what could not be read in a program's output, and what was expected.

use std::path::Path;

use coach::compare::{MAX_IDLE_BYTES, MIN_LINE_BYTES, Unreadable};
use console::text::shown;
use itertools::Itertools;
use puzzle_core::Style;

use crate::reports::quote;

/// The program's output, as the user gave it.
pub(crate) struct Output<'a> {
    /// Its name, which may not be safe to print.
    pub(crate) name: &'a Path,
    /// Whether the user has described its lines with `--line`.
    pub(crate) has_pattern: bool,
}

/// The message of the error. `input_size` is the input's width and height, if it is a grid.
pub(super) fn text(
    style: &Style,
    output: &Output,
    cause: &Unreadable,
    input_size: Option<(usize, usize)>,
) -> String {
    let name = style.round;
    let layouts = match input_size {
        Some((width, height)) => format!("layouts of {height} rows of {width} cells, or "),
        None => String::new(),
    };
    let expected = format!("expected {layouts}a count for each {name}, as in `{name} 3: 51`");
    let describe_it =
        format!("describe your line with --line, as in --line '{name} {{round}}: {{count}}'");

    let problem = match cause {
        Unreadable::NoRounds if output.has_pattern => "no line matches --line".into(),
        Unreadable::NoRounds => {
            format!("found no {name}s; {expected}. If you print them in another way, {describe_it}")
        }
        Unreadable::Ambiguous(lines) => {
            let lines = lines.iter().map(|line| format!("`{}`", quote::line(line))).join(" or ");
            format!(
                "cannot tell whether lines such as {lines} give each {name}'s count; {describe_it}"
            )
        }
        Unreadable::OtherWidth(width) => format!("your rows have {width} cells; {expected}"),
        Unreadable::UnevenRows => format!(
            "cannot tell where each layout starts; {expected}. Print an empty line between \
             layouts, and no border"
        ),
        Unreadable::SkipsRounds => format!(
            "it has right {name}s, but seems to leave others out; print every {name}, or number \
             your counts"
        ),
        Unreadable::PastTheEnd => format!(
            "every count is for a {name} past the end of the run; set --rounds, if it is longer"
        ),
        Unreadable::Idle => {
            let (lines, mebibytes) = (MAX_IDLE_BYTES / MIN_LINE_BYTES, MAX_IDLE_BYTES >> 20);
            format!(
                "no new {name} within the limit of {lines} lines or {mebibytes} MiB; {expected}"
            )
        }
    };
    format!("{}: {problem}\n", shown(output.name))
}
