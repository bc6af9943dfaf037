//! The record of one run of a program.

pub(crate) mod executable;
pub(crate) mod missing_file;

use std::time::Duration;

use crate::output::shorten::KEPT_START;

use crate::MissingFile;

/// How many lines of output are searched for rounds.
const FIRST_LINES: usize = 10_000;
const MEMORY_MESSAGES: [&str; 4] = ["MemoryError", "OutOfMemory", "allocate memory", "bad_alloc"];

/// One run of a program. Its text has no colours or scratch paths, but may not be safe to print.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// How long it took.
    pub time: Duration,
    /// Its standard output. Very long output has lost most of its middle.
    pub output: String,
    /// What the function that was called returned, if it returned anything.
    pub returned: Option<String>,
    /// The message of a crash, with the place in the program that it names.
    pub message: Option<String>,
    /// The file that it says it cannot open.
    pub missing_file: Option<MissingFile>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With status 0, or by waiting for more input when its work was done.
    Success,
    /// In any other way, such as `exit status: 3`.
    Failure(String),
    /// It had to be stopped.
    OutOfTime,
}

impl Run {
    /// Whether the program ended well.
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Success
    }

    /// Whether the system has killed the program, or refused it memory. Other programs may be why.
    pub fn may_lack_memory(&self) -> bool {
        let Exit::Failure(status) = &self.exit else { return false };
        let message = self.message.as_deref().unwrap_or_default();
        status.contains("SIGKILL") || MEMORY_MESSAGES.iter().any(|sign| message.contains(sign))
    }

    /// The start of the output, which has lost nothing, and whether that is all of it.
    pub fn first_output(&self) -> (&str, bool) {
        let lines = self.output.split_inclusive('\n').take(FIRST_LINES);
        let length = lines.map(str::len).sum::<usize>().min(KEPT_START / 2);
        let length = self.output.floor_char_boundary(length);
        (&self.output[..length], self.succeeded() && length == self.output.len())
    }
}
