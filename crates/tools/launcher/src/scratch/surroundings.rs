//! Gives a program what it would find around its own folder, such as a parent project or `.venv`.
//!
//! That may be the whole disk, so only small files nearby are copied, such as a puzzle's input.
//! Everything else is linked. A program can write through a link, so this is a last resort.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::scratch::{Scratch, children, is_left_out};

/// Small files are copied from this many folders above the program's own.
const LEVELS_UP: usize = 2;
/// The most files and folders that are looked at below each of those.
const MAX_ENTRIES: usize = 1000;
const MAX_FILE_BYTES: u64 = 64 << 10;

/// Adds the surroundings of the program's folder, which has been copied already.
pub(crate) fn add(scratch: &mut Scratch) -> io::Result<()> {
    let own_folder = scratch.home.clone();
    // The top of the disk, and folders such as `/home` and `/tmp`, are nobody's project.
    let is_shared = |folder: &Path| folder.parent().and_then(Path::parent).is_none();
    let above = own_folder.ancestors().skip(1).take(LEVELS_UP);
    for folder in above.filter(|folder| !is_shared(folder)) {
        for file in small_files(folder) {
            scratch.add(&file)?;
        }
    }
    link_the_rest(scratch, own_folder.ancestors().last().unwrap_or(&own_folder));
    Ok(())
}

/// The small files in and below a folder, the nearest first.
fn small_files(folder: &Path) -> Vec<PathBuf> {
    let mut queue = VecDeque::from([folder.to_owned()]);
    let mut files = Vec::new();
    for _ in 0..MAX_ENTRIES {
        let Some(path) = queue.pop_front() else { break };
        let Ok(metadata) = path.symlink_metadata() else { continue };
        if metadata.is_dir() && queue.len() < MAX_ENTRIES {
            queue.extend(children(&path).into_iter().filter(|child| !is_left_out(child)));
        } else if metadata.is_file() && metadata.len() <= MAX_FILE_BYTES {
            files.push(path);
        }
    }
    files
}

/// Links whatever the copy of `folder` lacks to its original, and does so in each folder below.
fn link_the_rest(scratch: &Scratch, folder: &Path) {
    for original in children(folder) {
        let copy = scratch.copy_of(&original);
        match fs::symlink_metadata(&copy) {
            Ok(metadata) if metadata.is_dir() => link_the_rest(scratch, &original),
            Ok(_) => {}
            // Windows lets only some users make links, and the program may need none.
            Err(_) => drop(link(&original, &copy)),
        }
    }
}

#[cfg(unix)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, copy)
}

#[cfg(windows)]
fn link(original: &Path, copy: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if original.is_dir() { symlink_dir(original, copy) } else { symlink_file(original, copy) }
}
