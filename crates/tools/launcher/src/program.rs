//! Prepares a submission, so that it can then be run on any input.
//!
//! [`Launcher::prepare`] copies it to a temporary folder, the `Scratch`, and builds its *candidates*:
//! the places at which it could start, such as each file with a `main`. It tries each on a few small
//! inputs, to learn how that one takes its input (its `Convention`), and keeps the best as a
//! [`Program`].
//!
//! A submission is either the user's own or a student's. Students' programs, a *class*, are not
//! trusted. A *case* is one puzzle input.

use std::ffi::OsString;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use siphasher::sip::SipHasher;

use crate::language::{self, Candidate, Toolchains, check};
use crate::process::{Supervisor, words};
use crate::run::executable::Executable;
use crate::scratch::paths::{current_folder, real_path, resolve_links};
use crate::scratch::{Scratch, surroundings};
use crate::search::convention::{Convention, InputFile};
use crate::search::response::Response;
use crate::search::{Trial, best_way};
use crate::{Confinement, Launch, NotRun, Run, Settings, Setup};

/// A folder with more starting points than this holds more than one exercise.
const MAX_CANDIDATES: usize = 8;

/// Prepares the programs of a whole class, from any number of threads. It holds what is built once
/// for all of them, and removes that when it is dropped.
pub struct Launcher<'a> {
    supervisor: Supervisor<'a>,
    toolchains: Toolchains,
    /// What no student's program may read, such as classmates' work. The paths have no links in them.
    secrets: Vec<PathBuf>,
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
    /// It succeeds with the same output on every input, as when its input is pasted into its source.
    SameOutput,
    /// It could not open a file, and none could be supplied. This is its message.
    CannotOpen(String),
    /// It opens this absolute path.
    AbsolutePath(String),
    /// The called function opens this file, and not the one that its parameter names. Each case is
    /// put in this file, so that the answers can still be checked.
    IgnoresParameter(PathBuf),
}

impl<'a> Launcher<'a> {
    /// A launcher that has built nothing yet.
    pub fn new(settings: Settings<'a>) -> Self {
        let secrets =
            settings.setup.secrets.iter().filter_map(|path| resolve_links(path)).collect();
        let supervisor = Supervisor::new(settings);
        check::allow_toolchains(&supervisor);
        Self { supervisor, toolchains: Toolchains::default(), secrets }
    }

    fn setup(&self) -> &Setup<'a> {
        &self.supervisor.settings.setup
    }

    /// Copies and builds the program at `path`, and learns how it takes its input.
    pub fn prepare(&self, path: &Path) -> Result<Program<'_>, NotRun> {
        let Self { supervisor, toolchains, .. } = self;
        let mut scratch = self.copy(path)?;
        let fingerprint = self.fingerprint(&scratch);
        let candidates = match self.setup().launch {
            Launch::Source => language::build(&scratch, None, toolchains, supervisor)?,
            Launch::Call(name) => language::build(&scratch, Some(name), toolchains, supervisor)?,
            Launch::Commands { build, run } => {
                vec![self.build_with_command(build, run, &mut scratch)?]
            }
        };
        let mut executable = Executable::new(scratch, supervisor)?;
        let trial = self.choose(candidates, &mut executable)?;
        self.check_tools_if_all_failed(&trial, &executable.candidate)?;
        let opened = trial.convention.opened_file(&executable).map(|file| InputFile {
            path: self.shown_path(&file.path, &trial.convention.delivery.folder),
            original: file.original.clone(),
        });
        let input_fault = self.input_fault(&trial, opened.as_ref());
        Ok(Program { executable, convention: trial.convention, opened, input_fault, fingerprint })
    }

    /// If every run has failed, the toolchain or the sandbox may be at fault, and not the program.
    /// This returns an error if one of them is.
    fn check_tools_if_all_failed(
        &self,
        trial: &Trial,
        candidate: &Candidate,
    ) -> Result<(), NotRun> {
        if trial.convention.runs().all(|run| !run.succeeded()) {
            check::toolchain_of(candidate, &self.toolchains, &self.supervisor)?;
            for refusal in trial.convention.runs().filter_map(|run| run.refusal.as_ref()) {
                check::refused_tool(refusal, &self.supervisor)?;
            }
        }
        Ok(())
    }

    /// Copies the submission, and the files outside it that it needs.
    fn copy(&self, path: &Path) -> Result<Scratch, NotRun> {
        let setup = self.setup();
        let refuse = |fault: &str| Err(NotRun::NeedsPerson(fault.into()));
        if setup.has_commands() && !path.is_dir() {
            return refuse("it is not a folder");
        }
        let path = match real_path(path) {
            Ok(path) => path,
            Err(error) => return refuse(&format!("cannot open it: {error}")),
        };
        let holds_secret = |folder: &Path| {
            // Every submission is among the secrets, but is no secret from itself.
            let mut others = self.secrets.iter().filter(|&secret| *secret != path);
            setup.is_student_work() && others.any(|secret| secret.starts_with(folder))
        };
        if holds_secret(&path) {
            return refuse("it holds the cases, the reports or another submission; move those out");
        }

        let mut scratch = Scratch::of(&path, setup.is_student_work())?;
        for original in self.needed_outside(&path).iter().filter(|original| !holds_secret(original))
        {
            scratch.add(original)?;
            // The path may name a file that the program is to write, so its folder has to exist.
            if let Some(folder) = original.parent().filter(|folder| folder.is_dir()) {
                scratch.make_folder(&scratch.copy_of(folder))?;
            }
        }
        Ok(scratch)
    }

    /// The data files that a class shares, and whatever the user's commands name with `..`.
    fn needed_outside(&self, submission: &Path) -> Vec<PathBuf> {
        let setup = self.setup();
        let class_data = setup.class_data.unwrap_or_default();
        let mut needed = class_data.iter().flat_map(|file| real_path(file)).collect_vec();
        for command in setup.commands().into_iter().filter(|command| !command.is_empty()) {
            // The first word is the executable. It is normally not copied, so that it runs among the
            // files that it may need. It is copied in a class, where the original may not be read,
            // and on a system with no sandbox, where it could change those files.
            let runs_in_place =
                !setup.is_student_work() && setup.confinement != Confinement::Unavailable;
            let copied = if runs_in_place { &command[1..] } else { command };
            needed.extend(words::paths_above(copied, submission));
        }
        needed
    }

    /// A hash of the submission's own files, which seeds the cases that are generated for it. With a
    /// mere checksum, a student could edit a file to choose their cases.
    fn fingerprint(&self, scratch: &Scratch) -> u64 {
        let mut hasher = SipHasher::new();
        // The folder in which people run their own commands may hold anything, so none of it is hashed.
        if self.setup().is_student_work() || !self.setup().has_commands() {
            for file in language::own_files(&scratch.submission) {
                hasher.write(&scratch.read(&scratch.copy_of(&file)).unwrap_or_default());
            }
        }
        hasher.finish()
    }

    /// Runs the user's `build` command, and returns `run` as the only candidate. If the build fails,
    /// it is tried again with the files around the program's folder.
    fn build_with_command(
        &self,
        build: &[OsString],
        run: &[OsString],
        scratch: &mut Scratch,
    ) -> Result<Candidate, NotRun> {
        let run_build = |scratch: &Scratch| {
            let command = words::to_command(build, &scratch.original_folder, scratch)?;
            language::run_build(&command, scratch, &self.supervisor)
        };
        let mut built = if build.is_empty() { Ok(()) } else { run_build(scratch) };
        for &pass in surroundings::passes(self.setup()) {
            if built.is_err() && surroundings::add(scratch, pass, self.setup().confinement)? {
                built = run_build(scratch);
            }
        }
        // The build tool or the sandbox may be at fault, which is then reported instead.
        if let Err(NotRun::DoesNotBuild(failure)) = &built {
            check::command(build, &self.toolchains, &self.supervisor)?;
            check::refused_tool(failure.refusal.as_deref().unwrap_or_default(), &self.supervisor)?;
        }
        built?;
        Ok(Candidate {
            name: run.iter().map(|word| word.display()).join(" "),
            source: scratch.original_folder.clone(),
            words: run.into(),
            ..Candidate::default()
        })
    }

    /// Puts the candidate that responds best to its input into `executable`. Whether its answers are
    /// right is ignored, or a student could hand in one program for each guess. A helper, which is a
    /// file that another candidate imports, is tried only if no other candidate *works*, which means
    /// that its result changes with its input. A tie is an error.
    fn choose(
        &self,
        candidates: Vec<Candidate>,
        executable: &mut Executable,
    ) -> Result<Trial, NotRun> {
        if candidates.len() > MAX_CANDIDATES {
            return Err(several_programs(candidates.iter()));
        }
        let programs = candidates.iter().filter(|candidate| !candidate.is_helper).count();
        // The files around the folder are added only if there is a single program. All candidates
        // share one copy, so what is added for one would change the others' trials.
        let may_use_surroundings = programs == 1;
        let mut tried: Vec<(Candidate, Trial)> = Vec::new();
        for candidate in candidates {
            let has_working_program =
                tried.iter().any(|(earlier, trial)| !earlier.is_helper && trial.works());
            if candidate.is_helper && has_working_program {
                break;
            }
            executable.candidate = candidate.clone();
            let trial = best_way(executable, may_use_surroundings)?;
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

    /// The path to show in a report. It is relative to the user's current folder if it lies below
    /// that, and otherwise to `run_folder`. A class always gets the latter, since its reports go to
    /// students, who know only their own folders.
    fn shown_path(&self, path: &Path, run_folder: &Path) -> PathBuf {
        let base = match current_folder() {
            Some(current) if !self.setup().is_student_work() && path.starts_with(&current) => {
                current
            }
            _ => run_folder.into(),
        };
        pathdiff::diff_paths(path, base).unwrap_or(path.into())
    }

    fn input_fault(&self, trial: &Trial, opened: Option<&InputFile>) -> Option<InputFault> {
        let Setup { launch, input_name, .. } = *self.setup();
        // A called function is passed the case's path. `opened` is a file that it reads instead.
        let should_open_parameter = matches!(launch, Launch::Call(_)) && input_name.is_none();
        if should_open_parameter && let Some(file) = opened {
            return Some(InputFault::IgnoresParameter(file.path.clone()));
        }
        if trial.works() {
            return None;
        }
        if let Some(file) = &trial.missing_file {
            return Some(match file.absolute_path() {
                Some(path) => InputFault::AbsolutePath(path.into()),
                None => InputFault::CannotOpen(file.message.clone()),
            });
        }
        // A program may crash in the same way on all inputs, and yet have read them.
        let always_succeeds = trial.convention.runs().all(|run| run.succeeded());
        let is_unchanged = trial.convention.response == Response::Unchanged;
        (always_succeeds && is_unchanged).then_some(InputFault::SameOutput)
    }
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
    /// Runs the program on `input`. An earlier run on the same input is reused, unless that run timed
    /// out under a shorter limit.
    pub fn run(&mut self, input: &[u8], limit: Duration) -> Result<Arc<Run>, NotRun> {
        Ok(self.convention.observe(&self.executable, input, limit)?.run)
    }

    /// What is run: a file, a function in a file, or the user's command.
    pub fn name(&self) -> &str {
        &self.executable.candidate.name
    }

    /// The file that it opens for its input, where each case is put. Its path is relative.
    pub fn opened(&self) -> Option<&InputFile> {
        self.opened.as_ref()
    }

    /// A hash of the submission's files. It is a constant if the user runs their own command.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Whether its output is the same on every input, with no answer and no error message. A C
    /// program often behaves so when its input file is absent.
    pub fn is_silent(&self) -> bool {
        let has_answer = &self.executable.supervisor.settings.has_answer;
        let says_nothing = |run: &Arc<Run>| {
            run.message.is_none() && run.missing_file.is_none() && !has_answer(&run.output)
        };
        self.convention.response == Response::Unchanged && self.convention.runs().all(says_nothing)
    }

    /// What is wrong with how it takes its input.
    pub fn input_fault(&self) -> Option<&InputFault> {
        self.input_fault.as_ref()
    }
}
