//! What a language is given to build, and what it has to offer.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;

use super::candidate::Candidate;
use super::compiler::{self, BuildOutput};
use super::files::with_extension;
use super::toolchains::Toolchains;
use crate::NotRun;
use crate::scratch::Scratch;

/// Java cannot open a path with accents under a locale that has only ASCII.
const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// Builds the starting points that are in the given files, with any helpers that they need.
type Build = fn(&Submission, &[PathBuf]) -> Result<Vec<Candidate>, NotRun>;

/// A language whose programs can be built and run from their source.
pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// Whether one function of a program can be graded by itself.
    pub(super) can_call: bool,
    pub(super) build: Build,
}

impl Language {
    /// Those of the files that are in this language.
    pub(super) fn sources(&self, files: &[PathBuf]) -> Vec<PathBuf> {
        with_extension(files, self.extensions)
    }
}

/// What one person handed in, and all that is needed to build it.
pub(super) struct Submission<'a> {
    /// The original file or folder.
    pub(super) path: &'a Path,
    /// The originals of its files, tests included.
    pub(super) files: Vec<PathBuf>,
    /// The function to call, or `None` to run a whole program.
    pub(super) function: Option<&'a str>,
    pub(super) is_class: bool,
    pub(super) toolchains: &'a Toolchains,
    pub(super) scratch: &'a Scratch,
    pub(super) stop: &'a AtomicBool,
}

impl Submission<'_> {
    /// Whether it is one file, which may use those around it. In a class they are classmates'.
    pub(super) fn has_neighbours(&self) -> bool {
        self.path.is_file() && !self.is_class
    }

    /// A folder of this name for what is built.
    pub(super) fn build_folder(&self, name: &str) -> Result<PathBuf, NotRun> {
        let folder = self.scratch.build_folder().join(name);
        fs::create_dir_all(&folder).map_err(NotRun::cannot_write)?;
        Ok(folder)
    }

    /// Runs a build tool, which may fail.
    pub(super) fn execute(&self, mut command: Command) -> Result<BuildOutput, NotRun> {
        command.env(LOCALE.0, LOCALE.1);
        compiler::execute(command, self.stop)
    }

    /// Runs one of the toolchain's own commands. If it fails, the machine is at fault and `advice`
    /// says what to install.
    pub(super) fn ask_toolchain(&self, command: Command, advice: &str) -> Result<String, NotRun> {
        let output = self.execute(command)?;
        if output.succeeded { Ok(output.stdout) } else { Err(NotRun::Toolchain(advice.into())) }
    }

    /// A candidate that starts in the original file `source`, and is run by `words`.
    pub(super) fn candidate(&self, source: &Path, words: Vec<OsString>) -> Candidate {
        let relative = source.strip_prefix(&self.scratch.home).unwrap_or(source);
        Candidate {
            name: relative.iter().map(OsStr::display).join("/"),
            source: source.into(),
            words,
            env: vec![(LOCALE.0.into(), LOCALE.1.into())],
            ..Candidate::default()
        }
    }
}
