//! Runs a built program once on one *case*, which is a puzzle input.
//!
//! The program lives in `scratch`, a temporary copy of its folder; an *original* is the user's file
//! that a copy stands for. The caller says how the case is to reach the program: by a [`Delivery`], and
//! in the files of [`Inputs`]. This module writes those files, starts the process and returns a
//! [`Run`].

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::disk::{DiskWatch, MAX_WRITTEN_BYTES};
use crate::language::{self, Candidate};
use crate::process::{Purpose, Supervisor, words};
use crate::scratch::Scratch;
use crate::{Exit, NotRun, Run};

/// The file name of the case when it is passed as a relative path. No program would open this name
/// unless it is told to.
pub(crate) const CASE_NAME: &str = "the-case.txt";

/// Where a program runs, and how it is given a case. Any `{}` in its command gets the case's path
/// too.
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

/// What each input file is to hold, by the path of its original. `None` removes it.
pub(crate) type Inputs<'a> = [(&'a Path, Option<&'a [u8]>)];

/// A built submission in its scratch folder, which can be run on one input after another.
pub(crate) struct Executable<'a> {
    pub(crate) scratch: Scratch,
    /// Which of the submission's starting points is run, and with what command.
    pub(crate) candidate: Candidate,
    pub(crate) supervisor: &'a Supervisor<'a>,
    pub(super) watch: DiskWatch,
    /// Whether a run has happened in this folder. After that, a failure to start fails only one case.
    has_run: Cell<bool>,
}

impl<'a> Executable<'a> {
    /// Takes over a scratch folder in which all has been built. The caller then swaps in each
    /// candidate in turn, since they share the folder.
    pub(crate) fn new(scratch: Scratch, supervisor: &'a Supervisor<'a>) -> Result<Self, NotRun> {
        let setup = &supervisor.settings.setup;
        if setup.resets_files {
            scratch.take_snapshot()?;
        }
        // A command such as `cargo run` builds while it runs, so build caches do not count as written.
        let ignores_caches = setup.has_commands();
        let watch = DiskWatch::start(&scratch.root, ignores_caches);
        let watch = watch.map_err(NotRun::cannot_write)?;
        Ok(Self {
            scratch,
            candidate: Candidate::default(),
            supervisor,
            watch,
            has_run: false.into(),
        })
    }

    /// Whether its command has a `{}`, which stands for the case's path.
    pub(crate) fn command_has_case_path(&self) -> bool {
        self.candidate.words.iter().any(|word| word.to_string_lossy().contains("{}"))
    }

    /// Writes `inputs`, and runs the program on `case`. With `None`, there is no file at the case's
    /// path, and no case on standard input.
    ///
    /// A failed [`Run`] counts against the program, while an error means that it cannot be graded. So
    /// the machine is blamed only if a check of it confirms the fault. A program that merely says "No
    /// space left on device", or that deletes its own files, has simply failed.
    pub(crate) fn run(
        &self,
        delivery: &Delivery,
        inputs: &Inputs,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Run, NotRun> {
        let failed = |message: String| {
            let run = Run::new(Exit::Failure("not finished".into()), Duration::ZERO, String::new());
            Ok(Run { message: Some(message), ..run })
        };
        match self.try_to_run(delivery, inputs, case, limit) {
            Ok(run) if run.succeeded() => Ok(run),
            Ok(_) | Err(NotRun::Shortage(_)) if self.watch.has_written_too_much(&self.scratch) => {
                self.watch.remove_written_files(&self.scratch);
                let mebibytes = MAX_WRITTEN_BYTES >> 20;
                failed(format!("it writes more than {mebibytes} MiB to files, or fills the disk"))
            }
            Ok(_) if self.scratch.is_disk_full() => Err(NotRun::disk_is_full()),
            Err(NotRun::NeedsPerson(fault)) if self.has_run.get() => {
                failed(format!("it cannot be run again, having changed its own files: {fault}"))
            }
            // A program that has its input compiled in is rebuilt for each case. If it has run
            // before, a failed build fails only this case.
            Err(NotRun::DoesNotBuild(build)) if self.has_run.get() => failed(build.error),
            other => other,
        }
    }

    fn try_to_run(
        &self,
        delivery: &Delivery,
        inputs: &Inputs,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Run, NotRun> {
        let Self { scratch, supervisor, .. } = self;
        self.prepare_files(delivery, inputs)?;
        let (mut command, stdin) = self.command_with_case(delivery, case)?;
        // If one function is graded, the code of ours that calls it writes its return value here.
        let returned_file = scratch.root.join("returned");
        scratch.put(&returned_file, None)?;
        command.env("GRADER_RETURNED", &returned_file);

        let is_over_limit = &mut self.watch.limit_test(scratch);
        let captured =
            supervisor.run(&command, Purpose::Run, scratch, stdin.into(), limit, is_over_limit)?;
        self.has_run.set(true);
        let returned =
            scratch.read(&returned_file).map(|text| scratch.plain_output(&text).trim().into());
        Ok(Run { returned, ..self.record_of(&captured) })
    }

    /// Undoes the last run if the settings ask for that, writes `inputs`, and rebuilds a program that
    /// has its input compiled in.
    fn prepare_files(&self, delivery: &Delivery, inputs: &Inputs) -> Result<(), NotRun> {
        let Self { scratch, candidate, supervisor, .. } = self;
        if supervisor.settings.setup.resets_files && self.has_run.get() {
            scratch.restore_snapshot()?;
        }
        for &(original, mut contents) in inputs {
            // A file that is compiled in has to exist, so it is emptied and not removed.
            if contents.is_none() && candidate.embedded.iter().any(|path| path == original) {
                contents = Some(b"");
            }
            scratch.put(&scratch.copy_of(original), contents)?;
        }
        if !candidate.rebuild.is_empty() {
            language::run_build(&self.command(&candidate.rebuild, delivery)?, scratch, supervisor)?;
        }
        Ok(())
    }

    /// Writes the case to its file, and returns the command and the file for its standard input.
    fn command_with_case(
        &self,
        delivery: &Delivery,
        case: Option<&[u8]>,
    ) -> Result<(Command, File), NotRun> {
        let scratch = &self.scratch;
        scratch.put(&scratch.case_file(), case)?;
        let mut case_path = OsString::from(scratch.case_file());
        if let Channel::Argument(PathStyle::Name) | Channel::Prompt(PathStyle::Name) =
            delivery.channel
        {
            scratch.put(&scratch.copy_of(&delivery.folder).join(CASE_NAME), case)?;
            case_path = CASE_NAME.into();
        }

        let mut command = self.command(&self.candidate.words, delivery)?;
        let mut stdin = case.unwrap_or_default().to_vec();
        match delivery.channel {
            Channel::Stdin => {}
            Channel::Argument(_) => {
                command.arg(case_path);
            }
            Channel::Prompt(_) => stdin = format!("{}\n", case_path.display()).into(),
        }
        let stdin_file = scratch.root.join("stdin");
        scratch.put(&stdin_file, Some(&stdin))?;
        Ok((command, File::open(stdin_file).map_err(NotRun::cannot_write)?))
    }

    fn command(&self, words: &[OsString], delivery: &Delivery) -> Result<Command, NotRun> {
        let mut command = words::to_command(words, &delivery.folder, &self.scratch)?;
        command.envs(self.candidate.env.clone());
        Ok(command)
    }
}
