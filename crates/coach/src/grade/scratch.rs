//! Where a program runs and finds its input, without a change to anybody's files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;

use puzzle_core::Error;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

/// The most bytes in a copy of a program's folder.
const MAX_COPY_BYTES: u64 = 256 << 20;
/// The most files and folders in it.
const MAX_COPY_ENTRIES: usize = 10_000;

pub(super) struct Scratch {
    _temporary: TempDir,
    /// The program's own folder.
    home: PathBuf,
    /// Where it runs: there, or in a copy.
    folder: PathBuf,
    input: PathBuf,
}

impl Scratch {
    /// With `input_name`, this copies `home`, and inputs go under that name in the copy.
    pub(super) fn new(home: &Path, input_name: Option<&Path>) -> Result<Self, Error> {
        let home = path::absolute(home)?;
        if !home.is_dir() {
            return Err("it is not a folder".into());
        }
        let temporary = tempfile::tempdir()
            .map_err(|error| format!("cannot make a scratch folder: {error}"))?;
        let root = path::absolute(temporary.path())?;
        let Some(name) = input_name else {
            return Ok(Self {
                _temporary: temporary,
                folder: home.clone(),
                home,
                input: root.join("input.txt"),
            });
        };
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.file_name().is_none() || !name.components().all(stays_inside) {
            return Err("--as needs a name inside the folder, such as input.txt; for `../input.txt`, start a folder higher".into());
        }
        let folder = root.join("copy");
        copy(&home, &folder, &root)
            .map_err(|error| format!("cannot copy the folder for --as: {error}"))?;
        Ok(Self { _temporary: temporary, home, input: folder.join(name), folder })
    }

    /// The command with `input` in place: on standard input, in its file, and as the path for `{}`.
    pub(super) fn command(&self, words: &[OsString], input: &[u8]) -> Result<Command, Error> {
        let place = || {
            self.input.parent().map_or(Ok(()), fs::create_dir_all)?;
            // What has the name now may be read-only, or a link that the program made.
            let _ = fs::remove_file(&self.input);
            fs::write(&self.input, input)?;
            File::open(&self.input)
        };
        let stdin =
            place().map_err(|error| format!("cannot put the case under its name: {error}"))?;
        let (program, arguments) = words.split_first().ok_or("there is no program to run")?;
        // A bare name is looked up in PATH. A path may be to what the copy leaves out, such as a build.
        let is_path = Path::new(program).components().count() > 1;
        let places = [self.folder.join(self.translate(program)), self.home.join(program)];
        let found = places.into_iter().find(|path| is_path && path.exists());
        let mut command = Command::new(found.unwrap_or(program.into()));
        command.args(arguments.iter().map(|word| self.translate(word)));
        command.current_dir(&self.folder).stdin(stdin);
        Ok(command)
    }

    /// Fills in `{}`, and keeps a path in the copy unless it leads out of the folder.
    fn translate(&self, word: &OsString) -> OsString {
        if let Some(word) = word.to_str().filter(|word| word.contains("{}")) {
            return word.replace("{}", &self.input.to_string_lossy()).into();
        }
        match Path::new(word).strip_prefix(&self.home) {
            Ok(inside) => self.folder.join(inside).into(),
            Err(_) if Path::new(word).starts_with("..") => self.home.join(word).into(),
            Err(_) => word.clone(),
        }
    }
}

/// Links are followed, so nothing in the copy leads back to the original.
fn copy(from: &Path, to: &Path, scratch: &Path) -> Result<(), Error> {
    let is_left_out = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() > 0
            && entry.file_type().is_dir()
            && (is_hidden || entry.path().join("CACHEDIR.TAG").exists() || entry.path() == scratch)
    };
    // What cannot be listed, such as a broken link, the program could not have read either.
    let entries =
        WalkDir::new(from).follow_links(true).into_iter().filter_entry(|entry| !is_left_out(entry));
    let mut bytes = 0;
    for (index, entry) in entries.flatten().enumerate() {
        bytes += if entry.file_type().is_file() { entry.metadata()?.len() } else { 0 };
        if bytes > MAX_COPY_BYTES || index > MAX_COPY_ENTRIES {
            let limit = format!("{} MiB or {MAX_COPY_ENTRIES} files", MAX_COPY_BYTES >> 20);
            return Err(format!(
                "it is over the limit of {limit}; start in the program's own folder"
            )
            .into());
        }
        let name = entry.path().strip_prefix(from)?;
        if entry.file_type().is_dir() {
            fs::create_dir_all(to.join(name))?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), to.join(name))
                .map_err(|error| format!("{}: {error}", name.display()))?;
        }
    }
    Ok(())
}
