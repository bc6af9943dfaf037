//! The interface of a language's module: it offers a [`Language`], and is given a [`Submission`] to
//! build.
//!
//! A submission's files exist twice: the *originals*, which are never changed, and *the copy* in a
//! temporary folder, where the program runs. A submission is either the user's own program, or the
//! work of a student in a *class*, which is not trusted and may use no file but its own.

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

/// Builds each program that starts in one of the given files, with any other files that it needs.
type Build = fn(&Submission, &[PathBuf]) -> Result<Vec<Candidate>, NotRun>;

/// A language whose programs can be built and run from their source.
pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// The commands of its toolchain. The first that is installed gives the toolchain's version.
    pub(super) tools: &'static [&'static str],
    /// A program that is known to be right, as file names and texts, for testing the toolchain. It is
    /// empty if each build runs one of our `drivers`, which already shows that the toolchain works.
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
    /// The temporary folder with the copy.
    pub(super) scratch: &'a Scratch,
    pub(super) toolchains: &'a Toolchains,
    /// Starts processes, in the sandbox and within limits.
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
            files.extend(super::own_files(&self.scratch.original_folder));
        }
        files
    }

    /// The path by which a build tool is to read an original. For a student that is the copy, which
    /// has no classmate's files around it. The user's own files are read where they are.
    pub(super) fn path_for_build(&self, original: &Path) -> PathBuf {
        if self.is_student_work() { self.scratch.copy_of(original) } else { original.into() }
    }

    /// The file that Windows or macOS would open by this name, as they ignore letter case.
    pub(super) fn namesake(&self, name: &str) -> Option<PathBuf> {
        self.files_in_reach().into_iter().find(|file| ends_like(file, name))
    }

    /// Lets a program that asks for `Grid.js` find `grid.js`, as it would on Windows or macOS. If the
    /// copy lacks `wanted`, it is made from its namesake. Returns whether this call made it.
    pub(super) fn copy_ignoring_letter_case(&self, wanted: &Path) -> Result<bool, NotRun> {
        let copy = self.scratch.copy_of(wanted);
        let name = wanted.strip_prefix(&self.scratch.original_folder).ok().and_then(Path::to_str);
        let Some(name) = name else { return Ok(false) };
        if copy.exists() {
            return Ok(false);
        }
        let Some(namesake) = self.namesake(name) else { return Ok(false) };
        // A student's original could be a link to the teacher's files, which the copy leaves out.
        let contents = if self.is_student_work() {
            self.scratch.read(&self.scratch.copy_of(&namesake))
        } else {
            std::fs::read(namesake).ok()
        };
        let Some(contents) = contents else { return Ok(false) };
        self.scratch.put(&copy, Some(&contents))?;
        Ok(true)
    }

    /// A folder of this name for what is built.
    pub(super) fn build_folder(&self, name: &str) -> Result<PathBuf, NotRun> {
        self.scratch.make_folder(&self.scratch.build_folder().join(name))
    }

    /// Runs a build tool. If the build fails, the output says so, and that is no `Err`.
    pub(super) fn execute(&self, mut command: Command) -> Result<BuildOutput, NotRun> {
        command.env(LOCALE.0, LOCALE.1);
        compiler::execute(&command, Purpose::Build, self.scratch, self.supervisor)
    }

    /// A candidate that starts in the original file `source`, and is run by the command `words`.
    pub(super) fn candidate(&self, source: &Path, words: Vec<OsString>) -> Candidate {
        let relative = source.strip_prefix(&self.scratch.original_folder).unwrap_or(source);
        Candidate {
            name: relative.iter().map(OsStr::display).join("/"),
            source: source.into(),
            words,
            env: vec![(LOCALE.0.into(), LOCALE.1.into())],
            ..Candidate::default()
        }
    }
}
