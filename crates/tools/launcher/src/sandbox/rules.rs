//! What one confined process may do, and how that is passed to it as arguments.
//!
//! To run a program in the sandbox, the grader starts its own executable again ([`Rules::command`]).
//! The new process reads the rules back ([`Request`]), applies them, and becomes the program. Its
//! arguments end in four lists, with an empty word between them:
//!
//! ```text
//! --confined FAULT_FILE  SWITCHES… ""  READABLE… ""  WRITABLE… ""  PROGRAM ARGUMENTS…
//! ```

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

const HIDDEN_ARGUMENT: &str = "--confined";
const NETWORK: &str = "network";
const MAKES_PROGRAMS: &str = "makes-programs";
const UNTRUSTED: &str = "untrusted";

/// What one process and its children may do. A folder stands for all that is below it.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    /// What it may read and run.
    pub(crate) readable: Vec<PathBuf>,
    /// What it may write, as well as read and run.
    pub(crate) writable: Vec<PathBuf>,
    pub(crate) has_network: bool,
    /// Whether it may mark a file as executable, as a linker does.
    pub(crate) makes_programs: bool,
    /// Whether it is a student's. It may then neither lock files nor freely change their modes, since
    /// classmates' programs read the same files.
    pub(crate) is_untrusted: bool,
}

/// What a process that was started by [`Rules::command`] is to do.
pub(super) struct Request {
    /// Where it says why it could not start the program.
    pub(super) fault_file: PathBuf,
    pub(super) rules: Rules,
    /// The program's path and its arguments.
    pub(super) words: Vec<OsString>,
}

impl Rules {
    /// A command that applies these rules. The caller adds the program's path and its arguments.
    pub(crate) fn command(&self, fault_file: &Path) -> Command {
        // Unlike the runner's path, this still works if the runner is rebuilt meanwhile.
        let mut command = Command::new("/proc/self/exe");
        command.arg(HIDDEN_ARGUMENT).arg(fault_file);
        command.args(self.has_network.then_some(NETWORK));
        command.args(self.makes_programs.then_some(MAKES_PROGRAMS));
        command.args(self.is_untrusted.then_some(UNTRUSTED));
        for paths in [&self.readable, &self.writable] {
            // A relative path may be empty, and would then end its list too early.
            command.arg("").args(paths.iter().filter(|path| path.is_absolute()));
        }
        command.arg("");
        command
    }
}

impl Request {
    /// The request in this process's arguments, or `None` if it was started in the ordinary way.
    pub(super) fn of_this_process() -> Option<Self> {
        let mut arguments = env::args_os().skip(1);
        arguments.next().filter(|first| first == HIDDEN_ARGUMENT)?;
        let fault_file = arguments.next()?.into();
        let arguments = arguments.collect_vec();
        let (switches, readable, writable, words) =
            arguments.splitn(4, |word| word.is_empty()).collect_tuple()?;
        let rules = Rules {
            readable: readable.iter().map_into().collect(),
            writable: writable.iter().map_into().collect(),
            has_network: switches.contains(&NETWORK.into()),
            makes_programs: switches.contains(&MAKES_PROGRAMS.into()),
            is_untrusted: switches.contains(&UNTRUSTED.into()),
        };
        Some(Self { fault_file, rules, words: words.into() })
    }
}
