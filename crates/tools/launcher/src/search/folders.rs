//! The folders that a program may have to run from, and paths between folders.

use std::env;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use crate::NotRun;
use crate::run::executable::Executable;
use crate::scratch::real_path;

/// The folder of the program's main file, those above it in the submission, and then the current
/// one. A student's program cannot have been written for the teacher's current folder.
pub(crate) fn run_folders(program: &Executable, is_class: bool) -> Vec<PathBuf> {
    let (home, source) = (&program.scratch.home, &program.candidate.source);
    let source_folder = source.parent().filter(|_| source.is_file()).unwrap_or(home);
    let own = source_folder.ancestors().take_while(|folder| folder.starts_with(home));
    let current = current_folder().filter(|_| !is_class);
    own.map(PathBuf::from).chain(current).unique().collect()
}

pub(crate) fn current_folder() -> Option<PathBuf> {
    real_path(&env::current_dir().ok()?).ok()
}

/// The path that `name` leads to from `folder`.
pub(crate) fn resolve(folder: &Path, name: &Path) -> Result<PathBuf, NotRun> {
    let mut path = folder.to_owned();
    let is_relative = name.components().all(|part| match part {
        Component::Normal(name) => {
            path.push(name);
            true
        }
        Component::ParentDir => path.pop(),
        other => other == Component::CurDir,
    });
    if !is_relative || name.file_name().is_none() {
        return Err(NotRun::NeedsPerson(
            "--as needs a relative path to a file, such as input.txt or ../data/11.txt".into(),
        ));
    }
    Ok(path)
}

/// The name that leads from `folder` to `path`.
pub(crate) fn relative(folder: &Path, path: &Path) -> PathBuf {
    let mut way_up = PathBuf::new();
    for above in folder.ancestors() {
        if let Ok(way_down) = path.strip_prefix(above) {
            return way_up.join(way_down);
        }
        way_up.push("..");
    }
    path.into()
}
