//! A temporary copy of a program's folders, so that what it writes there changes no original.
//!
//! Each file keeps its whole path below the scratch folder. Relative paths such as `../data` and
//! the names of folders then mean the same in the copy as they do in the original.
//!
//! ```text
//! /tmp/.tmpXYZ/                   `outer`, which only the grader can write
//!   fault, snapshot/
//!   scratch/                      `root`, which the program can write
//!     copy/home/ann/hw/mine.py    the copy of /home/ann/hw/mine.py
//!     build/, tmp/, input.txt
//! ```

mod files;
pub(crate) mod left_out;
pub(crate) mod paths;
mod snapshot;
pub(crate) mod surroundings;

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::RwLock;

use tempfile::TempDir;

use crate::NotRun;
use crate::output::lines;
use left_out::is_left_out;
use paths::{children, real_path};

/// The most bytes in the copy.
const MAX_COPY_BYTES: u64 = 256 << 20;
/// The most files and folders in the copy.
pub(crate) const MAX_COPY_ENTRIES: usize = 10_000;

/// A new process briefly shares all our open files, and Linux refuses to run a file that anyone has
/// open for writing. So files are copied under a read lock, and processes start under a write lock.
pub(crate) static SPAWN_LOCK: RwLock<()> = RwLock::new(());

pub(crate) struct Scratch {
    /// Holds `root`, and what is for the grader alone. It is removed when this is dropped.
    outer: TempDir,
    /// All that the program may write: the copy, what is built, and its temporary files.
    pub(crate) root: PathBuf,
    /// The original file or folder that is graded.
    pub(crate) submission: PathBuf,
    /// The program's original folder: `submission` itself, or the folder that holds it if it is a
    /// file.
    pub(crate) original_folder: PathBuf,
    /// The originals of the files that have been copied.
    pub(crate) files: Vec<PathBuf>,
    /// Whether it is a student's. A link that leads out of their folder is then not copied, since it
    /// could lead to the teacher's files.
    is_untrusted: bool,
    /// The originals that `add` has met, whether or not they fitted in the copy.
    visited: HashSet<PathBuf>,
    copied_bytes: u64,
}

impl Scratch {
    /// A copy of the file or folder at this absolute path.
    pub(crate) fn of(submission: &Path, is_untrusted: bool) -> Result<Self, NotRun> {
        let mut scratch = Self::empty()?;
        let folder = if submission.is_dir() {
            submission
        } else {
            submission.parent().unwrap_or(submission)
        };
        scratch.submission = submission.into();
        scratch.original_folder = folder.into();
        scratch.is_untrusted = is_untrusted;
        scratch.add(submission)?;
        Ok(scratch)
    }

    /// A scratch folder that is no copy of anything, as for asking a compiler its version.
    pub(crate) fn empty() -> Result<Self, NotRun> {
        let builder = &mut tempfile::Builder::new();
        // The copy is private, since the originals may be.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let outer = builder.tempdir().map_err(NotRun::cannot_write)?;
        let root = real_path(outer.path()).map_err(NotRun::cannot_write)?.join("scratch");
        fs::create_dir(&root).map_err(NotRun::cannot_write)?;
        Ok(Self {
            outer,
            submission: root.clone(),
            original_folder: root.clone(),
            root,
            files: Vec::new(),
            is_untrusted: true,
            visited: HashSet::new(),
            copied_bytes: 0,
        })
    }

    /// The folder for what is built.
    pub(crate) fn build_folder(&self) -> PathBuf {
        self.root.join("build")
    }

    /// The program's `TMPDIR`.
    pub(crate) fn temporary_folder(&self) -> PathBuf {
        self.root.join("tmp")
    }

    /// The file with the puzzle input that is being tested. `{}` in a command stands for it.
    pub(crate) fn case_file(&self) -> PathBuf {
        self.root.join("input.txt")
    }

    /// The file in which the sandbox says why it could not start a program.
    pub(crate) fn fault_file(&self) -> PathBuf {
        self.root.with_file_name("fault")
    }

    /// Output as plain text, with paths as they are seen from the program's own folder. For a
    /// program in `/home/ann/hw`, the copy of `/home/ann/data/x` is shown as `../data/x`.
    pub(crate) fn plain_output(&self, output: &[u8]) -> String {
        // A folder comes before those above it, so that the longest prefix of a path is replaced.
        let mut prefixes = Vec::new();
        for (levels, folder) in self.original_folder.ancestors().enumerate() {
            prefixes.push((self.copy_of(folder), format!("..{MAIN_SEPARATOR}").repeat(levels)));
        }
        // These prefixes are simply dropped.
        for folder in [self.build_folder(), self.root.clone(), self.original_folder.clone()] {
            prefixes.push((folder, String::new()));
        }
        let with_final_separator = |folder: &Path| folder.join("").to_string_lossy().into_owned();
        let replacements: Vec<(String, String)> = prefixes
            .into_iter()
            // The top of the disk has no name. As a prefix, it would match every `/`.
            .filter(|(folder, _)| folder.file_name().is_some())
            .map(|(folder, short)| (with_final_separator(&folder), short))
            .collect();
        lines::decode(output, &replacements)
    }

    /// The names of the files that have been copied, without their folders.
    pub(crate) fn file_names(&self) -> Vec<String> {
        let names = self.files.iter().filter_map(|path| path.file_name());
        names.map(|name| name.to_string_lossy().into()).collect()
    }

    /// Where the copy of `original` is, or would be. The path must be absolute.
    pub(crate) fn copy_of(&self, original: &Path) -> PathBuf {
        let names = original.components().filter(|part| matches!(part, Component::Normal(_)));
        self.root.join("copy").join(PathBuf::from_iter(names))
    }

    /// The file that a path in the copy stands for, or `None` if the path leads out of the copy.
    pub(crate) fn original_of(&self, copy: &Path) -> Option<PathBuf> {
        let top_of_disk = self.original_folder.ancestors().last()?;
        paths::resolve(top_of_disk, copy.strip_prefix(self.copy_of(top_of_disk)).ok()?)
    }

    /// Copies a file or a folder. It goes breadth first, so the limits leave out the deepest files.
    pub(crate) fn add(&mut self, original: &Path) -> Result<(), NotRun> {
        let mut queue = VecDeque::from([original.to_owned()]);
        while let Some(path) = queue.pop_front() {
            // What cannot be read, such as a broken link, is skipped. The program could not read it
            // either.
            let Ok(metadata) = fs::metadata(&path) else { continue };
            let size = if metadata.is_file() { metadata.len() } else { 0 };
            if !self.visited.insert(path.clone()) {
                continue;
            }
            if self.visited.len() <= MAX_COPY_ENTRIES && self.copied_bytes + size <= MAX_COPY_BYTES
            {
                let next = self.add_one(path, &metadata);
                queue.extend(next.map_err(|error| self.why_not_written(error))?);
            }
        }
        Ok(())
    }

    /// Copies one link, folder or file, and returns what to copy next: a link's target or a folder's
    /// children.
    fn add_one(&mut self, path: PathBuf, metadata: &Metadata) -> io::Result<Vec<PathBuf>> {
        let copy = self.copy_of(&path);
        // A copied link leads to the copy of its target, so that nothing leads back to the originals.
        // Making a link on Windows needs a privilege, so there the user's own links are copied as
        // files. A student's never are, since their targets have to be checked.
        let keeps_links = cfg!(unix) || self.is_untrusted;
        if path.is_symlink() && keeps_links {
            let is_allowed =
                |target: &PathBuf| !self.is_untrusted || target.starts_with(&self.original_folder);
            let Some(target) = path.canonicalize().ok().filter(is_allowed) else {
                return Ok(Vec::new());
            };
            self.make_room(&copy)?;
            files::symlink(&self.copy_of(&target), &copy)?;
            return Ok(vec![target]);
        }
        if metadata.is_dir() {
            self.ensure_folder(&copy)?;
            return Ok(children(&path).into_iter().filter(|child| !is_left_out(child)).collect());
        }
        if metadata.is_file()
            && let Ok(source) = File::open(&path)
        {
            self.make_room(&copy)?;
            files::copy(source, metadata, &copy)?;
            self.copied_bytes += metadata.len();
            self.files.push(path);
        }
        Ok(Vec::new())
    }
}
