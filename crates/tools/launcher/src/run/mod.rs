//! The record of one run of a program. `executable` starts the run, `disk` watches what it writes,
//! and `reading` makes the record from its output.

mod disk;
pub(crate) mod executable;
pub(crate) mod missing_file;
mod reading;

use std::time::Duration;

use crate::MissingFile;
use crate::not_run::tells_of_shortage;
use crate::output::shorten::KEPT_START;

/// The most lines that [`Run::first_output`] returns.
const FIRST_LINES: usize = 10_000;
/// The most bytes that it returns. That is well within the start of the output that is kept whole.
const FIRST_BYTES: usize = KEPT_START / 2;

/// One run of a program. Its text has no colours and no paths of the temporary folder that it ran
/// in, but may hold other control characters.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// How long it took.
    pub time: Duration,
    /// What it has printed. Very long output has lost most of its middle.
    pub output: String,
    /// Where it has printed that.
    pub source: OutputSource,
    /// If the grader has called one function of the program, what that returned, if anything.
    pub returned: Option<String>,
    /// The message of a crash, with the place in the program that it names.
    pub message: Option<String>,
    /// The file that it says it cannot open.
    pub missing_file: Option<MissingFile>,
    /// The line in which it says that it was denied something, if it ran in the sandbox.
    pub refusal: Option<String>,
}

/// Where a run's output is taken from: the first of these places that has an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputSource {
    /// Standard output, which is also used if no place has an answer.
    Stdout,
    /// Standard error.
    Stderr,
    /// The one file that the run has written, by its name.
    File(String),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With status 0, or by crashing at a prompt such as "Press any key" after it has printed a
    /// number.
    Success,
    /// In any other way, such as `exit status: 3`.
    Failure(String),
    /// It had to be stopped.
    OutOfTime,
}

impl Run {
    /// A run that has ended like this, and has printed this on standard output.
    pub fn new(exit: Exit, time: Duration, output: String) -> Self {
        let (returned, message, missing_file, refusal) = (None, None, None, None);
        let source = OutputSource::Stdout;
        Self { exit, time, output, source, returned, message, missing_file, refusal }
    }

    /// Whether the program ended well.
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Success
    }

    /// Whether it seems to have failed for lack of memory or disk, which other programs may have used
    /// up.
    pub fn may_lack_memory(&self) -> bool {
        let Exit::Failure(status) = &self.exit else { return false };
        tells_of_shortage(status) || self.message.as_deref().is_some_and(tells_of_shortage)
    }

    /// The start of the output, from which no lines have been dropped. The flag is true if that is
    /// all of the output and the run has succeeded.
    pub fn first_output(&self) -> (&str, bool) {
        let lines = self.output.split_inclusive('\n').take(FIRST_LINES);
        let length = lines.map(str::len).sum::<usize>().min(FIRST_BYTES);
        let length = self.output.floor_char_boundary(length);
        (&self.output[..length], self.succeeded() && length == self.output.len())
    }
}
