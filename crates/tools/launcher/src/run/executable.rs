//! A program that has been built and copied, and can be run once it is known where its input goes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::output::error_message;
use crate::output::numbers::whole_numbers;

use crate::language::{self, Candidate};
use crate::process::command;
use crate::process::disk::{self, DiskWatch, MAX_WRITTEN_BYTES};
use crate::process::{self, CapturedOutput};
use crate::scratch::Scratch;
use crate::{Exit, MissingFile, NotRun, Run};

/// The case's short name. No program opens it unless it is told to.
pub(crate) const CASE_NAME: &str = "the-case.txt";

/// Where a program runs and where it is given a case, besides at any `{}` in its command.
pub(crate) struct Delivery {
    /// The original of the folder that it runs from.
    pub(crate) folder: PathBuf,
    pub(crate) channel: Channel,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Channel {
    /// The case is on standard input.
    Stdin,
    /// The case is on standard input, and its path is the last argument.
    Argument(PathStyle),
    /// The case's path is typed on standard input.
    Prompt(PathStyle),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PathStyle {
    /// [`CASE_NAME`], in the folder that the program runs from.
    Name,
    Absolute,
}

pub(crate) struct Executable<'a> {
    pub(crate) scratch: Scratch,
    pub(crate) candidate: Candidate,
    pub(crate) stop: &'a AtomicBool,
}

impl Executable<'_> {
    /// Whether its command says where the case's path goes.
    pub(crate) fn names_case(&self) -> bool {
        self.candidate.words.iter().any(|word| word.to_string_lossy().contains("{}"))
    }

    /// Gives the copy of an input file these contents, or removes it if there are none.
    pub(crate) fn put_input(&self, original: &Path, contents: Option<&[u8]>) -> Result<(), NotRun> {
        // A file that is compiled in has to exist.
        let is_embedded = self.candidate.embedded.iter().any(|path| path == original);
        let contents = contents.or(is_embedded.then_some(b""));
        self.put(&self.scratch.copy_of(original), contents)
    }

    /// Runs the program on `case`, or with no file at the case's path if there is none.
    pub(crate) fn run(
        &self,
        delivery: &Delivery,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Run, NotRun> {
        let Self { scratch, candidate, stop } = self;
        if !candidate.rebuild.is_empty() {
            language::run_build(self.command(&candidate.rebuild, delivery)?, scratch, stop)?;
        }
        let mut command = self.command_with_case(delivery, case)?;
        let returned_path = scratch.root.join("returned");
        self.put(&returned_path, None)?;
        command.env("GRADER_RETURNED", &returned_path);

        let mut watch = DiskWatch::start(&scratch.root).map_err(NotRun::cannot_write)?;
        let output = process::run(command, limit, stop, &mut || watch.is_over_limit())?;
        let mut run = self.read(&output);
        run.returned =
            fs::read(returned_path).ok().map(|text| scratch.readable(&text).trim().into());
        if run.succeeded() {
            return Ok(run);
        }
        if watch.has_written_too_much() {
            watch.remove_written_files();
            run.exit = Exit::Failure("too much written".into());
            let limit = MAX_WRITTEN_BYTES >> 20;
            run.message = Some(format!("it writes over {limit} MiB to files, or all that fits"));
        } else if output.says(disk::FULL_MESSAGE) || disk::is_full(&scratch.root) {
            return Err(NotRun::disk_is_full());
        }
        Ok(run)
    }

    fn command_with_case(
        &self,
        delivery: &Delivery,
        case: Option<&[u8]>,
    ) -> Result<Command, NotRun> {
        let absolute = command::case_path(&self.scratch);
        self.put(&absolute, case)?;
        let mut case_path = OsString::from(absolute);
        if let Channel::Argument(PathStyle::Name) | Channel::Prompt(PathStyle::Name) =
            delivery.channel
        {
            self.put(&self.scratch.copy_of(&delivery.folder).join(CASE_NAME), case)?;
            case_path = CASE_NAME.into();
        }

        let mut command = self.command(&self.candidate.words, delivery)?;
        let mut stdin = case.unwrap_or_default().to_vec();
        match delivery.channel {
            Channel::Stdin => {}
            Channel::Argument(_) => _ = command.arg(case_path),
            Channel::Prompt(_) => stdin = format!("{}\n", case_path.display()).into(),
        }
        let stdin_path = self.scratch.root.join("stdin");
        self.put(&stdin_path, Some(&stdin))?;
        command.stdin(File::open(stdin_path).map_err(NotRun::cannot_write)?);
        Ok(command)
    }

    fn read(&self, captured: &CapturedOutput) -> Run {
        let scratch = &self.scratch;
        let output = scratch.readable(&captured.stdout);
        let stderr = scratch.readable(&captured.stderr);
        // A program that asks for a key after its result finds its input at an end.
        let is_waiting =
            error_message::is_end_of_input(&stderr) && !whole_numbers(&output).is_empty();
        let exit = match captured.status {
            None => Exit::OutOfTime,
            Some(status) if status.success() || is_waiting => Exit::Success,
            Some(status) => Exit::Failure(status.to_string()),
        };
        Run {
            exit,
            time: captured.time,
            output,
            returned: None,
            message: error_message::of_crash(&stderr, &scratch.file_names()),
            missing_file: MissingFile::find([&captured.stderr, &captured.stdout], scratch),
        }
    }

    fn command(&self, words: &[OsString], delivery: &Delivery) -> Result<Command, NotRun> {
        let mut command = command::from_words(words, &delivery.folder, &self.scratch)?;
        command.envs(self.candidate.env.clone());
        Ok(command)
    }

    fn put(&self, path: &Path, contents: Option<&[u8]>) -> Result<(), NotRun> {
        self.scratch.put(path, contents).map_err(NotRun::cannot_write)
    }
}
