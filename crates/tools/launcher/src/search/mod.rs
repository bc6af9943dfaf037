//! Searches for the way in which a program takes its input.
//!
//! The search has four steps, and ends with the first way that works:
//!
//! 1. From each folder that the program may run in, try every channel, and the input files there.
//! 2. If the program has named a file that it cannot open, put the case under that name.
//! 3. Bring in what lies around the program's folder, and try the folders again.
//! 4. As step 2, since the program may now have come further.
//!
//! If none works, the way with the strongest response is used, so that a crash can be reported.

pub(crate) mod convention;
pub(crate) mod folders;
pub(crate) mod response;

use std::cmp::Reverse;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use crate::run::executable::{CASE_NAME, Channel, Delivery, Executable, PathStyle};
use crate::scratch::surroundings;
use crate::search::convention::{Convention, InputFile};
use crate::search::folders::{resolve, run_folders};
use crate::search::response::{Response, Signature};
use crate::{Exit, Launch, MissingFile, NotRun, Run, Settings};

/// A larger file is not taken for an input.
const MAX_INPUT_FILE_BYTES: u64 = 1 << 20;
/// This many of the largest input files are also tried one at a time.
const SINGLE_FILES: usize = 4;
/// The most files that are made because the program names them.
const MAX_SUPPLIED_FILES: usize = 3;
/// The search ends once this many ways have run out of time.
const MAX_TIME_OUTS: usize = 2;

/// A way that has been tried out.
pub(crate) struct Trial {
    pub(crate) convention: Convention,
    /// The file that the program could not open, when it was given its input in this way.
    pub(crate) missing_file: Option<MissingFile>,
}

struct Search<'a, 'b> {
    program: &'a mut Executable<'b>,
    settings: &'a Settings<'b>,
    trials: Vec<Trial>,
    /// What the program has done when its input did not reach it.
    without_input: Vec<Arc<Run>>,
    supplied: Vec<InputFile>,
}

/// The way to which the program responds best.
pub(crate) fn best_way<'a>(
    program: &mut Executable<'a>,
    settings: &Settings<'a>,
    may_use_surroundings: bool,
) -> Result<Trial, NotRun> {
    let folders = run_folders(program, settings.class_data.is_some());
    let (trials, without_input, supplied) = Default::default();
    let mut search = Search { program, settings, trials, without_input, supplied };
    for folder in &folders {
        if !search.is_over() && settings.class_data.is_none() {
            search.program.scratch.add(folder).map_err(NotRun::cannot_write)?;
        }
        search.try_folder(folder)?;
    }
    search.supply_missing_files()?;
    if may_use_surroundings && !search.is_over() {
        surroundings::add(&mut search.program.scratch).map_err(NotRun::cannot_write)?;
        for folder in [folders.first(), folders.last()].into_iter().flatten().dedup() {
            search.try_folder(folder)?;
        }
        search.supply_missing_files()?;
    }
    let best = search.trials.into_iter().min_by_key(Trial::rank);
    best.ok_or_else(|| NotRun::NeedsPerson("there is no folder to run it from".into()))
}

impl Trial {
    /// The best comes first. A program that prompts also responds to a case on standard input, which
    /// it takes for a path. A response to the file behind a typed path is no such accident.
    fn rank(&self) -> impl Ord + use<> {
        let Convention { delivery, response, .. } = &self.convention;
        let is_typed = matches!(delivery.channel, Channel::Prompt(_));
        let responds_to_typed_path = is_typed && *response >= Response::FailureChanges;
        Reverse((*response, self.missing_file.is_none(), responds_to_typed_path))
    }

    pub(crate) fn works(&self) -> bool {
        self.convention.response == Response::WorkChanges
    }
}

impl Search<'_, '_> {
    fn is_over(&self) -> bool {
        let has_hung =
            |trial: &&Trial| trial.convention.runs().any(|run| run.exit == Exit::OutOfTime);
        self.trials.iter().any(|trial| trial.works() && trial.missing_file.is_none())
            || self.trials.iter().filter(has_hung).count() >= MAX_TIME_OUTS
    }

    fn is_call(&self) -> bool {
        matches!(self.settings.launch, Launch::Call(_))
    }

    /// Tries every way from one folder, the likeliest first.
    fn try_folder(&mut self, folder: &Path) -> Result<(), NotRun> {
        if self.is_over() {
            return Ok(());
        }
        if let Some(name) = self.settings.input_name {
            return self.try_files(folder, &[self.read(resolve(folder, name)?)]);
        }
        if self.program.names_case() {
            return self.try_files(folder, &[]);
        }
        let files = self.input_files();
        if self.is_call() {
            self.try_path(folder, Channel::Argument, &files)?;
            return if files.is_empty() { Ok(()) } else { self.try_files(folder, &files) };
        }
        // A program that has a result of its own would ignore a path in every other folder too.
        let ignores_paths = self.without_input.iter().any(|run| Signature::of(run).has_result());
        let response = self.try_way(self.with_files(folder, &files, None))?;
        if !ignores_paths {
            self.try_path(folder, Channel::Prompt, &files)?;
            self.try_path(folder, Channel::Argument, &files)?;
        }
        self.try_single_files(folder, &files, response)
    }

    /// Gives the case's path in one style, and then in the other unless the program has ignored it.
    fn try_path(
        &mut self,
        folder: &Path,
        channel: fn(PathStyle) -> Channel,
        files: &[InputFile],
    ) -> Result<(), NotRun> {
        let styles = match self.settings.launch {
            // A script may go to another folder first.
            Launch::Commands { .. } => [PathStyle::Absolute, PathStyle::Name],
            _ => [PathStyle::Name, PathStyle::Absolute],
        };
        for style in styles {
            let delivery = Delivery { folder: folder.into(), channel: channel(style) };
            if self.try_way(Convention::new(delivery, files, 0..0))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn try_files(&mut self, folder: &Path, files: &[InputFile]) -> Result<(), NotRun> {
        let response = self.try_way(self.with_files(folder, files, None))?;
        self.try_single_files(folder, files, response)
    }

    /// A program that first tests itself on an example needs that file left alone.
    fn try_single_files(
        &mut self,
        folder: &Path,
        files: &[InputFile],
        response_to_all: Option<Response>,
    ) -> Result<(), NotRun> {
        if files.len() > 1 && response_to_all > Some(Response::None) {
            for index in 0..files.len().min(SINGLE_FILES) {
                self.try_way(self.with_files(folder, files, Some(index)))?;
            }
        }
        Ok(())
    }

    /// The way that puts the case in one of the files, or else in all.
    fn with_files(&self, folder: &Path, files: &[InputFile], only: Option<usize>) -> Convention {
        let channel =
            if self.is_call() { Channel::Argument(PathStyle::Name) } else { Channel::Stdin };
        let replaced = only.map_or(0..files.len(), |index| index..index + 1);
        Convention::new(Delivery { folder: folder.into(), channel }, files, replaced)
    }

    /// Returns the program's response, unless the way was not worth trying out in full.
    fn try_way(&mut self, mut convention: Convention) -> Result<Option<Response>, NotRun> {
        if self.is_over() || self.changes_nothing(&mut convention)? {
            return Ok(None);
        }
        convention.try_out(self.program, self.settings)?;
        let probe = &convention.probes(self.settings)[0];
        let run = convention.run(self.program, probe, self.settings.probe_limit)?;
        let response = convention.response;
        if response == Response::None {
            self.without_input.push(run.clone());
        }
        let missing_file = run.missing_file.clone().filter(|file| !file.is_named_in(probe));
        self.trials.push(Trial { convention, missing_file });
        Ok(Some(response))
    }

    /// Whether one run shows that the input does not reach the program in this way either.
    fn changes_nothing(&self, convention: &mut Convention) -> Result<bool, NotRun> {
        let Some(latest) = self.without_input.last() else { return Ok(false) };
        let probes = convention.probes(self.settings);
        // A wrong program may give a small case the same number as no input at all.
        let probe = if latest.succeeded() { &probes[probes.len() - 1] } else { &probes[0] };
        let run = convention.run(self.program, probe, self.settings.probe_limit)?;
        let signature = Signature::of(&run);
        Ok(self.without_input.iter().any(|earlier| Signature::of(earlier) == signature))
    }

    fn supply_missing_files(&mut self) -> Result<(), NotRun> {
        while self.supplied.len() < MAX_SUPPLIED_FILES && !self.trials.iter().any(Trial::works) {
            let Some((folder, file)) = self.trials.iter().find_map(|trial| self.to_supply(trial))
            else {
                break;
            };
            self.supplied.push(file);
            let files = self.supplied.iter().cloned().chain(self.input_files());
            self.try_files(&folder, &files.unique_by(|file| file.path.clone()).collect_vec())?;
        }
        Ok(())
    }

    /// The folder of a trial, and the input file that the program has missed there.
    fn to_supply(&self, trial: &Trial) -> Option<(PathBuf, InputFile)> {
        let folder = &trial.convention.delivery.folder;
        let name = trial.missing_file.as_ref()?.relative_path()?;
        let path = self.program.scratch.original_of(name).or_else(|| resolve(folder, name).ok())?;
        let is_in_command = self.program.candidate.words.iter().any(|word| word == name);
        let is_the_case = name.to_string_lossy().contains(CASE_NAME);
        let is_supplied = self.supplied.iter().any(|file| file.path == path);
        if is_in_command || is_the_case || is_supplied || self.settings.input_name.is_some() {
            return None;
        }
        let mut file = self.read(path);
        // A file that exists and is no input, such as one with settings, is left to the next step.
        if file.original.is_none() && file.path.exists() {
            return None;
        }
        // On Windows, `data\Day11.txt` opens `data/day11.txt`.
        let last_name = name.to_str()?.rsplit(['/', '\\']).next()?;
        let mut namesakes = self.input_files().into_iter().filter(|other| {
            other.path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(last_name))
        });
        file.original = file.original.or_else(|| namesakes.next()?.original);
        Some((folder.clone(), file))
    }

    /// The inputs that have been copied or compiled in, the largest first.
    fn input_files(&self) -> Vec<InputFile> {
        let embedded = &self.program.candidate.embedded;
        let paths = self.program.scratch.files.iter().chain(embedded).unique();
        let mut files = paths.map(|path| self.read(path.clone())).collect_vec();
        // People often leave their input out of what they share, or empty it.
        let is_blank = |path: &Path| fs::read(path).unwrap_or_default().trim_ascii().is_empty();
        files.retain(|file| {
            file.original.is_some() || (embedded.contains(&file.path) && is_blank(&file.path))
        });
        files.sort_by_key(|file| Reverse(file.original.as_ref().map(|contents| contents.len())));
        files
    }

    fn read(&self, path: PathBuf) -> InputFile {
        // Some files that the system makes up have no size, and never end.
        let has_size = |file: Metadata| (1..=MAX_INPUT_FILE_BYTES).contains(&file.len());
        let contents = path.metadata().is_ok_and(has_size).then(|| fs::read(&path).ok()).flatten();
        let original = contents.filter(|contents| (self.settings.is_input)(contents));
        InputFile { path, original: original.map(Arc::from) }
    }
}
