//! The interface of a language's module: it offers a [`Language`], and is given a [`Submission`] to
//! build.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::candidate::Candidate;
use super::compiler::{self, BuildOutput};
use super::files::with_extension;
use super::toolchains::Toolchains;
use crate::NotRun;
use crate::process::{Purpose, Supervisor};
use crate::scratch::Scratch;
use crate::scratch::paths::ends_like;

/// The locale for builds and runs. Java cannot open a path with accents under one that has only
/// ASCII.
pub(super) const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// Builds the starting points that are in the given files, with any helpers that they need.
type Build = fn(&Submission, &[PathBuf]) -> Result<Vec<Candidate>, NotRun>;

/// A language whose programs can be built and run from their source.
pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// The commands of its toolchain. The first that is installed gives the toolchain's version.
    pub(super) tools: &'static [&'static str],
    /// The names and texts of the files of a program that is known to be right, for testing the
    /// toolchain. It is empty if every build runs a driver of ours in this language, since that tests
    /// it already.
    pub(super) sample: &'static [(&'static str, &'static str)],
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
    /// The originals of its files, tests included.
    pub(super) files: Vec<PathBuf>,
    /// The function to call, or `None` to run a whole program.
    pub(super) function: Option<&'a str>,
    pub(super) scratch: &'a Scratch,
    pub(super) toolchains: &'a Toolchains,
    pub(super) supervisor: &'a Supervisor<'a>,
}

impl Submission<'_> {
    /// The original file or folder.
    pub(super) fn path(&self) -> &Path {
        &self.scratch.submission
    }

    pub(super) fn is_student_work(&self) -> bool {
        self.supervisor.settings.setup.is_student_work()
    }

    /// Whether it is a single file that may use the files around it. That is never so in a class,
    /// where those files are classmates'.
    pub(super) fn may_use_sibling_files(&self) -> bool {
        self.path().is_file() && !self.is_student_work()
    }

    /// Its files, and those around it that it may use.
    pub(super) fn files_in_reach(&self) -> Vec<PathBuf> {
        let mut files = self.files.clone();
        if self.may_use_sibling_files() {
            files.extend(super::own_files(&self.scratch.own_folder));
        }
        files
    }

    /// The file that Windows or macOS would open by this name, as they ignore letter case.
    pub(super) fn namesake(&self, name: &str) -> Option<PathBuf> {
        self.files_in_reach().into_iter().find(|file| ends_like(file, name))
    }

    /// If the copy lacks `wanted`, this fills it from a file whose path differs only in letter case.
    /// It returns whether it has done so.
    pub(super) fn copy_ignoring_letter_case(&self, wanted: &Path) -> Result<bool, NotRun> {
        let copy = self.scratch.copy_of(wanted);
        let name = wanted.strip_prefix(&self.scratch.own_folder).ok().and_then(Path::to_str);
        let namesake = name.filter(|_| !copy.exists()).and_then(|name| self.namesake(name));
        let Some(namesake) = namesake else { return Ok(false) };
        let contents = match self.is_student_work() {
            true => self.scratch.read(&self.scratch.copy_of(&namesake)),
            false => std::fs::read(namesake).ok(),
        };
        self.scratch.put(&copy, contents.as_deref())?;
        Ok(contents.is_some())
    }

    /// A folder of this name for what is built.
    pub(super) fn build_folder(&self, name: &str) -> Result<PathBuf, NotRun> {
        self.scratch.make_folder(&self.scratch.build_folder().join(name))
    }

    /// Runs a build tool, which may fail.
    pub(super) fn execute(&self, mut command: Command) -> Result<BuildOutput, NotRun> {
        command.env(LOCALE.0, LOCALE.1);
        compiler::execute(&command, Purpose::Build, self.scratch, self.supervisor)
    }

    /// A candidate that starts in the original file `source`, and is run by `words`.
    pub(super) fn candidate(&self, source: &Path, words: Vec<OsString>) -> Candidate {
        let relative = source.strip_prefix(&self.scratch.own_folder).unwrap_or(source);
        Candidate {
            name: relative.iter().map(OsStr::display).join("/"),
            source: source.into(),
            words,
            env: vec![(LOCALE.0.into(), LOCALE.1.into())],
            ..Candidate::default()
        }
    }
}
