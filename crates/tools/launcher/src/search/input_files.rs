//! The files in which a program may look for its input: those that are there, and those it names.
//!
//! To grade a program that opens a fixed name such as `input.txt`, the grader puts each test input in
//! that file, in a temporary copy of the program's folder (`scratch`). This module finds the files to
//! try. Each [`InputFile`] has the path of the user's file and, as `original`, its contents if they are
//! a puzzle input.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::convention::InputFile;
use crate::download::MAX_INPUT_BYTES;
use crate::run::executable::Executable;
use crate::scratch::paths::{ends_like, resolve};

/// The puzzle inputs among the program's files, the largest first. That includes files which are
/// compiled in, as with Rust's `include_str!`.
pub(super) fn present(program: &Executable) -> Vec<InputFile> {
    let embedded = &program.candidate.embedded;
    let paths = program.scratch.files.iter().chain(embedded).unique();
    let mut files = paths.map(|path| at(program, path.clone())).collect_vec();
    // A compiled-in file counts even if it is absent or blank, since people often leave their input
    // out of what they share.
    let is_blank =
        |path: &Path| contents(program, path).unwrap_or_default().trim_ascii().is_empty();
    files.retain(|file| {
        let is_input = file.original.is_some();
        is_input || (embedded.contains(&file.path) && is_blank(&file.path))
    });
    files.sort_by_key(|file| Reverse(file.original.as_ref().map(|contents| contents.len())));
    files
}

/// The file at this path, which need not exist.
pub(super) fn at(program: &Executable, path: PathBuf) -> InputFile {
    let is_input = &program.supervisor.settings.is_input;
    let original = contents(program, &path).filter(|contents| is_input(contents));
    InputFile { path, original: original.map(Arc::from) }
}

/// The file that a program opens by this name, when it runs in `folder`. If that file does not exist,
/// it gets the contents of an input whose name differs only in folder or letter case, as
/// `data/day11.txt` does from `data\Day11.txt`.
pub(super) fn named(program: &Executable, folder: &Path, name: &Path) -> Option<InputFile> {
    // The name is either a full path in the copy, or relative to `folder`.
    let path = program.scratch.original_of(name).or_else(|| resolve(folder, name))?;
    let mut file = at(program, path);
    let last_name = name.to_str()?.rsplit(['/', '\\']).next()?;
    if file.original.is_none() && !file.path.exists() {
        let paths = program.scratch.files.iter().chain(&program.candidate.embedded);
        let namesakes = paths.filter(|other| ends_like(other, last_name));
        let inputs = namesakes.filter_map(|other| at(program, other.clone()).original);
        file.original = inputs.min_by_key(|contents| Reverse(contents.len()));
    }
    Some(file)
}

/// The contents of one of the user's files. For a student's program, only files that have been copied
/// are read, since it can name any path.
fn contents(program: &Executable, path: &Path) -> Option<Vec<u8>> {
    let is_student_work = program.supervisor.settings.setup.is_student_work();
    if is_student_work && !program.scratch.files.iter().any(|copied| copied == path) {
        return None;
    }
    // Files of size 0 are not read. Some virtual files, as in `/proc`, have that size and never end.
    let size = path.metadata().ok()?.len();
    if size == 0 || size > MAX_INPUT_BYTES {
        return None;
    }
    fs::read(path).ok()
}
