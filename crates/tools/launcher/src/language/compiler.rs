//! Runs a build command, and picks the first error out of what it prints.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use crate::output::error_message::of_crash;
use itertools::Itertools;

use crate::NotRun;
use crate::process::{self, disk};
use crate::scratch::Scratch;

/// A build gets this long, whatever a case gets.
const BUILD_LIMIT: Duration = Duration::from_secs(600);

/// What a tool prints when the machine has too little memory for it.
const MEMORY_MESSAGES: [&str; 3] = [
    "virtual memory exhausted",
    "Killed signal terminated program",
    "insufficient memory for the Java Runtime",
];

/// What a build command printed, with its paths as they were.
pub(super) struct BuildOutput {
    pub(super) succeeded: bool,
    pub(super) stdout: String,
    pub(super) stderr: String,
    status: ExitStatus,
}

impl BuildOutput {
    /// The first error of a build that has failed.
    pub(super) fn failure(&self, scratch: &Scratch) -> NotRun {
        let text = scratch.readable(format!("{}\n{}", self.stdout, self.stderr).as_bytes());
        let error = first_error(&text, &scratch.file_names());
        NotRun::DoesNotBuild(error.unwrap_or(self.status.to_string()))
    }
}

/// Runs a build command that has to succeed.
pub(crate) fn run_build(
    command: Command,
    scratch: &Scratch,
    stop: &AtomicBool,
) -> Result<(), NotRun> {
    let output = execute(command, stop)?;
    if output.succeeded { Ok(()) } else { Err(output.failure(scratch)) }
}

/// Runs a build command that may fail.
pub(super) fn execute(mut command: Command, stop: &AtomicBool) -> Result<BuildOutput, NotRun> {
    command.stdin(Stdio::null());
    let output = process::run(command, BUILD_LIMIT, stop, &mut || false)?;
    let Some(status) = output.status else {
        return Err(NotRun::DoesNotBuild(format!("the build took over {BUILD_LIMIT:?}")));
    };
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    if !status.success() {
        if output.says(disk::FULL_MESSAGE) || disk::is_full(&env::temp_dir()) {
            return Err(NotRun::disk_is_full());
        }
        let is_killed = status.to_string().contains("SIGKILL");
        if is_killed || MEMORY_MESSAGES.iter().any(|message| output.says(message)) {
            return Err(NotRun::Shortage("the machine ran out of memory".into()));
        }
    }
    Ok(BuildOutput { succeeded: status.success(), stdout, stderr, status })
}

/// The files that a compiler has read, from the rule for `make` that it wrote to `rule_file`.
pub(super) fn files_read(rule_file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(rule_file).unwrap_or_default().replace("\r\n", "\n");
    // Words are split at spaces, so those within a name are hidden meanwhile.
    let text = text.replace("\\\n", " ").replace("\\ ", "\0");
    let rule = text.lines().next().unwrap_or_default();
    let (_, files) = rule.split_once(": ").unwrap_or_default();
    files.split_whitespace().map(|file| file.replace('\0', " ").into()).collect()
}

/// A compiler's first error, with the lines that point into the source, or else as [`of_crash`].
fn first_error(output: &str, file_names: &[String]) -> Option<String> {
    let is_error = |line: &&str| {
        ["error:", "error[", "undefined reference"].iter().any(|sign| line.contains(sign))
    };
    let mut lines = output.lines().skip_while(|line| !is_error(line));
    let Some(first) = lines.next() else { return of_crash(output, file_names) };
    let context = lines.take(4).take_while(|line| !line.contains("error"));
    Some([first].into_iter().chain(context).join("\n"))
}
