//! The error that `diff` gives when it cannot read rounds in a program's output: what is in the way,
//! and what to print instead. A round is printed as a count, or as a *layout*, which is the whole grid.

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
    // This is what the puzzle calls a round, such as `day`.
    let round_word = style.round;
    let layouts = match input_size {
        Some((width, height)) => format!("layouts of {height} rows of {width} cells, or "),
        None => String::new(),
    };
    let expected =
        format!("expected {layouts}a count for each {round_word}, as in `{round_word} 3: 51`");
    let describe_it =
        format!("describe your line with --line, as in --line '{round_word} {{round}}: {{count}}'");

    let problem = match cause {
        Unreadable::NoRounds if output.has_pattern => "no line matches --line".into(),
        Unreadable::NoRounds => {
            format!(
                "found no {round_word}s; {expected}. If you print them in another way, \
                 {describe_it}"
            )
        }
        Unreadable::Ambiguous(lines) => {
            let lines = lines.iter().map(|line| format!("`{}`", quote::line(line))).join(" or ");
            format!(
                "cannot tell whether lines such as {lines} give each {round_word}'s count; \
                 {describe_it}"
            )
        }
        Unreadable::OtherWidth(width) => format!("your rows have {width} cells; {expected}"),
        Unreadable::UnevenRows => format!(
            "cannot tell where each layout starts; {expected}. Print an empty line between \
             layouts, and no border"
        ),
        Unreadable::SkipsRounds => format!(
            "it has right {round_word}s, but seems to leave others out; print every {round_word}, \
             or number your counts"
        ),
        Unreadable::PastTheEnd => format!(
            "every count is for a {round_word} past the end of the run; set --rounds, if it is \
             longer"
        ),
        // Each line counts as at least `MIN_LINE_BYTES`, so the limit in bytes also limits the lines.
        Unreadable::Idle => {
            let (lines, mebibytes) = (MAX_IDLE_BYTES / MIN_LINE_BYTES, MAX_IDLE_BYTES >> 20);
            format!(
                "no new {round_word} within the limit of {lines} lines or {mebibytes} MiB; {expected}"
            )
        }
    };
    format!("{}: {problem}\n", shown(output.name))
}
