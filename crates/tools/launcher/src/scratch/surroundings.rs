//! Gives the user's own program what it would find around its folder, such as a parent project.
//!
//! A program runs in a temporary copy that mirrors absolute paths: `/home/a/x.py` becomes
//! `copy/home/a/x.py`. If it fails there, it may need any other file on the disk. Small files nearby
//! are then copied, so that a test case can replace one that is the puzzle's input. Everything else
//! gets a link to its original.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::left_out::is_left_out;
use super::paths::children;
use super::{Scratch, files};
use crate::{Confinement, NotRun, Setup};

/// Small files are copied from this many folders above the program's own.
const LEVELS_UP: usize = 2;
/// Below each of those, the search goes this deep, which reaches `inputs/2020/11/input.txt`.
const MAX_DEPTH: usize = 4;
/// The most files and folders that are looked at below each of those.
const MAX_ENTRIES: usize = 1000;
const MAX_FILE_BYTES: u64 = 64 << 10;

/// The surroundings are added in passes, and the program is tried again after each. This is what one
/// pass adds to what is there already.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// Everything but build caches. A build tool could not write to a linked cache, but makes a new
    /// one if there is none.
    AllButCaches,
    /// The build caches, since a script may start what has been built there.
    Caches,
}

/// The passes to try, in order, for a program that does not work in its own folder alone. A student's
/// gets none, since what lies around it is classmates' work. Caches are added only for the user's own
/// command, which may start something already built, such as `target/release/day11`.
pub(crate) fn passes(setup: &Setup) -> &'static [Pass] {
    if setup.is_student_work() {
        &[]
    } else if setup.has_commands() {
        &[Pass::AllButCaches, Pass::Caches]
    } else {
        &[Pass::AllButCaches]
    }
}

/// Adds the surroundings of the program's folder, and tells whether the copy has gained anything.
pub(crate) fn add(
    scratch: &mut Scratch,
    pass: Pass,
    confinement: Confinement,
) -> Result<bool, NotRun> {
    let (original_folder, files_before) = (scratch.original_folder.clone(), scratch.files.len());
    if pass == Pass::AllButCaches {
        // The top of the disk, and folders such as `/home` and `/tmp`, are nobody's project.
        let is_shared = |folder: &Path| folder.parent().and_then(Path::parent).is_none();
        let above = original_folder.ancestors().skip(1).take(LEVELS_UP);
        for folder in above.filter(|folder| !is_shared(folder)) {
            for file in small_files(folder) {
                scratch.add(&file)?;
            }
        }
    }
    let top_of_disk = original_folder.ancestors().last().unwrap_or(&original_folder);
    scratch.make_folder(&scratch.copy_of(top_of_disk))?;
    // Links need the sandbox, which blocks writing through them, or else the user's `--no-sandbox`.
    let may_link = confinement != Confinement::Unavailable;
    let has_linked = may_link && link_the_rest(scratch, top_of_disk, pass);
    Ok(has_linked || scratch.files.len() > files_before)
}

/// The small files in and below a folder, the nearest first.
fn small_files(folder: &Path) -> Vec<PathBuf> {
    let at_depth = |depth| {
        let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
        let kept = walk.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry.path()));
        kept.flatten().filter(move |entry| entry.depth() == depth)
    };
    let entries = (1..=MAX_DEPTH).flat_map(at_depth).take(MAX_ENTRIES);
    let is_small = |file: std::fs::Metadata| file.is_file() && file.len() <= MAX_FILE_BYTES;
    entries
        .filter(|entry| entry.metadata().is_ok_and(is_small))
        .map(|entry| entry.into_path())
        .collect()
}

/// Links whatever the copy of `folder` lacks to its original, and does so in each copied folder below.
/// It tells whether it has linked anything.
fn link_the_rest(scratch: &Scratch, folder: &Path, pass: Pass) -> bool {
    let mut has_linked = false;
    for original in children(folder) {
        let copy = scratch.copy_of(&original);
        if let Ok(existing) = copy.symlink_metadata() {
            if existing.is_dir() {
                has_linked |= link_the_rest(scratch, &original, pass);
            }
            continue;
        }
        let is_cache = original.join("CACHEDIR.TAG").exists();
        let its_pass = if is_cache { Pass::Caches } else { Pass::AllButCaches };
        if its_pass == pass {
            // A failure is no error. Windows lets only some users make links, and none may be needed.
            has_linked |= files::symlink(&original, &copy).is_ok();
        }
    }
    has_linked
}
