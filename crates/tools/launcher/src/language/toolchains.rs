//! Finds a language's tools, and keeps what is made with them once for a whole class.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use tempfile::TempDir;

use crate::NotRun;

/// The toolchains that have drivers. Each is set up when it is first needed.
#[derive(Default)]
pub(crate) struct Toolchains {
    pub(super) python: LazyToolchain,
    pub(super) java: LazyToolchain,
    pub(super) csharp: LazyToolchain,
}

/// A runtime, and our drivers made ready for it.
pub(super) struct Toolchain {
    /// The program that runs both the drivers and the students' code.
    pub(super) runtime: PathBuf,
    /// What every program is compiled against.
    pub(super) libraries: Vec<PathBuf>,
    folder: TempDir,
}

impl Toolchain {
    /// Writes the drivers, which are given as their names and texts, to a folder of its own.
    pub(super) fn new(runtime: PathBuf, drivers: &[(&str, &str)]) -> Result<Self, NotRun> {
        let folder = tempfile::tempdir().map_err(NotRun::cannot_write)?;
        for (name, text) in drivers {
            fs::write(folder.path().join(name), text).map_err(NotRun::cannot_write)?;
        }
        Ok(Self { runtime, libraries: Vec::new(), folder })
    }

    /// Where the drivers are.
    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }
}

/// A toolchain that is set up at most once, by the first thread that needs it.
#[derive(Default)]
pub(super) struct LazyToolchain {
    setting_up: Mutex<()>,
    result: OnceLock<Result<Toolchain, NotRun>>,
}

impl LazyToolchain {
    pub(super) fn get(
        &self,
        set_up: impl FnOnce() -> Result<Toolchain, NotRun>,
    ) -> Result<&Toolchain, NotRun> {
        let _other_threads_wait = self.setting_up.lock();
        let result = match self.result.get() {
            Some(result) => result,
            None => match set_up() {
                // A shortage passes, so the next student gets another try.
                Err(shortage @ NotRun::Shortage(_)) => return Err(shortage),
                result => self.result.get_or_init(|| result),
            },
        };
        result.as_ref().map_err(NotRun::clone)
    }
}

/// The first of the programs that is installed. If none is, `advice` says what to install.
pub(super) fn find_tool(names: &[&str], advice: &str) -> Result<PathBuf, NotRun> {
    let tool = names.iter().find_map(|name| which::which(name).ok());
    tool.ok_or_else(|| NotRun::Toolchain(advice.into()))
}
