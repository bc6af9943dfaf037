//! The `check` command: solves each input that has an `.answers` file, and compares the two.

use std::path::{Path, PathBuf};

use console::answers_file;
use console::days::{self, Entry, inputs_folder};
use console::folder::files_in;
use console::input::Source;
use console::notes;
use console::progress::with_bar;
use console::solve::{Task, parts};
use console::text::shown;
use console::{Status, note};
use itertools::Itertools;
use puzzle_core::{Error, Part};

pub(crate) fn check(dir: Option<PathBuf>, part: Option<Part>) -> Result<Status, Error> {
    let dir = dir.unwrap_or_else(inputs_folder);
    let mut all_outcomes = Vec::new();
    let mut summary = String::new();
    for entry in days::all() {
        let mut outcomes = Vec::new();
        for file in files_of_day(&dir, entry)? {
            let answers = file.with_extension("answers");
            if file.extension() == Some("answers".as_ref()) {
                let outcome = check_one(entry, &answers, part);
                outcomes.push(outcome.unwrap_or_else(|error| console::fail(&error)));
            } else if file.extension() == Some("txt".as_ref()) && !answers.exists() {
                note(format!("skipped {}, which has no .answers file", shown(&file)));
            }
        }
        summary += &format!("{}: {}\n", entry.id(), tally(&outcomes));
        all_outcomes.extend(outcomes);
    }
    note_folders_of_other_days(&dir)?;
    let Some(worst) = all_outcomes.into_iter().max() else {
        let wanted = "expected the folder above dayNN/NAME.txt and dayNN/NAME.answers";
        return Err(format!("nothing to check in {}: {wanted}", shown(&dir)).into());
    };
    Ok(console::print(&summary)?.max(worst))
}

/// The files `dir/dayNN.*`, and then all in `dir/dayNN/`.
fn files_of_day(dir: &Path, entry: &Entry) -> Result<Vec<PathBuf>, Error> {
    let folder = dir.join(entry.id());
    let mut files = files_in(dir)?;
    files.retain(|file| file.with_extension("") == folder);
    if folder.is_dir() {
        files.extend(files_in(&folder)?);
    }
    Ok(files)
}

fn tally(outcomes: &[Status]) -> String {
    if outcomes.is_empty() {
        return "nothing to check".into();
    }
    let passed = outcomes.iter().filter(|&&outcome| outcome == Status::Success).count();
    format!("{passed} passed, {} failed", outcomes.len() - passed)
}

fn note_folders_of_other_days(dir: &Path) -> Result<(), Error> {
    for folder in files_in(dir)?.iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("day") && days::all().iter().all(|entry| entry.id() != name) {
            note(format!("skipped {}, which is not one of this runner's days", shown(folder)));
        }
    }
    Ok(())
}

/// Solves the `.txt` file beside `answers`, and prints each part that differs from its line there.
fn check_one(entry: &Entry, answers: &Path, asked: Option<Part>) -> Result<Status, Error> {
    let expected = answers_file::read(answers, asked)?;
    let source = Source::File(answers.with_extension("txt"));
    // If only one part has an answer so far, only that part is checked.
    let only_part =
        Part::BOTH.into_iter().filter(|part| expected[part.index()].is_some()).exactly_one();
    let asked = asked.or(only_part.ok());
    let task = Task::read(entry, &source, asked)?;
    let solution = with_bar(None, |options| task.solve(options))?;
    notes::from_parser(&source, &solution.notes);
    let mut problems = String::new();
    for part in parts(asked) {
        let found = console::text::answer(solution.answers[part.index()].as_ref());
        let problem = match &expected[part.index()] {
            Some(expected) if expected == found.trim() => continue,
            Some(expected) => format!("expected {expected}, got {found}"),
            None => format!("got {found}, but the .answers file has no line for it"),
        };
        problems += &format!("{}: part {part}: {problem}\n", shown(source.name()));
    }
    if problems.is_empty() {
        return Ok(Status::Success);
    }
    notes::missing_answers(entry, &source, &solution.answers);
    Ok(console::say(&problems)?.max(Status::Mismatch))
}
