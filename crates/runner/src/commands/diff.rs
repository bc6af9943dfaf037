//! The `diff` command: where somebody's own rounds depart from the rules.
//!
//! Lines (`stream`) become layouts and counts (`recognise`). Each kind of those is compared with
//! the true rounds (`track`), one kind decides (`comparison`), and that is put in words (`explain`).

mod comparison;
mod explain;
mod recognise;
mod stream;
mod track;

use std::path::Path;

use puzzle_core::Error;

use crate::cli::Show;
use crate::input::Subject;
use crate::output::console::{self, Status};
use crate::output::progress::without_bar;
use comparison::Comparison;
use recognise::{Item, Recogniser};
use stream::Lines;

/// After a verdict that later output could still overturn, read this many more lines at most.
const LINES_OF_GRACE: usize = 10_000;
/// An endless stream of other text is refused after this many lines in a row, or bytes.
const MAX_IGNORED_LINES: usize = 1_000_000;
const MAX_IGNORED_BYTES: usize = 32 << 20;

pub(crate) fn diff(show: &Show, mine: &Path) -> Result<Status, Error> {
    if mine == "-" && show.choice.file.as_ref().is_some_and(|file| file == "-") {
        return Err("the input and --mine cannot both be standard input".into());
    }
    let subject = Subject::load(show)?;
    let options = without_bar(show.choice.rounds);
    let mut comparison = Comparison::new(&subject, options, show.day.number)?;
    let mut recogniser = Recogniser::new(&subject, comparison.start());
    let mut lines = Lines::open(mine)?;
    let (mut ignored_lines, mut ignored_bytes, mut grace) = (0, 0, LINES_OF_GRACE);

    while grace > 0 && !comparison.is_final() {
        let decided = comparison.is_decided();
        // Numbers that have never agreed may be no counts at all, so the rounds are worth a wait.
        let Some(line) = lines.next(decided && comparison.has_agreed())? else {
            if let Some(cut_short) = recogniser.finish().filter(|_| !decided) {
                comparison.follow(cut_short)?;
            }
            break;
        };
        let item = recogniser.read(&line);
        let is_layout = matches!(item, Some(Item::Layout(_))) || recogniser.is_within_layout();
        if item.map(|item| comparison.follow(item)).transpose()? == Some(true) {
            (ignored_lines, ignored_bytes) = (0, 0);
        } else if !recogniser.is_within_layout() {
            (ignored_lines, ignored_bytes) = (ignored_lines + 1, ignored_bytes + line.len());
        }
        if !decided {
            grace = LINES_OF_GRACE;
        } else if !is_layout || comparison.has_layouts() {
            // A first layout is read to its end however tall it is, since it would win.
            grace -= 1;
        }
        if !decided && (ignored_lines > MAX_IGNORED_LINES || ignored_bytes > MAX_IGNORED_BYTES) {
            let limit = format!("{MAX_IGNORED_LINES} lines or {} MiB", MAX_IGNORED_BYTES >> 20);
            return Err(format!("{}: no new round within the limit of {limit}", lines.name).into());
        }
    }

    let hint = comparison.part_that_agrees().map(|part| {
        format!("Your output agrees with part {part}; to compare with that, add --part {part}.\n")
    });
    let Some(track) = comparison.into_leader() else {
        return Err(
            format!("{}: found no rounds; expected {}", lines.name, recogniser.expected()).into()
        );
    };
    let (mut report, status) = explain::verdict(track, &subject, &options)?;
    report.extend(hint.filter(|_| status == Status::Mismatch));
    Ok(console::print(&report)?.max(status))
}
