//! Makes the record of a run from what the program has printed and written.
//!
//! The run's `output`, which is graded, is usually standard output. If a program ends well with no
//! answer there, it is standard error, or else a file that the program has written in the copy of its
//! folder.

use std::path::PathBuf;

use itertools::Itertools;

use super::executable::Executable;
use crate::output::error_message;
use crate::output::numbers::whole_numbers;
use crate::process::CapturedOutput;
use crate::{Exit, Launch, MissingFile, OutputSource, Run};

impl Executable<'_> {
    pub(super) fn record_of(&self, captured: &CapturedOutput) -> Run {
        let Self { scratch, supervisor, .. } = self;
        let stdout = scratch.plain_output(&captured.stdout);
        let stderr = scratch.plain_output(&captured.stderr);
        let exit = match captured.status {
            None => Exit::OutOfTime,
            Some(status) if status.success() => Exit::Success,
            Some(status) => Exit::Failure(status.to_string()),
        };
        let mut run = Run {
            message: error_message::of_crash(&stderr, &scratch.file_names()),
            missing_file: MissingFile::find([&captured.stderr, &captured.stdout], scratch),
            // This is the first line that says that the sandbox has denied something.
            refusal: supervisor.refusal_in(&stderr).or_else(|| supervisor.refusal_in(&stdout)),
            ..Run::new(exit, captured.time, stdout)
        };
        // A program that ends with "Press any key" crashes, since its input is at an end. That counts
        // as success if it has printed a number.
        if run.exit != Exit::OutOfTime
            && let Some(stderr_before_crash) = error_message::before_end_of_input(&stderr)
        {
            self.look_beyond_stdout(&mut run, stderr_before_crash);
            if !whole_numbers(&run.output).is_empty() {
                run.exit = Exit::Success;
            }
        } else if run.succeeded() {
            self.look_beyond_stdout(&mut run, &stderr);
        }
        run
    }

    /// If standard output has no answer, replaces the run's output with standard error or a written
    /// file that has one. With `--call` it does nothing, since only the returned value counts.
    fn look_beyond_stdout(&self, run: &mut Run, stderr: &str) {
        let settings = &self.supervisor.settings;
        let is_call = matches!(settings.setup.launch, Launch::Call(_));
        if is_call || (settings.has_answer)(&run.output) {
            return;
        }
        // A program may catch an error, print it and exit with 0. A number in that message is no
        // answer.
        let reports_error = run.missing_file.is_some() || error_message::has_trace(stderr);
        let stderr = error_message::without_warnings(stderr);
        if !reports_error && (settings.has_answer)(&stderr) {
            (run.source, run.output) = (OutputSource::Stderr, stderr);
        } else if let Some((name, text)) = self.take_written_answer() {
            (run.source, run.output) = (OutputSource::File(name), text);
        }
    }

    /// If exactly one file that the program has written holds an answer, returns its name and text.
    /// Binary files and puzzle inputs do not count. The file is emptied, so that a later run that writes
    /// nothing is not credited with this answer.
    fn take_written_answer(&self) -> Option<(String, String)> {
        let Self { scratch, supervisor, watch, .. } = self;
        let settings = &supervisor.settings;
        let with_answer = |path: PathBuf| {
            let contents = scratch.read(&path)?;
            let is_binary = contents.contains(&0);
            if is_binary || (settings.is_input)(&contents) {
                return None;
            }
            let text = scratch.plain_output(&contents);
            (settings.has_answer)(&text).then_some((path, text))
        };
        let top_of_copy = scratch.copy_of("".as_ref());
        let written = watch.written_files(&top_of_copy);
        let (path, text) = written.filter_map(with_answer).exactly_one().ok()?;
        scratch.put(&path, Some(b"")).ok()?;
        Some((path.file_name()?.to_string_lossy().into(), text))
    }
}
