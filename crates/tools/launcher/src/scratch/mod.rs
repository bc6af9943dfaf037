//! A temporary copy of a program's folders, so that what it writes there changes no original.
//!
//! Each file keeps its whole path below the scratch folder. Relative paths such as `../data` and
//! the names of folders then mean the same in the copy as they do in the original.

pub(crate) mod surroundings;

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use crate::output::lines;
use tempfile::TempDir;

use crate::process::SPAWN_LOCK;

/// The most bytes in the copy.
const MAX_COPY_BYTES: u64 = 256 << 20;
/// The most files and folders in the copy.
pub(crate) const MAX_COPY_ENTRIES: usize = 10_000;

pub(crate) struct Scratch {
    _removed_on_drop: TempDir,
    /// Holds the copy, what is built, and the file that has the current case.
    pub(crate) root: PathBuf,
    /// The program's original folder: the one that was named, or the named file's.
    pub(crate) home: PathBuf,
    /// The originals of the files that have been copied.
    pub(crate) files: Vec<PathBuf>,
    visited: HashSet<PathBuf>,
    bytes: u64,
}

impl Scratch {
    pub(crate) fn new(home: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // The originals may be in a folder that other users cannot enter.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.tempdir()?;
        Ok(Self {
            root: real_path(folder.path())?,
            _removed_on_drop: folder,
            home: home.into(),
            files: Vec::new(),
            visited: HashSet::new(),
            bytes: 0,
        })
    }

    /// The folder for drivers and for what is built. It is made when a file is first put there.
    pub(crate) fn build_folder(&self) -> PathBuf {
        self.root.join("build")
    }

    /// Output as plain text, with paths as they are seen from the program's own folder.
    pub(crate) fn readable(&self, output: &[u8]) -> String {
        // A folder comes before those above it, so that the longest prefix of a path is replaced.
        let mut prefixes = Vec::new();
        for (levels, folder) in self.home.ancestors().enumerate() {
            prefixes.push((self.copy_of(folder), format!("..{MAIN_SEPARATOR}").repeat(levels)));
        }
        for folder in [self.build_folder(), self.root.clone(), self.home.clone()] {
            prefixes.push((folder, String::new()));
        }
        let replacements: Vec<(String, String)> = prefixes
            .into_iter()
            .filter(|(folder, _)| folder.file_name().is_some())
            .map(|(folder, short)| (folder.join("").to_string_lossy().into(), short))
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
        let root = self.home.ancestors().last()?;
        let mut original = root.to_owned();
        for part in copy.strip_prefix(self.copy_of(root)).ok()?.components() {
            match part {
                Component::ParentDir => original = original.parent()?.into(),
                name => original.push(name),
            }
        }
        Some(original)
    }

    /// Copies a file or a folder. It goes breadth first, so the limits leave out the deepest files.
    pub(crate) fn add(&mut self, original: &Path) -> io::Result<()> {
        let mut queue = VecDeque::from([original.to_owned()]);
        while let Some(path) = queue.pop_front() {
            // What cannot be read, such as a broken link, the program could not have read either.
            let Ok(metadata) = fs::metadata(&path) else { continue };
            let size = if metadata.is_file() { metadata.len() } else { 0 };
            if !self.visited.insert(path.clone()) {
                continue;
            }
            if self.visited.len() > MAX_COPY_ENTRIES || self.bytes + size > MAX_COPY_BYTES {
                continue;
            }
            let copy = self.copy_of(&path);
            self.make_room(&copy)?;
            // A link leads to the copy of its target, so that nothing leads back to the originals.
            #[cfg(unix)]
            if path.is_symlink() {
                let Ok(target) = path.canonicalize() else { continue };
                std::os::unix::fs::symlink(self.copy_of(&target), copy)?;
                queue.push_back(target);
                continue;
            }
            if metadata.is_dir() {
                fs::create_dir_all(copy)?;
                queue.extend(children(&path).into_iter().filter(|child| !is_left_out(child)));
            } else if metadata.is_file()
                && let Ok(mut source) = File::open(&path)
            {
                // Linux would refuse to run this file if a new process had it open for writing.
                let _no_spawning = SPAWN_LOCK.read();
                let mut copy = File::create_new(copy)?;
                // Some files that the system makes up have no size, and never end.
                io::copy(&mut io::Read::take(&mut source, size), &mut copy)?;
                // Tools such as `make` go by these times.
                copy.set_modified(metadata.modified()?)?;
                copy.set_permissions(metadata.permissions())?;
                self.bytes += size;
                self.files.push(path);
            }
        }
        Ok(())
    }

    /// Gives a file in the scratch folder these contents, or removes it for `None`.
    pub(crate) fn put(&self, path: &Path, contents: Option<&[u8]>) -> io::Result<()> {
        self.make_room(path)?;
        // A new file cannot be a link that has survived.
        contents.map_or(Ok(()), |contents| File::create_new(path)?.write_all(contents))
    }

    /// Makes the folders above `path` and removes any file there. A program may have replaced one
    /// of them with a link to the user's own files, and nothing may be written through that.
    fn make_room(&self, path: &Path) -> io::Result<()> {
        let is_inside = |folder: &Path| {
            real_path(folder).is_ok_and(|real| real.is_dir() && real.starts_with(&self.root))
        };
        if let Some(folder) = path.parent().filter(|folder| !is_inside(folder)) {
            if !folder.starts_with(&self.root) {
                return Err(io::Error::other("the scratch folder is gone"));
            }
            self.make_room(folder)?;
            fs::create_dir(folder)?;
        }
        let _ = fs::remove_file(path);
        Ok(())
    }
}

/// The absolute path with no links in it. Windows would spell that in a way that many tools reject.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

/// What a folder holds, by name. A folder that cannot be listed holds nothing.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Whether the name is one that people don't see, or that macOS adds to an archive.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// Hidden folders, build caches and Python environments are large, and hold no program's input.
pub(crate) fn is_left_out(path: &Path) -> bool {
    // Node.js packages keep code in hidden folders.
    let is_package = path.components().any(|part| part.as_os_str() == "node_modules");
    let is_cache = ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| path.join(mark).exists());
    path.is_dir() && (is_cache || (is_hidden(path) && !is_package))
}
