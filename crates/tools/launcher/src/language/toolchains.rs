//! Finds a language's tools, and prepares its drivers. A driver is a small program of ours in that
//! language, which finds or calls the student's code.
//!
//! That takes time, so each language's module makes its [`Toolchain`] for the first submission that
//! needs it, and [`Toolchains`] keeps it for the rest of the class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use super::compiler;
use super::submission::LOCALE;
use crate::NotRun;
use crate::process::{Purpose, Supervisor};
use crate::scratch::Scratch;

/// A cache of each language's toolchain, which is filled on first use.
#[derive(Default)]
pub(crate) struct Toolchains {
    /// The toolchains whose drivers have been prepared, by language.
    pub(super) ready: OnceMap<Arc<Toolchain>>,
    /// The name and version of each toolchain, if it gives them, or an error if it does not work.
    pub(super) checked: OnceMap<Option<String>>,
}

/// A runtime, and our drivers made ready for it.
pub(super) struct Toolchain {
    /// The program that runs both the drivers and the students' code.
    pub(super) runtime: PathBuf,
    /// What every program is compiled against.
    pub(super) libraries: Vec<PathBuf>,
    /// Holds the drivers. Every student's program may read it, and none may write it.
    scratch: Scratch,
}

impl Toolchain {
    /// Writes the drivers, which are given as their names and texts, to a new folder that every student's
    /// program may read.
    pub(super) fn new(
        runtime: PathBuf,
        drivers: &[(&str, &str)],
        supervisor: &Supervisor,
    ) -> Result<Self, NotRun> {
        let scratch = Scratch::empty()?;
        for (name, text) in drivers {
            scratch.put(&scratch.root.join(name), Some(text.as_bytes()))?;
        }
        supervisor.readable().allow_tool(&runtime);
        supervisor.readable().allow(&scratch.root);
        Ok(Self { runtime, libraries: Vec::new(), scratch })
    }

    /// Where the drivers are.
    pub(super) fn folder(&self) -> &Path {
        &self.scratch.root
    }

    /// Compiles the drivers, with the rights that a student's build has.
    pub(super) fn compile_drivers(
        &self,
        mut command: Command,
        advice: &str,
        supervisor: &Supervisor,
    ) -> Result<(), NotRun> {
        command.current_dir(self.folder()).env(LOCALE.0, LOCALE.1);
        let result = compiler::run_build(&command, &self.scratch, supervisor);
        result.map_err(|reason| blame_toolchain(reason, advice, supervisor))
    }
}

/// Results by their names, each of which is worked out by the first thread that needs it.
pub(super) struct OnceMap<T>(Mutex<HashMap<String, Result<T, NotRun>>>);

impl<T> Default for OnceMap<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> OnceMap<T> {
    /// The result that is kept under `name`, or else that of `work_out`. Other threads wait meanwhile.
    pub(super) fn get(
        &self,
        name: &str,
        work_out: impl FnOnce() -> Result<T, NotRun>,
    ) -> Result<T, NotRun> {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(result) = results.get(name) {
            return result.clone();
        }
        let result = work_out();
        // A lack of disk or memory may pass, so that result is not kept and the next student tries
        // again.
        if !matches!(result, Err(NotRun::Shortage(_))) {
            results.insert(name.into(), result.clone());
        }
        result
    }
}

/// The first of the programs that is installed. If none is, `advice` says what to install.
pub(super) fn find_tool(names: &[&str], advice: &str) -> Result<PathBuf, NotRun> {
    let tool = names.iter().find_map(|name| which::which(name).ok());
    tool.ok_or_else(|| NotRun::Toolchain(advice.into()))
}

/// What a tool prints when it is asked about itself, or `None` if it fails. Only an interruption or a
/// lack of disk or memory is an error.
pub(super) fn ask(
    tool: &Path,
    arguments: &[&str],
    supervisor: &Supervisor,
) -> Result<Option<String>, NotRun> {
    let mut command = Command::new(tool);
    // These variables keep `dotnet` from leaving files behind, and mean nothing to other tools.
    command.args(arguments).envs(super::csharp::ENVIRONMENT);
    match compiler::execute(&command, Purpose::Query, &Scratch::empty()?, supervisor) {
        Ok(output) => Ok(output.succeeded.then_some(output.stdout)),
        Err(stop @ (NotRun::Interrupted | NotRun::Shortage(_))) => Err(stop),
        Err(_) => Ok(None),
    }
}

/// Turns the failure of a program of our own, which is known to be right, into a fault of the
/// toolchain.
pub(super) fn blame_toolchain(reason: NotRun, advice: &str, supervisor: &Supervisor) -> NotRun {
    let error = match reason {
        NotRun::DoesNotBuild(build) => build.error,
        NotRun::NeedsPerson(fault) => fault,
        other => return other,
    };
    // In the text of a `NotRun`, a semicolon starts the advice, so the error must have none.
    let error = error.lines().next().unwrap_or_default().replace(';', ",");
    let place = if supervisor.is_confined() { "in the sandbox" } else { "on this machine" };
    NotRun::Toolchain(format!("its toolchain does not work {place}: {error}; {advice}"))
}
