//! Reads and writes in the scratch folder: the temporary copy, at `root`, in which a graded program
//! runs and may have left anything. The sandbox lets no program write the folder around it, `outer`.
//!
//! The grader has rights that the program lacks. If it followed a link that the program has made, it
//! would read or overwrite the user's files on the program's behalf. So all of the grader's access to
//! the scratch folder goes through this module.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::paths::real_path;
use super::{SPAWN_LOCK, Scratch};
use crate::NotRun;

/// No more than this is read of a file.
const MAX_READ_BYTES: u64 = 4 << 20;
/// The disk is full if this much more does not fit.
const TEST_BYTES: usize = 64 << 10;

impl Scratch {
    /// The contents of an ordinary file that really is in the scratch folder.
    pub(crate) fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let path = self.inside(path).filter(|path| path.is_file())?;
        let mut contents = Vec::new();
        File::open(path).ok()?.take(MAX_READ_BYTES).read_to_end(&mut contents).ok()?;
        Some(contents)
    }

    /// Gives a file these contents, or removes it for `None`.
    pub(crate) fn put(&self, path: &Path, contents: Option<&[u8]>) -> Result<(), NotRun> {
        let put = self.make_room(path).and_then(|()| match contents {
            // `create_new` fails on a link that could not be removed, and so never writes through one.
            Some(contents) => File::create_new(path)?.write_all(contents),
            None => Ok(()),
        });
        put.map_err(|error| self.why_not_written(error))
    }

    /// Makes sure that there is a real folder at `path`, and returns that.
    pub(crate) fn make_folder(&self, path: &Path) -> Result<PathBuf, NotRun> {
        self.ensure_folder(path).map_err(|error| self.why_not_written(error))?;
        Ok(path.into())
    }

    /// Puts a link to `target` at `path`.
    pub(crate) fn link(&self, target: &Path, path: &Path) -> Result<(), NotRun> {
        let linked = self.make_room(path).and_then(|()| symlink(target, path));
        linked.map_err(|error| self.why_not_written(error))
    }

    /// Whether the disk is full. This is tried in a folder that the program cannot spoil.
    pub(crate) fn is_disk_full(&self) -> bool {
        let file = tempfile::tempfile_in(self.outer.path());
        file.and_then(|mut file| file.write_all(&vec![1; TEST_BYTES])).is_err()
    }

    /// Makes the folders above `path`, and removes whatever is at `path` itself.
    pub(super) fn make_room(&self, path: &Path) -> io::Result<()> {
        self.ensure_folder(path.parent().unwrap_or(path))?;
        // Neither of these follows a link. If both fail, so does whatever needs the room.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        Ok(())
    }

    /// Makes `path` a folder within the scratch folder, in place of any file or link that leads out.
    /// It and `make_room` call each other, going up the path until they meet such a folder.
    pub(super) fn ensure_folder(&self, path: &Path) -> io::Result<()> {
        if self.inside(path).is_some_and(|real| real.is_dir()) {
            return Ok(());
        }
        if path.parent().is_none() || !path.starts_with(&self.root) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        // Without the sandbox, a program can remove the whole scratch folder.
        if path == self.root {
            return fs::create_dir_all(path);
        }
        self.make_room(path)?;
        fs::create_dir(path)
    }

    /// Where a path really leads, if that is in the scratch folder.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        real_path(path).ok().filter(|real| real.starts_with(&self.root))
    }

    /// The reason to report for a failed write. Only a full disk is the machine's fault.
    pub(super) fn why_not_written(&self, error: io::Error) -> NotRun {
        if error.kind() == io::ErrorKind::StorageFull || self.is_disk_full() {
            return NotRun::disk_is_full();
        }
        NotRun::NeedsPerson(format!("cannot write in the copy of its folder: {}", error.kind()))
    }
}

impl Drop for Scratch {
    /// Removes the folder. If that fails, the folders in it are made accessible, so that `TempDir`
    /// can remove them. A program can make a folder that even its owner may not list.
    fn drop(&mut self) {
        #[cfg(unix)]
        if fs::remove_dir_all(self.outer.path()).is_err() {
            let mut folders = vec![self.outer.path().to_owned()];
            while let Some(folder) = folders.pop() {
                let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(0o700));
                let children = super::paths::children(&folder).into_iter();
                folders.extend(children.filter(|child| child.is_dir() && !child.is_symlink()));
            }
        }
    }
}

/// Copies an open file to a path at which there is nothing yet.
pub(super) fn copy(source: File, metadata: &Metadata, path: &Path) -> io::Result<()> {
    // No process may start meanwhile. It would inherit this file, open for writing, and Linux refuses
    // to run such a file.
    let _no_spawning = SPAWN_LOCK.read();
    let mut copy = File::create_new(path)?;
    // Only the stated size is copied. Some virtual files, as in `/proc`, have size 0 and never end.
    io::copy(&mut source.take(metadata.len()), &mut copy)?;
    // Tools such as `make` go by these times.
    copy.set_modified(metadata.modified()?)?;
    copy.set_permissions(for_owner_only(metadata))
}

/// Mode 700 for an executable, and 600 otherwise. A build's `chmod +x` then asks for 700, the only
/// mode that the sandbox lets a student's build set.
fn for_owner_only(metadata: &Metadata) -> fs::Permissions {
    #[cfg(unix)]
    return fs::Permissions::from_mode((metadata.permissions().mode() & 0o100) | 0o600);
    #[cfg(not(unix))]
    metadata.permissions()
}

#[cfg(unix)]
pub(super) fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
pub(super) fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if target.is_dir() { symlink_dir(target, path) } else { symlink_file(target, path) }
}
