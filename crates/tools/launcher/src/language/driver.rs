//! Asks a driver where a program starts. A driver is a small program of ours in the submission's
//! language, from the crate's `drivers` folder. The modules for Python, Java and C# each send theirs a
//! [`Request`], and make a runnable [`Candidate`] of each [`Start`] that comes back.
//!
//! The driver runs in a folder with `request.txt`, whose lines are a key, a tab and a value:
//!
//! - `function`: the function to call. Without it, a whole program is wanted.
//! - `main`: a file in which the program may start.
//! - `helper`: a file that the program may use.
//!
//! A language may add keys. The driver writes `reply.txt`, whose first line is `built`,
//! `does not build`, `no start`, `too old` or `needs package`. After `built` comes a line for each
//! [`Start`], with tabs between its fields. After any of the others comes a message.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::candidate::Candidate;
use super::submission::{Language, Submission};
use crate::NotRun;

/// A place at which the program could start. `N` is how many details its language has.
pub(super) struct Start<const N: usize> {
    /// Its file as it was handed in, and not the temporary copy that is run.
    pub(super) source: PathBuf,
    /// The function as its author knows it, such as `Seats.GameOfFlights`.
    title: String,
    /// Whether the code of another start uses it.
    is_helper: bool,
    /// What the language needs to run it, such as the names of a class and a method.
    pub(super) details: [String; N],
}

impl<const N: usize> Start<N> {
    /// Reads a line of the reply: the file, the title, `used` or `unused`, and then the details.
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        let (source, title, usage) = fields.next_tuple()?;
        let details = fields.map(String::from).collect_array()?;
        Some(Self {
            source: source.into(),
            title: title.into(),
            is_helper: usage == "used",
            details,
        })
    }

    /// The candidate that starts here, and is run by `command`.
    pub(super) fn candidate(&self, submission: &Submission, command: Vec<OsString>) -> Candidate {
        let mut candidate = submission.candidate(&self.source, command);
        candidate.is_helper = self.is_helper;
        if submission.function.is_some() {
            candidate.name = format!("{} in {}", self.title, candidate.name);
        }
        candidate
    }
}

/// What a driver is asked.
pub(super) struct Request<'a> {
    submission: &'a Submission<'a>,
    language: &'a Language,
    text: String,
}

impl<'a> Request<'a> {
    /// Asks for the starts in `mains`, with all of the submission's files as their helpers.
    pub(super) fn new(
        submission: &'a Submission,
        language: &'a Language,
        mains: &[PathBuf],
    ) -> Self {
        let mut request = Self { submission, language, text: String::new() };
        request.add("function", submission.function);
        request.add("main", mains);
        request.add("helper", language.sources(&submission.files));
        request
    }

    /// Adds a line with this key for each of the values.
    pub(super) fn add(&mut self, key: &str, values: impl IntoIterator<Item = impl AsRef<Path>>) {
        for value in values {
            // Writing to a string cannot fail.
            let _ = writeln!(self.text, "{key}\t{}", value.as_ref().display());
        }
    }

    /// Runs the driver, and reads its reply.
    pub(super) fn send<const N: usize>(self, mut driver: Command) -> Result<Vec<Start<N>>, NotRun> {
        let submission = self.submission;
        // Each language has a folder of its own, such as `py`.
        let folder = submission.build_folder(self.language.extensions[0])?;
        submission.scratch.put(&folder.join("request.txt"), Some(self.text.as_bytes()))?;
        driver.current_dir(&folder);
        let output = submission.execute(driver)?;
        if !output.succeeded {
            // A stack trace indents everything but its messages.
            let mut messages = output.stderr.lines().filter(|line| !line.starts_with([' ', '\t']));
            return Err(self.driver_failure(messages.next_back().unwrap_or_default()));
        }
        let reply = submission.scratch.read(&folder.join("reply.txt"));
        let reply = reply.ok_or_else(|| self.driver_failure("the driver has not replied"))?;
        self.parse_reply(&String::from_utf8_lossy(&reply))
    }

    fn parse_reply<const N: usize>(&self, reply: &str) -> Result<Vec<Start<N>>, NotRun> {
        let submission = self.submission;
        let (outcome, rest) = reply.split_once('\n').unwrap_or_default();
        let message = submission.scratch.plain_output(rest.as_bytes()).trim_end().into();
        match outcome {
            "built" => {
                let starts: Option<Vec<_>> = rest.lines().map(Start::parse).collect();
                starts.ok_or_else(|| self.driver_failure("a name has a tab or a line break in it"))
            }
            "too old" => Err(NotRun::Toolchain(message)),
            "needs package" => Err(NotRun::BuildsElsewhere(message)),
            "no start" if submission.function.is_some() => Err(NotRun::NoFunction(message)),
            "no start" => Err(NotRun::NeedsPerson(message)),
            // This is `does not build`, or a reply without a known first line.
            _ => Err(NotRun::does_not_build(message)),
        }
    }

    /// Nothing that a student wrote has run yet, so a driver that fails is no fault of theirs, and a
    /// person has to look at it.
    fn driver_failure(&self, cause: &str) -> NotRun {
        let cause = self.submission.scratch.plain_output(cause.as_bytes());
        let cause = cause.lines().last().unwrap_or_default().trim();
        NotRun::NeedsPerson(format!("its {} files could not be read: {cause}", self.language.name))
    }
}
