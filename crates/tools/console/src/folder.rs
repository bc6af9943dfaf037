//! Lists a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use puzzle_core::Error;

use crate::text::shown;

/// What a folder holds, in order of name. Hidden files, such as a Mac's `._NAME.txt`, are left out.
pub fn files_in(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let files = fs::read_dir(dir).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let files = files.map_err(|error| format!("cannot list {}: {error}", shown(dir)))?;
    let visible = files.iter().filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
    Ok(visible.map(fs::DirEntry::path).sorted().collect())
}
