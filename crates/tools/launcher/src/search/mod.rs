//! Searches for the way in which a program takes its input, so that nobody has to tell the grader.
//! This is done once, while a submission is prepared. Each *case*, or puzzle input, then goes that way.
//!
//! A *way*, or [`Convention`], is a folder to run in, a channel (standard input, a path as an argument,
//! or a path typed at a prompt), and the files in which the case is put. It is tried with *probes*,
//! which are small cases with different answers. It *works* if the program's result changes
//! with the probe: the numbers that it prints, or whether it hangs. The search ends with the first way
//! that works and misses no file, or after two time-outs:
//!
//! 1. From each folder that the program may run in, try every channel, and the input files there.
//! 2. If the program has named a file that it cannot open, put the case under that name.
//! 3. If its output has still not changed, except in how it fails, put the case under guessed names.
//! 4. Bring in what lies around the program's folder, and repeat steps 1 and 2.
//!
//! If none works, the way with the strongest [`Response`] is used, so that a crash can be reported.
//! The responses rank from an output that never changes up to a result that does.

pub(crate) mod convention;
mod guess;
mod input_files;
pub(crate) mod response;

use std::cmp::Reverse;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::run::executable::{CASE_NAME, Channel, Delivery, Executable, PathStyle};
use crate::scratch::paths::{current_folder, resolve};
use crate::scratch::surroundings;
use crate::{Exit, Launch, MissingFile, NotRun, Settings};
use convention::{Convention, InputFile};
use response::{Observation, Response};

/// This many of the largest input files are also tried one at a time.
const MAX_FILES_TRIED_ALONE: usize = 4;
/// An input that is larger than this is a real one, and no example.
const MAX_EXAMPLE_BYTES: usize = 2000;
/// The most files that are supplied because the program names them.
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
    settings: &'b Settings<'b>,
    trials: Vec<Trial>,
    /// One run for each way in which the output never changed, so that the input cannot have arrived.
    without_input: Vec<Observation>,
    /// The files that have been supplied because the program said that they were missing.
    supplied: Vec<InputFile>,
    /// Whether the program opens its author's full-size input. No more paths or guessed names are
    /// tried then, since it would solve that input again each time.
    opens_real_input: bool,
}

/// Finds the way to which the program responds best. With `may_use_surroundings`, the files around
/// its folder are brought in if nothing else works.
pub(crate) fn best_way(
    program: &mut Executable,
    may_use_surroundings: bool,
) -> Result<Trial, NotRun> {
    let settings = &program.supervisor.settings;
    let folders = run_folders(program);
    let mut search = Search {
        program,
        settings,
        trials: Vec::new(),
        without_input: Vec::new(),
        supplied: Vec::new(),
        opens_real_input: false,
    };
    for folder in &folders {
        // The user's current folder may not have been copied yet. A student's folders all have.
        if !search.is_over() && !settings.setup.is_student_work() {
            search.program.scratch.add(folder)?;
        }
        search.try_folder(folder)?;
    }
    search.supply_missing_files()?;
    search.supply_guessed_files(&folders[0])?;
    if may_use_surroundings {
        search.try_with_surroundings(&folders)?;
    }
    best_of(search.trials)
}

fn best_of(mut trials: Vec<Trial>) -> Result<Trial, NotRun> {
    // A way that has run out of time may well be the right one. Ways that failed on a missing file
    // are then dropped, so that the missing file is not reported as the cause.
    if trials.iter().any(Trial::has_hung) {
        trials.retain(|trial| trial.has_hung() || trial.works() || trial.missing_file.is_none());
    }
    let best = trials.into_iter().min_by_key(Trial::rank);
    best.ok_or_else(|| NotRun::NeedsPerson("there is no folder to run it from".into()))
}

/// The folders that the program may have been written to run in, the likeliest first.
///
/// For `hw/src/main.py` in the submission `hw`, they are `hw/src`, `hw`, and the current folder.
/// A student's program cannot have been written for the teacher's current folder.
fn run_folders(program: &Executable) -> Vec<PathBuf> {
    let top = &program.scratch.original_folder;
    let above_source = program.candidate.source.ancestors().skip(1);
    let mut folders =
        above_source.take_while(|folder| folder.starts_with(top)).map(PathBuf::from).collect_vec();
    folders.push(top.clone());
    if !program.supervisor.settings.setup.is_student_work() {
        folders.extend(current_folder());
    }
    folders.into_iter().unique().collect()
}

impl Trial {
    /// A key that sorts the best trial first. It prefers the strongest response, then no missing
    /// file, then a response to a typed path, and then a file that the user really has.
    ///
    /// A typed path is preferred because a program that prompts for a path also responds to a case on
    /// standard input, but only by mistaking the case for the path.
    fn rank(&self) -> impl Ord + use<> {
        let Convention { delivery, response, .. } = &self.convention;
        let is_typed = matches!(delivery.channel, Channel::Prompt(_));
        let responds_to_typed_path = is_typed && *response >= Response::FailureChanges;
        // A guessed name can change the failure by accident, as when the program expects a folder of
        // that name.
        let is_no_guess = self.convention.replaces_an_input();
        Reverse((*response, self.missing_file.is_none(), responds_to_typed_path, is_no_guess))
    }

    /// Whether the runs show that the program reads its input in this way. Its answers may be wrong.
    pub(crate) fn works(&self) -> bool {
        self.convention.response == Response::ResultChanges
    }

    fn has_hung(&self) -> bool {
        self.convention.runs().any(|run| run.exit == Exit::OutOfTime)
    }
}

impl Search<'_, '_> {
    fn is_over(&self) -> bool {
        self.trials.iter().any(|trial| trial.works() && trial.missing_file.is_none())
            || self.trials.iter().filter(|trial| trial.has_hung()).count() >= MAX_TIME_OUTS
    }

    /// Whether one function of the program is called, with the case's path as its argument.
    fn calls_function(&self) -> bool {
        matches!(self.settings.setup.launch, Launch::Call(_))
    }

    /// Step 1: tries the ways from one folder that the user's options leave open, the likeliest first.
    fn try_folder(&mut self, folder: &Path) -> Result<(), NotRun> {
        if self.is_over() {
            return Ok(());
        }
        // The user has said which file the program opens.
        if let Some(name) = self.settings.setup.input_name {
            let fault = "--as needs a relative path to a file, such as input.txt or ../data/11.txt";
            let path = resolve(folder, name).filter(|_| name.file_name().is_some());
            let path = path.ok_or_else(|| NotRun::NeedsPerson(fault.into()))?;
            return self.try_all_then_each(folder, &[input_files::at(self.program, path)]);
        }
        // The user's command passes the path, so no file has to be replaced.
        if self.program.command_has_case_path() {
            return self.try_all_then_each(folder, &[]);
        }
        let files = input_files::present(self.program);
        if self.calls_function() {
            self.try_path(folder, Channel::Argument, &files)?;
            // The function may ignore its argument, and open a file of its own.
            return if files.is_empty() { Ok(()) } else { self.try_all_then_each(folder, &files) };
        }
        self.try_every_channel(folder, &files)
    }

    /// Tries standard input together with all `files`, then a path, and then one file at a time.
    fn try_every_channel(&mut self, folder: &Path, files: &[InputFile]) -> Result<(), NotRun> {
        // If an earlier way has printed a result although the case never reached it, the program
        // gets its input elsewhere, and passing it a path is not tried.
        let skips_paths = self.without_input.iter().any(|seen| seen.signature().has_result());
        let response = self.try_case_in(folder, files, 0..files.len())?;
        let was_tried = response.is_some();
        if was_tried && !self.is_over() && self.has_opened_real_input() {
            self.opens_real_input = true;
        }
        if !skips_paths && !self.opens_real_input {
            self.try_path(folder, Channel::Prompt, files)?;
            self.try_path(folder, Channel::Argument, files)?;
        }
        self.try_each_file(folder, files, response)
    }

    /// Whether the latest trial shows that the program opens a full-size input, and not just an
    /// example.
    fn has_opened_real_input(&self) -> bool {
        let opened =
            self.trials.last().and_then(|trial| trial.convention.opened_file(self.program));
        let original = opened.and_then(|file| file.original.as_ref());
        original.is_some_and(|contents| contents.len() > MAX_EXAMPLE_BYTES)
    }

    /// Tries passing the case's path, both as a bare name and as an absolute path. The second style
    /// is left out if `try_way` skips the first, as it does when the program ignores the path.
    fn try_path(
        &mut self,
        folder: &Path,
        channel: fn(PathStyle) -> Channel,
        files: &[InputFile],
    ) -> Result<(), NotRun> {
        let styles = match self.settings.setup.launch {
            // The absolute path comes first, since the user's script may change its folder.
            Launch::Commands { .. } => [PathStyle::Absolute, PathStyle::Name],
            _ => [PathStyle::Name, PathStyle::Absolute],
        };
        let no_files = 0..0;
        for style in styles {
            let delivery = Delivery { folder: folder.into(), channel: channel(style) };
            if self.try_way(Convention::new(delivery, files, no_files.clone()))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Tries the case in all of `files` at once, and then in one at a time.
    fn try_all_then_each(&mut self, folder: &Path, files: &[InputFile]) -> Result<(), NotRun> {
        let response = self.try_case_in(folder, files, 0..files.len())?;
        self.try_each_file(folder, files, response)
    }

    /// Puts the case in one file at a time, if the program has responded to having it in all of them.
    /// A program that first tests itself on an example needs the example's file left alone.
    fn try_each_file(
        &mut self,
        folder: &Path,
        files: &[InputFile],
        response_to_all: Option<Response>,
    ) -> Result<(), NotRun> {
        let has_responded = response_to_all.is_some_and(|response| response != Response::Unchanged);
        if files.len() > 1 && has_responded {
            for index in 0..files.len().min(MAX_FILES_TRIED_ALONE) {
                self.try_case_in(folder, files, index..index + 1)?;
            }
        }
        Ok(())
    }

    /// Tries the way that puts the case in `files[replaced]`, and also sends it by the usual channel.
    fn try_case_in(
        &mut self,
        folder: &Path,
        files: &[InputFile],
        replaced: Range<usize>,
    ) -> Result<Option<Response>, NotRun> {
        let channel =
            if self.calls_function() { Channel::Argument(PathStyle::Name) } else { Channel::Stdin };
        self.try_way(Convention::new(Delivery { folder: folder.into(), channel }, files, replaced))
    }

    /// Tries a way, and records it. It returns `None` if the way is skipped, because the search is
    /// over or because a first run shows that the input does not arrive.
    fn try_way(&mut self, mut convention: Convention) -> Result<Option<Response>, NotRun> {
        if self.is_over() || self.changes_nothing(&mut convention)? {
            return Ok(None);
        }
        convention.try_out(self.program)?;
        let probe = &convention.probes(self.settings)[0];
        let seen = convention.observe(self.program, probe, self.settings.probe_limit)?;
        // No file is missing if the program has mistaken a line of the probe for a file's name.
        let missing_file = seen.run.missing_file.clone().filter(|file| !file.is_named_in(probe));
        let response = convention.response;
        if response == Response::Unchanged {
            self.without_input.push(seen);
        }
        self.trials.push(Trial { convention, missing_file });
        Ok(Some(response))
    }

    /// Whether a single run in this way gives the same output as an earlier way in which the input
    /// never reached the program.
    fn changes_nothing(&self, convention: &mut Convention) -> Result<bool, NotRun> {
        let Some(latest) = self.without_input.last() else { return Ok(false) };
        let probes = convention.probes(self.settings);
        // If the program succeeds without input, the last probe is used, which is the example. On a
        // tiny case, a wrong program may print the same number as with no input at all.
        let probe = if latest.run.succeeded() { &probes[probes.len() - 1] } else { &probes[0] };
        let seen = convention.observe(self.program, probe, self.settings.probe_limit)?;
        Ok(self.without_input.iter().any(|earlier| earlier.signature() == seen.signature()))
    }

    /// Step 2: puts the case in the files that the program says it cannot open, adding one at a time.
    fn supply_missing_files(&mut self) -> Result<(), NotRun> {
        while self.supplied.len() < MAX_SUPPLIED_FILES && !self.trials.iter().any(Trial::works) {
            let Some((folder, file)) =
                self.trials.iter().find_map(|trial| self.file_to_supply(trial))
            else {
                break;
            };
            self.supplied.push(file.clone());
            if self.exists_but_is_no_input(&file) {
                // The file is copied as it is, since it may hold settings or be where the program
                // saves its answer. `try_adding_files` puts no case in it.
                self.program.scratch.add(&file.path)?;
                self.try_folder(&folder)?;
            }
            self.try_adding_files(&folder, self.supplied.clone())?;
        }
        Ok(())
    }

    /// The folder of a trial and the file that the program could not open there. It is `None` if that
    /// file is named by the command or by us, has been supplied already, or the user has named another.
    fn file_to_supply(&self, trial: &Trial) -> Option<(PathBuf, InputFile)> {
        let folder = &trial.convention.delivery.folder;
        let name = trial.missing_file.as_ref()?.relative_path()?;
        let file = input_files::named(self.program, folder, name)?;
        let is_in_command = self.program.candidate.words.iter().any(|word| word == name);
        let is_passed_path = name.to_string_lossy().contains(CASE_NAME);
        let is_supplied = self.supplied.iter().any(|supplied| supplied.path == file.path);
        let user_named_file = self.settings.setup.input_name.is_some();
        if is_in_command || is_passed_path || is_supplied || user_named_file {
            return None;
        }
        Some((folder.clone(), file))
    }

    /// Step 3: puts the case under the names that the program is likely to open, if no way has changed
    /// more than how it fails.
    fn supply_guessed_files(&mut self, folder: &Path) -> Result<(), NotRun> {
        let user_chose_way =
            self.settings.setup.input_name.is_some() || self.program.command_has_case_path();
        let changes_output = |trial: &Trial| trial.convention.response >= Response::TextChanges;
        if user_chose_way || self.opens_real_input || self.trials.iter().any(changes_output) {
            return Ok(());
        }
        let mut files = guess::absent_files(self.program, folder);
        files.retain(|file| !self.exists_but_is_no_input(file));
        self.try_adding_files(folder, files.clone())?;
        // The guessed files are removed, so that they cannot affect the program if another way is
        // chosen.
        let scratch = &self.program.scratch;
        files.iter().try_for_each(|file| scratch.put(&scratch.copy_of(&file.path), None))
    }

    /// Step 4: brings in what lies around the program's folder, a part at a time. Whenever that adds
    /// files, it searches again from the first and the last of `folders`: the source's, and usually the
    /// user's current one.
    fn try_with_surroundings(&mut self, folders: &[PathBuf]) -> Result<(), NotRun> {
        let setup = &self.settings.setup;
        for &pass in surroundings::passes(setup) {
            if self.is_over() {
                break;
            }
            let has_gained = surroundings::add(&mut self.program.scratch, pass, setup.confinement)?;
            if has_gained {
                for folder in [folders.first(), folders.last()].into_iter().flatten().dedup() {
                    self.try_folder(folder)?;
                }
                self.supply_missing_files()?;
            }
        }
        Ok(())
    }

    /// Tries the case in `files` together with all the input files that the program already has.
    fn try_adding_files(&mut self, folder: &Path, mut files: Vec<InputFile>) -> Result<(), NotRun> {
        files.retain(|file| !self.exists_but_is_no_input(file));
        if files.is_empty() {
            return Ok(());
        }
        let files = files.into_iter().chain(input_files::present(self.program));
        self.try_all_then_each(folder, &files.unique_by(|file| file.path.clone()).collect_vec())
    }

    /// Whether the user has a file at this path that is no puzzle input. The case must not replace
    /// it.
    fn exists_but_is_no_input(&self, file: &InputFile) -> bool {
        let is_input = file.original.is_some();
        !self.settings.setup.is_student_work() && !is_input && file.path.exists()
    }
}
