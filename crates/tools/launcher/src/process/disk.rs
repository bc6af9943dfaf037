//! Keeps one program from filling the disk that its classmates need.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use crate::scratch::children;

/// The most that the files which one run writes may hold.
pub(crate) const MAX_WRITTEN_BYTES: u64 = 256 << 20;
/// A full disk is the fault of a run that has written more than this.
const HARMLESS_BYTES: u64 = 1 << 20;
/// An empty file takes space too.
const LEAST_FILE_BYTES: u64 = 4096;
/// The disk is full if this much more does not fit.
const TEST_BYTES: usize = 64 << 10;
/// The system's words for a full disk, which runtimes pass on.
pub(crate) const FULL_MESSAGE: &str = "No space left on device";
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Watches what one run writes below a folder.
pub(crate) struct DiskWatch<'a> {
    folder: &'a Path,
    start: SystemTime,
    last_check: Instant,
}

impl<'a> DiskWatch<'a> {
    pub(crate) fn start(folder: &'a Path) -> io::Result<Self> {
        // Files get their times from a clock that is coarser than the system's.
        let start = tempfile::tempfile_in(folder)?.metadata()?.modified()?;
        Ok(Self { folder, start, last_check: Instant::now() })
    }

    /// Whether the run has to be stopped. This is cheap enough to call all the time.
    pub(crate) fn is_over_limit(&mut self) -> bool {
        if self.last_check.elapsed() < CHECK_INTERVAL {
            return false;
        }
        let is_over = self.has_written_too_much();
        self.last_check = Instant::now();
        is_over
    }

    pub(crate) fn has_written_too_much(&self) -> bool {
        let bytes: u64 = self.written_files().iter().map(|file| size(file)).sum();
        bytes > MAX_WRITTEN_BYTES || (bytes > HARMLESS_BYTES && is_full(self.folder))
    }

    pub(crate) fn remove_written_files(&self) {
        for file in self.written_files() {
            // What is left goes with the scratch folder.
            let _ = fs::remove_file(file);
        }
    }

    fn written_files(&self) -> Vec<PathBuf> {
        let (mut waiting, mut files) = (vec![self.folder.to_owned()], Vec::new());
        while let Some(path) = waiting.pop() {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            // A command such as `cargo run` rightly fills a build cache.
            if metadata.is_dir() && !path.join("CACHEDIR.TAG").exists() {
                waiting.extend(children(&path));
            } else if metadata.is_file() && metadata.modified().is_ok_and(|time| time >= self.start)
            {
                files.push(path);
            }
        }
        files
    }
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len().max(LEAST_FILE_BYTES))
}

/// Whether there is no room to write in a folder.
pub(crate) fn is_full(folder: &Path) -> bool {
    let written = tempfile::NamedTempFile::new_in(folder)
        .and_then(|file| fs::write(file.path(), vec![1; TEST_BYTES]));
    written.is_err()
}
