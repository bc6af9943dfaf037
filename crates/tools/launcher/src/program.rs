//! One program: it is copied, built and found once, and can then be run on any input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::language::{self, Candidate, Toolchains};
use crate::process::command;
use crate::run::executable::Executable;
use crate::scratch::surroundings;
use crate::scratch::{Scratch, real_path};
use crate::search::convention::{Convention, InputFile};
use crate::search::folders::{current_folder, relative};
use crate::search::response::Response;
use crate::search::{Trial, best_way};
use crate::{Launch, NotRun, Run, Settings};

/// A folder with more starting points than this holds more than one exercise.
const MAX_CANDIDATES: usize = 8;

/// Prepares the programs of a whole class, from any number of threads. It holds what is built once
/// for all of them, and removes that when it is dropped.
pub struct Launcher<'a> {
    settings: Settings<'a>,
    toolchains: Toolchains,
}

/// A program that is ready to run on any input.
pub struct Program<'a> {
    executable: Executable<'a>,
    convention: Convention,
    opened: Option<InputFile>,
    input_fault: Option<InputFault>,
    fingerprint: u64,
}

/// Why a program does not take its input as it should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputFault {
    /// It ends well, with the same output whatever it is given, as when its input is pasted in.
    SameOutput,
    /// It could not open a file, and none could be supplied. This is its message.
    CannotOpen(String),
    /// It opens this absolute path.
    AbsolutePath(String),
    /// The function opens this file and not the one that it is given. Each case is put there, so
    /// that its answers can still be checked.
    IgnoresParameter(PathBuf),
}

impl<'a> Launcher<'a> {
    /// A launcher that has built nothing yet.
    pub fn new(settings: Settings<'a>) -> Self {
        Self { settings, toolchains: Toolchains::default() }
    }

    /// Copies and builds the program at `path`, and learns how it takes its input.
    pub fn prepare(&self, path: &Path) -> Result<Program<'a>, NotRun> {
        let Settings { launch, stop, class_data, probe_limit, .. } = self.settings;
        if matches!(launch, Launch::Commands { .. }) && !path.is_dir() {
            return Err(NotRun::NeedsPerson("it is not a folder".into()));
        }
        let path = real_path(path)
            .map_err(|error| NotRun::NeedsPerson(format!("cannot open it: {error}")))?;
        let home = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
        let mut scratch = Scratch::new(home).map_err(NotRun::cannot_write)?;
        let data = class_data.into_iter().flatten().flat_map(|file| real_path(file));
        for original in [path.clone()].into_iter().chain(data) {
            scratch.add(&original).map_err(NotRun::cannot_write)?;
        }

        let build = |function| {
            language::build(&self.toolchains, &path, function, class_data.is_some(), &scratch, stop)
        };
        let candidates = match launch {
            Launch::Source => build(None)?,
            Launch::Call(function) => build(Some(function))?,
            Launch::Commands { build, run } => {
                vec![self.build_with_command(build, run, &mut scratch)?]
            }
        };
        let mut executable = Executable { scratch, candidate: Candidate::default(), stop };
        let trial = self.choose(candidates, &mut executable)?;
        let opened = trial.convention.opened_file(&executable, probe_limit).map(|file| InputFile {
            path: self.shown_path(&file.path, &trial.convention.delivery.folder),
            original: file.original.clone(),
        });
        let input_fault = self.input_fault(&trial, opened.as_ref());
        // The folder in which people run their own commands may hold anything.
        let is_all_program = class_data.is_some() || !matches!(launch, Launch::Commands { .. });
        let files = if is_all_program { language::own_files(&path) } else { Vec::new() };
        let fingerprint = checksum(&files, &executable.scratch);
        Ok(Program { executable, convention: trial.convention, opened, input_fault, fingerprint })
    }

    fn build_with_command(
        &self,
        build: &[OsString],
        run: &[OsString],
        scratch: &mut Scratch,
    ) -> Result<Candidate, NotRun> {
        let run_build = |scratch: &Scratch| {
            let command = command::from_words(build, &scratch.home, scratch)?;
            language::run_build(command, scratch, self.settings.stop)
        };
        if !build.is_empty() && run_build(scratch).is_err() {
            surroundings::add(scratch).map_err(NotRun::cannot_write)?;
            run_build(scratch)?;
        }
        Ok(Candidate {
            name: run.iter().map(|word| word.display()).join(" "),
            source: scratch.home.clone(),
            words: run.into(),
            ..Candidate::default()
        })
    }

    /// Puts the candidate that responds best to its input into `executable`. Right answers play no
    /// part, or a student could hand in every guess. Helpers come last, and are tried only if no
    /// other candidate works.
    fn choose(
        &self,
        candidates: Vec<Candidate>,
        executable: &mut Executable<'a>,
    ) -> Result<Trial, NotRun> {
        if candidates.len() > MAX_CANDIDATES {
            return Err(several_programs(candidates.iter()));
        }
        // What lies around a student's source is their classmates' work. A teacher's own command
        // may still need it, for a parent project.
        let is_class = self.settings.class_data.is_some();
        let is_command = matches!(self.settings.launch, Launch::Commands { .. });
        let programs = candidates.iter().filter(|candidate| !candidate.is_helper).count();
        let may_use_surroundings = programs == 1 && (is_command || !is_class);
        let mut tried: Vec<(Candidate, Trial)> = Vec::new();
        for candidate in candidates {
            let works = |(other, trial): &(Candidate, Trial)| !other.is_helper && trial.works();
            if candidate.is_helper && tried.iter().any(works) {
                break;
            }
            executable.candidate = candidate.clone();
            let trial = best_way(executable, &self.settings, may_use_surroundings)?;
            tried.push((candidate, trial));
        }
        let mut best = tried.into_iter().max_set_by_key(|(candidate, trial)| {
            (trial.works(), !candidate.is_helper, trial.convention.response)
        });
        if best.len() != 1 {
            return Err(several_programs(best.iter().map(|(candidate, _)| candidate)));
        }
        let (candidate, trial) = best.remove(0);
        executable.candidate = candidate;
        Ok(trial)
    }

    /// A path from the user's current folder, or else from where the program runs. A class's
    /// reports go to its students, who know only their own folders.
    fn shown_path(&self, path: &Path, run_folder: &Path) -> PathBuf {
        let current = current_folder().filter(|_| self.settings.class_data.is_none());
        let current = current.filter(|folder| path.starts_with(folder));
        relative(current.as_deref().unwrap_or(run_folder), path)
    }

    fn input_fault(&self, trial: &Trial, opened: Option<&InputFile>) -> Option<InputFault> {
        let Settings { launch, input_name, .. } = self.settings;
        let should_open_parameter = matches!(launch, Launch::Call(_)) && input_name.is_none();
        if let Some(file) = opened.filter(|_| should_open_parameter) {
            return Some(InputFault::IgnoresParameter(file.path.clone()));
        }
        match &trial.missing_file {
            _ if trial.works() => None,
            Some(file) => Some(match file.absolute_path() {
                Some(path) => InputFault::AbsolutePath(path.into()),
                None => InputFault::CannotOpen(file.message.clone()),
            }),
            // A program may crash in the same way on all inputs, and yet have read them.
            None if trial.convention.runs().any(|run| !run.succeeded()) => None,
            None => (trial.convention.response == Response::None).then_some(InputFault::SameOutput),
        }
    }
}

/// A checksum of those of the files that have been copied.
fn checksum(files: &[PathBuf], scratch: &Scratch) -> u64 {
    let mut checksum = flate2::Crc::new();
    for file in files.iter().filter(|file| scratch.files.contains(file)) {
        checksum.update(&std::fs::read(file).unwrap_or_default());
    }
    checksum.sum().into()
}

fn several_programs<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> NotRun {
    let mut names = candidates.map(|candidate| candidate.name.as_str()).sorted().collect_vec();
    if names.len() > MAX_CANDIDATES {
        names.splice(MAX_CANDIDATES.., ["…"]);
    }
    let names = names.join(", ");
    NotRun::NeedsPerson(format!("it has several programs ({names}); name the file to grade"))
}

impl Program<'_> {
    /// What the program does with `input`. An earlier run on the same input is returned again,
    /// unless it ran out of a shorter time than `limit`.
    pub fn run(&mut self, input: &[u8], limit: Duration) -> Result<Arc<Run>, NotRun> {
        self.convention.run(&self.executable, input, limit)
    }

    /// What is run: a file, a function in a file, or the user's command.
    pub fn name(&self) -> &str {
        &self.executable.candidate.name
    }

    /// The file that it opens for its input, where each case is put. Its path is relative.
    pub fn opened(&self) -> Option<&InputFile> {
        self.opened.as_ref()
    }

    /// A number that depends on the contents of the submission's files, and on nothing else.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// What is wrong with how it takes its input.
    pub fn input_fault(&self) -> Option<&InputFault> {
        self.input_fault.as_ref()
    }
}
