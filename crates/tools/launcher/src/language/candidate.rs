//! The result of a build: a command that may be the submission's program.

use std::ffi::OsString;
use std::path::PathBuf;

/// One place at which a submission could start, built and ready to run.
#[derive(Clone, Default)]
pub(crate) struct Candidate {
    /// What is run, such as `src/Main.java`. It has no path of this machine.
    pub(crate) name: String,
    /// The original of its main file.
    pub(crate) source: PathBuf,
    /// Whether another candidate uses its code, which makes it more likely a helper than the program.
    pub(crate) is_helper: bool,
    /// The command that runs it. If a function is called, the case's name is appended, and the
    /// driver writes what the function returns to the file that `GRADER_RETURNED` names.
    pub(crate) words: Vec<OsString>,
    /// What that command and `rebuild` need in their environment.
    pub(crate) env: Vec<(OsString, OsString)>,
    /// The originals of the files that are compiled into it. They need not exist.
    pub(crate) embedded: Vec<PathBuf>,
    /// The command that builds it again before each run, after the case has been put in the copies of
    /// `embedded`. It is empty if no file is compiled in.
    pub(crate) rebuild: Vec<OsString>,
}
