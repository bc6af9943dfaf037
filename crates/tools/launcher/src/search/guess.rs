//! Guesses the name of an input file that is absent, when no error names it.
//!
//! A C program whose file is absent often says nothing, and prints 0 or crashes. A wrong guess costs
//! only a run, so the source is searched as plain text. The grader then puts a puzzle input under each
//! guessed name, and sees whether the output changes.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::convention::InputFile;
use super::input_files;
use crate::is_data_name;
use crate::language::is_source;
use crate::run::executable::Executable;

/// The name that most programs give their input.
const USUAL_NAME: &str = "input.txt";
/// On a line with one of these words, any quoted text may be a file's name, whatever its extension.
const OPENING_WORDS: [&str; 4] = ["open", "stream", "file", "input"];
/// The most names that are taken from a program's source.
const MAX_QUOTED_NAMES: usize = 16;
const MAX_NAME_BYTES: usize = 100;

/// The absent files that the program may look for from `folder`: those whose names stand in
/// quotation marks in its source, and the usual one.
pub(super) fn absent_files(program: &Executable, folder: &Path) -> Vec<InputFile> {
    // `scratch` is the temporary copy that the program runs in. It lists its files by their originals.
    let scratch = &program.scratch;
    let all_sources = scratch.files.iter().filter(|file| is_source(file));
    let main_first = [&program.candidate.source].into_iter().chain(all_sources).unique();
    let texts = main_first.filter_map(|source| scratch.read(&scratch.copy_of(source)));
    let quoted = texts.flat_map(|text| quoted_names(&String::from_utf8_lossy(&text)));
    let names = quoted.unique().take(MAX_QUOTED_NAMES).chain([USUAL_NAME.into()]);

    let is_absent = |file: &InputFile| {
        !scratch.files.contains(&file.path) && !scratch.copy_of(&file.path).is_dir()
    };
    let files = names.filter_map(|name| input_files::named(program, folder, &name));
    files.filter(is_absent).unique_by(|file| file.path.clone()).collect()
}

/// The quoted texts that may be files' names, such as `day11.txt`, or `seats` in `fopen("seats")`.
fn quoted_names(source: &str) -> Vec<PathBuf> {
    let mut names = Vec::new();
    // A string literal doubles each backslash of a Windows path.
    for line in source.replace("\\\\", "\\").lines() {
        let may_open = OPENING_WORDS.iter().any(|word| line.to_lowercase().contains(word));
        let between_quotes = line.split(['"', '\'']).skip(1).step_by(2);
        for text in between_quotes {
            let has_data_extension =
                Path::new(text).extension().is_some() && is_data_name(text.as_ref());
            if looks_like_path(text) && (has_data_extension || may_open) {
                names.push(text.into());
            }
        }
    }
    names
}

fn looks_like_path(text: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&text.len())
        && text.chars().all(|letter| letter.is_alphanumeric() || " ._-/\\".contains(letter))
}
