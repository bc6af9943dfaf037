//! Makes the record of a run from what the program has printed and written.
//!
//! The answer is looked for on standard output, then on standard error, and then in a file that the
//! program has written. The first of these that states one becomes the run's `output`, which is graded.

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
            refusal: supervisor.refusal_in(&stderr).or_else(|| supervisor.refusal_in(&stdout)),
            ..Run::new(exit, captured.time, stdout)
        };
        // A program that ends with "Press any key" crashes, since its input is at an end. That counts
        // as success if it has printed a number.
        let stderr_before_prompt = error_message::before_end_of_input(&stderr);
        let stderr_before_prompt = stderr_before_prompt.filter(|_| run.exit != Exit::OutOfTime);
        let crashed_at_prompt = stderr_before_prompt.is_some();
        if run.succeeded() || crashed_at_prompt {
            let stderr = stderr_before_prompt.unwrap_or(&stderr);
            if let Some((source, output)) = self.answer_elsewhere(&run, stderr) {
                run.source = source;
                run.output = output;
            }
        }
        if crashed_at_prompt && !whole_numbers(&run.output).is_empty() {
            run.exit = Exit::Success;
        }
        run
    }

    /// If a run has no answer on standard output, this finds one on standard error or in a file, and
    /// returns the place and its text. It is not done if the grader has called a single function.
    fn answer_elsewhere(&self, run: &Run, stderr: &str) -> Option<(OutputSource, String)> {
        let settings = &self.supervisor.settings;
        let is_call = matches!(settings.setup.launch, Launch::Call(_));
        if is_call || (settings.has_answer)(&run.output) {
            return None;
        }
        // A program may catch an error, print it and exit with 0. A number in that message is no
        // answer.
        let reports_error = run.missing_file.is_some() || error_message::has_trace(stderr);
        let stderr = error_message::without_warnings(stderr);
        if !reports_error && (settings.has_answer)(&stderr) {
            return Some((OutputSource::Stderr, stderr));
        }
        let (path, text) = self.only_answer_written()?;
        // The file is emptied. If the next run writes nothing, it must not be credited with this
        // answer.
        self.scratch.put(&path, Some(b"")).ok()?;
        let name = path.file_name()?.to_string_lossy().into();
        Some((OutputSource::File(name), text))
    }

    /// The path and text of the file with an answer that the program has written in its copied
    /// folders. It is `None` unless there is exactly one. Binary files and puzzle inputs do not
    /// count.
    fn only_answer_written(&self) -> Option<(PathBuf, String)> {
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
        watch.written_files(&top_of_copy).filter_map(with_answer).exactly_one().ok()
    }
}
