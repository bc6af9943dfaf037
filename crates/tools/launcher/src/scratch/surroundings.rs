//! Gives the user's own program what it would find around its folder, such as a parent project.
//!
//! The program could need any file on the disk, so only small files nearby are copied, such as a
//! puzzle's input. The rest can only be linked. Links are made only if the sandbox blocks writing
//! through them, or if the user has turned the sandbox off.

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

/// What one pass adds to the copy. A later pass keeps what an earlier one has added.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// Everything but build caches. A build tool could not write to a linked cache, but makes a new
    /// one if there is none.
    AllButCaches,
    /// The build caches, since a script may start what has been built there.
    Caches,
}

/// The passes to try, in order, for a program that does not work in its own folder alone. A class
/// gets none, since what lies around a student's folder is their classmates' work.
pub(crate) fn passes(setup: &Setup) -> &'static [Pass] {
    match setup {
        _ if setup.is_student_work() => &[],
        _ if setup.has_commands() => &[Pass::AllButCaches, Pass::Caches],
        _ => &[Pass::AllButCaches],
    }
}

/// Adds the surroundings of the program's folder, and tells whether the copy has gained anything.
pub(crate) fn add(
    scratch: &mut Scratch,
    pass: Pass,
    confinement: Confinement,
) -> Result<bool, NotRun> {
    let (own_folder, files_before) = (scratch.own_folder.clone(), scratch.files.len());
    // The top of the disk, and folders such as `/home` and `/tmp`, are nobody's project.
    let is_shared = |folder: &Path| folder.parent().and_then(Path::parent).is_none();
    let above = own_folder.ancestors().skip(1).take(LEVELS_UP);
    for folder in above.filter(|folder| !is_shared(folder) && pass == Pass::AllButCaches) {
        for file in small_files(folder) {
            scratch.add(&file)?;
        }
    }
    let top = own_folder.ancestors().last().unwrap_or(&own_folder);
    scratch.make_folder(&scratch.copy_of(top))?;
    let has_linked = confinement != Confinement::Unavailable && link_the_rest(scratch, top, pass);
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

/// Links whatever the copy of `folder` lacks to its original, and does so in each folder below.
/// It tells whether it has linked anything.
fn link_the_rest(scratch: &Scratch, folder: &Path, pass: Pass) -> bool {
    let mut has_linked = false;
    for original in children(folder) {
        let copy = scratch.copy_of(&original);
        let is_cache = || original.join("CACHEDIR.TAG").exists();
        has_linked |= match copy.symlink_metadata() {
            Ok(metadata) => metadata.is_dir() && link_the_rest(scratch, &original, pass),
            // The pass for caches links only caches, and the other pass links everything else.
            Err(_) if is_cache() != (pass == Pass::Caches) => false,
            // Windows lets only some users make links, and the program may need none.
            Err(_) => files::symlink(&original, &copy).is_ok(),
        };
    }
    has_linked
}
