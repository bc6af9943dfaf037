//! The result of a build: a command that may be the submission's program.
//!
//! A submission may have several files with a `main`. Each gives a [`Candidate`], and the launcher then
//! runs them to choose one. They run in a temporary copy of the files that were handed in, which are
//! called the *originals*.

use std::ffi::OsString;
use std::path::PathBuf;

/// One place at which a submission could start, built and ready to run.
#[derive(Clone, Default)]
pub(crate) struct Candidate {
    /// Its name in reports, such as `src/Main.java`. It has no path of this machine.
    pub(crate) name: String,
    /// The original of its main file.
    pub(crate) source: PathBuf,
    /// Whether another candidate uses its code, which makes it more likely a helper than the program.
    pub(crate) is_helper: bool,
    /// The command that runs it: a program and its arguments. If only one function is graded, this runs
    /// a driver of ours. That gets the case's name as one more argument, and writes what the function
    /// returns to the file that the variable `GRADER_RETURNED` names.
    pub(crate) words: Vec<OsString>,
    /// What that command and `rebuild` need in their environment.
    pub(crate) env: Vec<(OsString, OsString)>,
    /// The originals of the data files that are compiled into it, as by Rust's `include_str!`. They
    /// need not exist.
    pub(crate) embedded: Vec<PathBuf>,
    /// The command that builds it again before each run, after the case has been put in the copies of
    /// `embedded`. It is empty if no file is compiled in.
    pub(crate) rebuild: Vec<OsString>,
}
