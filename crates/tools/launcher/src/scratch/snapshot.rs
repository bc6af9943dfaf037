//! Saves the scratch folder and puts it back, so that a run leaves nothing to the next one.
//!
//! The scratch folder, `root`, is the temporary copy in which a graded program runs. A program could
//! otherwise save a secret test input there, and print it in a later run that its author is shown.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Scratch, files};
use crate::NotRun;

impl Scratch {
    /// Saves the files as they are now, where the program cannot reach them.
    pub(crate) fn take_snapshot(&self) -> Result<(), NotRun> {
        let copied = copy_tree(&self.root, &self.snapshot());
        copied.map_err(|error| match self.why_not_written(error) {
            // The disk is not full, so the fault lies in what the program's build has made.
            NotRun::NeedsPerson(_) => {
                NotRun::does_not_build("its build leaves files that cannot be read".into())
            }
            disk_is_full => disk_is_full,
        })
    }

    /// Replaces all files with those of the snapshot.
    pub(crate) fn restore_snapshot(&self) -> Result<(), NotRun> {
        let restore = || {
            // The old files are moved away, which works even if the program has made a folder
            // impossible to empty.
            let discarded = tempfile::tempdir_in(self.outer.path())?;
            fs::rename(&self.root, discarded.path().join("old"))?;
            drop(discarded);
            copy_tree(&self.snapshot(), &self.root)
        };
        restore().map_err(|error| self.why_not_written(error))
    }

    fn snapshot(&self) -> PathBuf {
        self.root.with_file_name("snapshot")
    }
}

/// Copies a folder, with its links as links.
fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_symlink() {
            files::symlink(&fs::read_link(entry.path())?, &copy)?;
        } else if entry.file_type().is_file() {
            files::copy(File::open(entry.path())?, &entry.metadata()?, &copy)?;
        }
    }
    Ok(())
}
