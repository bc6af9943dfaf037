//! Runs a compiler or another build tool for any of the languages, and reads what it prints.
//!
//! [`execute`] runs it in the scratch folder, the temporary folder with the submission's copy, and
//! tells a failure of the machine from one of the build. [`BuildOutput::failure`] then picks the first
//! error, which is what a report shows.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use itertools::Itertools;

use crate::output::error_message::of_crash;
use crate::process::{Purpose, Supervisor};
use crate::scratch::Scratch;
use crate::{BuildError, NotRun};

/// A build gets this long, whatever the time limit of the program is.
const BUILD_LIMIT: Duration = Duration::from_secs(600);
/// The most times that a build is tried again after a missing file has been supplied.
pub(super) const MAX_RETRIES: usize = 16;
/// A toolchain gets this long to answer a question about itself.
const QUERY_LIMIT: Duration = Duration::from_secs(60);
/// The most lines that are shown after an error's first.
const CONTEXT_LINES: usize = 4;

/// What a build command printed. The scratch folder's paths in it have not been shortened.
pub(super) struct BuildOutput {
    pub(super) succeeded: bool,
    pub(super) stdout: String,
    pub(super) stderr: String,
    status: ExitStatus,
    /// The line in which it says that the sandbox has denied it something.
    refusal: Option<String>,
}

impl BuildOutput {
    /// The first error of a build that has failed, or its exit status if it has printed none.
    pub(super) fn error(&self, scratch: &Scratch) -> String {
        let text = scratch.plain_output(format!("{}\n{}", self.stdout, self.stderr).as_bytes());
        first_error(&text, &scratch.file_names()).unwrap_or(self.status.to_string())
    }

    /// The lines of the tool's messages, without the source that it quotes as in ` 7 | int x`.
    pub(super) fn messages(&self) -> impl Iterator<Item = &str> {
        let in_margin = |letter: char| letter == ' ' || letter.is_ascii_digit();
        self.stderr.lines().filter(move |line| !line.trim_start_matches(in_margin).starts_with('|'))
    }

    /// What each message that has `start` says between that and `end`.
    pub(super) fn between(&self, start: &str, end: &str) -> impl Iterator<Item = &str> {
        self.messages().filter_map(move |line| Some(line.split_once(start)?.1.split_once(end)?.0))
    }

    pub(super) fn failure(&self, scratch: &Scratch) -> NotRun {
        let (error, refusal) = (self.error(scratch), self.refusal.clone());
        NotRun::DoesNotBuild(BuildError { error, toolchain: None, refusal })
    }
}

/// Runs a build command that has to succeed.
pub(crate) fn run_build(
    command: &Command,
    scratch: &Scratch,
    supervisor: &Supervisor,
) -> Result<(), NotRun> {
    let output = execute(command, Purpose::Build, scratch, supervisor)?;
    if output.succeeded { Ok(()) } else { Err(output.failure(scratch)) }
}

/// Runs one of a toolchain's commands, which may fail.
pub(super) fn execute(
    command: &Command,
    purpose: Purpose,
    scratch: &Scratch,
    supervisor: &Supervisor,
) -> Result<BuildOutput, NotRun> {
    let limit = if purpose == Purpose::Build { BUILD_LIMIT } else { QUERY_LIMIT };
    let kills_before = kills_for_memory();
    let never_stop_early = &mut || false;
    let output =
        supervisor.run(command, purpose, scratch, Stdio::null(), limit, never_stop_early)?;
    let Some(status) = output.status else {
        return Err(NotRun::does_not_build(format!("the build took over {limit:?}")));
    };
    // A lack of disk or memory is checked on the machine itself, and not read from the output, since
    // a student can make a compiler print anything.
    if !status.success() && scratch.is_disk_full() {
        return Err(NotRun::disk_is_full());
    }
    if !status.success() && kills_for_memory() != kills_before {
        return Err(NotRun::Shortage("the machine ran out of memory".into()));
    }
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let refusal = supervisor.refusal_in(&stderr);
    Ok(BuildOutput { succeeded: status.success(), stdout, stderr, status, refusal })
}

/// How many processes Linux has killed for want of memory.
fn kills_for_memory() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// The files that a compiler has read, from the rule for `make` that it wrote to `rule_file`, such
/// as `main.o: main.c grid.h`. The list is empty if it wrote no rule.
pub(super) fn files_read(rule_file: &Path, scratch: &Scratch) -> Vec<PathBuf> {
    let text = scratch.read(rule_file).unwrap_or_default();
    let text = String::from_utf8_lossy(&text).replace("\r\n", "\n");
    // A backslash at the end of a line continues it.
    let text = text.replace("\\\n", " ");
    // The list is split at spaces, so an escaped space in a name is first replaced by NUL.
    let text = text.replace("\\ ", "\0");
    let rule = text.lines().next().unwrap_or_default();
    let (_, files) = rule.split_once(": ").unwrap_or_default();
    files.split_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}

/// A compiler's first error, with the lines that point into the source. If no line looks like such an
/// error, [`of_crash`] picks the message.
fn first_error(output: &str, file_names: &[String]) -> Option<String> {
    let is_error = |line: &&str| {
        ["error:", "error[", "undefined reference"].iter().any(|sign| line.contains(sign))
    };
    let mut lines = output.lines().skip_while(|line| !is_error(line));
    let Some(first) = lines.next() else { return of_crash(output, file_names) };
    let context = lines.take(CONTEXT_LINES).take_while(|line| !line.contains("error"));
    Some([first].into_iter().chain(context).join("\n"))
}
