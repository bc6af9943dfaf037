//! Resolves, lists and compares paths. The grader decides what a program may read or write by comparing
//! paths, which is sound only if they are absolute and have no links in them.

use std::path::{self, Component, Path, PathBuf};
use std::{env, fs, io};

/// The absolute path with no links in it. On Windows the links stay, since `canonicalize` gives a
/// `\\?\` path there, which many tools reject.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { path::absolute(path) } else { path.canonicalize() }
}

/// Like `real_path`, for a path whose end need not exist yet. The longest start of it that exists is
/// resolved, and the rest is appended.
pub fn resolve_links(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    path.ancestors().find_map(|above| {
        let mut real = real_path(above).ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    })
}

pub(crate) fn current_folder() -> Option<PathBuf> {
    real_path(&env::current_dir().ok()?).ok()
}

/// Where a relative name leads from `folder`, without a look at the disk: `../b` from `/x/a` is
/// `/x/b`. It is `None` if the name is absolute, or leads above the top of the disk.
pub(crate) fn resolve(folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::ParentDir => path = path.parent()?.into(),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

/// The paths in a folder, sorted by name. A folder that cannot be listed gives none.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Whether `path` ends in `name`, in any letter case and with either kind of slash, since a program may
/// have been written on Windows. `x/data/day11.txt` ends like `..\Data\Day11.txt`: any `..` is skipped.
pub(crate) fn ends_like(path: &Path, name: &str) -> bool {
    let mut actual = path.iter().rev();
    let mut wanted = name.rsplit(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    wanted.all(|part| actual.next().is_some_and(|actual| actual.eq_ignore_ascii_case(part)))
}
