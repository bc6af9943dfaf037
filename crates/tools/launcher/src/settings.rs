//! What the launcher is told about the programs that it is to run.
//!
//! The grader fills these in from its command line and from the puzzle. A *case* is one puzzle input
//! that a program is tested on. A *class* is a set of students' submissions, which are not trusted, as
//! opposed to the user's own program. Either runs in a temporary copy of its folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How programs are built and started.
#[derive(Clone, Copy)]
pub enum Launch<'a> {
    /// With the toolchain of the language that the program is written in.
    Source,
    /// Through a driver: a small program of ours that calls the function of this name.
    Call(&'a str),
    /// With the user's own commands, each split into words. `build` may be empty.
    Commands {
        /// This runs once.
        build: &'a [OsString],
        /// This runs for each case, and `{}` in it stands for the case's path.
        run: &'a [OsString],
    },
}

/// Whether builds and runs are confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// They run in the sandbox.
    Sandbox,
    /// This system has no sandbox. A program's copy then gets no links to original files, since the
    /// program could write through them.
    Unavailable,
    /// The user has turned the sandbox off.
    TurnedOff,
}

/// What the user has chosen about how programs are started.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// How they are built and run.
    pub launch: Launch<'a>,
    /// The name under which they open their input, if the user has said it.
    pub input_name: Option<&'a Path>,
    /// The data files that lie among a class's submissions, which every student's program is given.
    /// It is `None` if the program is the user's own.
    pub class_data: Option<&'a [PathBuf]>,
    /// Whether they are confined.
    pub confinement: Confinement,
    /// What a student's program must never read: the cases, the reports and all submissions.
    pub secrets: &'a [PathBuf],
    /// Whether every run starts from the files as they were built. A program could otherwise keep a
    /// secret case, and print it in a run that its author is shown.
    pub resets_files: bool,
}

/// A test of some contents. The caller supplies it, since this crate does not know the puzzle.
type Test<'a, Contents> = Box<dyn Fn(&Contents) -> bool + Sync + 'a>;

/// What holds for every program that one [`Launcher`](crate::Launcher) prepares.
pub struct Settings<'a> {
    /// How programs are started.
    pub setup: Setup<'a>,
    /// The inputs on which a program is tried, to learn how it takes its input. They have different
    /// answers, and are the two smallest cases and then the puzzle's example.
    ///
    /// The first must not be secret, since a program could leak it. It could report a missing file with
    /// that input in its name. The launcher makes such a file and keeps it, so the program could print
    /// the name in a later run that the student is shown.
    pub probes: Vec<Vec<u8>>,
    /// Whether a file's contents are an input for the puzzle.
    pub is_input: Test<'a, [u8]>,
    /// Whether a program's output states an answer, right or wrong.
    pub has_answer: Test<'a, str>,
    /// The longest wait for a run on a probe.
    pub probe_limit: Duration,
    /// Set this to end every program at once.
    pub stop: &'a AtomicBool,
}

impl Setup<'_> {
    /// Whether the programs are students', and not the user's own.
    pub fn is_student_work(&self) -> bool {
        self.class_data.is_some()
    }

    /// Whether they are built and run with the user's own commands.
    pub(crate) fn has_commands(&self) -> bool {
        matches!(self.launch, Launch::Commands { .. })
    }

    /// The user's command that builds and the one that runs. Either may be empty.
    pub(crate) fn commands(&self) -> [&[OsString]; 2] {
        match self.launch {
            Launch::Commands { build, run } => [build, run],
            _ => [&[], &[]],
        }
    }
}
