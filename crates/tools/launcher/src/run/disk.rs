//! Watches the files that a program writes, so that it cannot fill the disk that its classmates need.
//!
//! A program runs in a temporary *scratch* folder. Any file there that is newer than its build counts
//! as written by it, in this run or an earlier one. Only the build caches of `-- PROGRAM` do not.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use walkdir::{DirEntry, WalkDir};

use crate::scratch::Scratch;

/// A program is stopped once the files that it has written hold more than this in all.
pub(super) const MAX_WRITTEN_BYTES: u64 = 256 << 20;
/// If the disk is full, a program is stopped and blamed already when it has written more than this.
/// With less, something else must have filled the disk.
const MAX_BYTES_ON_FULL_DISK: u64 = 1 << 20;
/// Each file counts as at least this large, since an empty one takes space too.
const LEAST_FILE_BYTES: u64 = 4096;
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Knows which files in the scratch folder are newer than the program's build.
pub(super) struct DiskWatch {
    start: SystemTime,
    /// Whether build caches are left out of the count, since a command such as `cargo run` rightly
    /// fills one.
    ignores_caches: bool,
}

impl DiskWatch {
    pub(super) fn start(folder: &Path, ignores_caches: bool) -> io::Result<Self> {
        // Files get their times from a coarse clock. This waits for its next tick, so that all that
        // has been built is older than `start`.
        let new_file_time = || tempfile::tempfile_in(folder)?.metadata()?.modified();
        let before = new_file_time()?;
        loop {
            let start = new_file_time()?;
            if start != before {
                return Ok(Self { start, ignores_caches });
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// A test of whether a run has to be stopped, which is cheap enough to call all the time. It
    /// looks at the disk only once in each [`CHECK_INTERVAL`].
    pub(super) fn limit_test(&self, scratch: &Scratch) -> impl FnMut() -> bool {
        let mut last_check = Instant::now();
        move || {
            if last_check.elapsed() < CHECK_INTERVAL {
                return false;
            }
            let is_over = self.has_written_too_much(scratch);
            last_check = Instant::now();
            is_over
        }
    }

    pub(super) fn has_written_too_much(&self, scratch: &Scratch) -> bool {
        let size =
            |file: PathBuf| file.metadata().map_or(0, |file| file.len().max(LEAST_FILE_BYTES));
        let bytes: u64 = self.written_files(&scratch.root).map(size).sum();
        bytes > MAX_WRITTEN_BYTES || (bytes > MAX_BYTES_ON_FULL_DISK && scratch.is_disk_full())
    }

    pub(super) fn remove_written_files(&self, scratch: &Scratch) {
        for file in self.written_files(&scratch.root) {
            // A file that cannot be removed now is removed with the scratch folder.
            let _ = fs::remove_file(file);
        }
    }

    /// The ordinary files below a folder that have been written since the start. No link is followed.
    pub(super) fn written_files(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        // Build tools mark their caches with this file.
        let is_ignored =
            |entry: &DirEntry| self.ignores_caches && entry.path().join("CACHEDIR.TAG").exists();
        // A time in the future does not count as new. A file from a zip of another time zone may have
        // one.
        let is_new = |file: fs::Metadata| {
            file.modified().is_ok_and(|time| (self.start..=SystemTime::now()).contains(&time))
        };
        let walk = WalkDir::new(folder).follow_root_links(false).into_iter();
        let entries = walk.filter_entry(move |entry| !is_ignored(entry)).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.filter(move |file| file.metadata().is_ok_and(is_new)).map(DirEntry::into_path)
    }
}
