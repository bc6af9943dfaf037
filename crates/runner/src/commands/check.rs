//! The `check` command.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::{EitherOrBoth, Itertools};
use puzzle_core::{Error, Text, printable};

use crate::commands::run::{Task, answer_lines};
use crate::days::inputs_folder;
use crate::input::Source;
use crate::output::console::{self, Status, note, shown};
use crate::output::progress::with_bar;
use crate::{DAYS, Entry};

pub(crate) fn check(dir: Option<PathBuf>) -> Result<Status, Error> {
    let dir = dir.unwrap_or_else(inputs_folder);
    let top = files_in(&dir)?;
    let (mut status, mut summary, mut checked) = (Status::Success, String::new(), 0);
    for entry in DAYS {
        let (own, folder) = (dir.join(entry.id()).with_extension("txt"), dir.join(entry.id()));
        let mut files =
            top.iter().filter(|file| file.with_extension("txt") == own).cloned().collect_vec();
        if folder.is_dir() {
            files.extend(files_in(&folder)?);
        }
        let (mut passed, mut failed) = (0, 0);
        for file in &files {
            let answers = file.with_extension("answers");
            if *file == answers {
                let outcome = check_one(entry, &file.with_extension("txt"), &answers);
                let outcome = outcome.unwrap_or_else(|error| console::fail(&error));
                *if outcome == Status::Success { &mut passed } else { &mut failed } += 1;
                status = status.max(outcome);
            } else if file.extension() == Some("txt".as_ref()) && !answers.exists() {
                note(format!("skipped {}, which has no .answers file", shown(file)));
            }
        }
        checked += passed + failed;
        summary += &match passed + failed {
            0 => format!("{}: nothing to check\n", entry.id()),
            _ => format!("{}: {passed} passed, {failed} failed\n", entry.id()),
        };
    }
    for folder in top.iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("day") && DAYS.iter().all(|entry| entry.id() != name) {
            note(format!("skipped {}, which is no day of this runner", shown(folder)));
        }
    }
    if checked == 0 {
        let wanted = "expected it to hold dayNN/NAME.txt beside dayNN/NAME.answers";
        return Err(format!("nothing to check in {}: {wanted}", shown(&dir)).into());
    }
    Ok(console::print(&summary)?.max(status))
}

fn files_in(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let list = || fs::read_dir(dir)?.map_ok(|file| file.path()).collect::<io::Result<Vec<_>>>();
    let files = list().map_err(|error| format!("cannot list {}: {error}", shown(dir)))?;
    Ok(files.into_iter().sorted().collect())
}

/// Prints each part that differs from its line in `answers`.
fn check_one(entry: &Entry, input: &Path, answers: &Path) -> Result<Status, Error> {
    let expected = Text::read(answers)?;
    let source = Source::File(input.into());
    let task = Task::read(entry, &source, None)?;
    let found = answer_lines(&with_bar(None, |options| task.solve_timed(options, true))?.0);
    let expected = expected.as_str().lines().map(str::trim).filter(|line| !line.is_empty());
    let mut status = Status::Success;
    for (part, pair) in (1..).zip(expected.map(printable).zip_longest(found)) {
        let problem = match pair {
            EitherOrBoth::Both(expected, found) if expected == found.trim() => continue,
            EitherOrBoth::Both(expected, found) => format!("expected {expected}, got {found}"),
            EitherOrBoth::Right(found) => {
                format!("got {found}, but the .answers file has no line for it")
            }
            EitherOrBoth::Left(_) => {
                return Err(
                    format!("{}: expected two lines, one for each part", shown(answers)).into()
                );
            }
        };
        console::print(&format!("{}: part {part}: {problem}\n", shown(input)))?;
        status = Status::Mismatch;
    }
    Ok(status)
}
