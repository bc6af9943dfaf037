//! Starts every process of the launcher, with no more rights than its purpose needs.
//!
//! | | A student's program | The user's own program |
//! |---|---|---|
//! | Writes | Its scratch folder | The same, and build caches while it is built |
//! | Reads | Its own files, the system's and its toolchain's | All that the user can |
//! | Environment | The path, the locale and what toolchains need | The user's |
//! | Network | None | Only while it is built |
//!
//! The scratch folder is the temporary folder with the copy of the program's files. `words` makes a
//! command of what the user has typed, and `capture` runs a command within limits.

mod capture;
pub(crate) mod words;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, fs, io};

use crate::sandbox::folders::{self, Readable};
use crate::sandbox::{self, Rules};
use crate::scratch::Scratch;
use crate::{Confinement, NotRun, Settings};
pub(crate) use capture::CapturedOutput;

/// The variables that a student's program keeps, besides those for the locale.
const KEPT_VARIABLES: [&str; 10] = [
    "PATH",
    "LANG",
    "TZ",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "DOTNET_ROOT",
    "GOROOT",
    "PYENV_VERSION",
    "RUSTUP_TOOLCHAIN",
    sandbox::VERSION_CAP,
];

/// Why a process is started.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A toolchain is asked about itself. No student's file is involved, so it may read anything.
    Query,
    Build,
    Run,
}

/// Starts processes as the settings say.
pub(crate) struct Supervisor<'a> {
    pub(crate) settings: Settings<'a>,
    readable: Mutex<Readable>,
}

impl<'a> Supervisor<'a> {
    pub(crate) fn new(settings: Settings<'a>) -> Self {
        Self { readable: Mutex::new(Readable::of_system(settings.setup.secrets)), settings }
    }

    /// What students' programs may read. Toolchains are added as they are found.
    pub(crate) fn readable(&self) -> MutexGuard<'_, Readable> {
        self.readable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.settings.setup.confinement == Confinement::Sandbox
    }

    /// The line in which a process says that the sandbox has denied it something.
    pub(crate) fn refusal_in(&self, output: &str) -> Option<String> {
        if !self.is_confined() {
            return None;
        }
        sandbox::refusal_in(output).map(String::from)
    }

    /// Runs a command until it ends, `limit` is over, the user stops it or it `must_stop`.
    pub(crate) fn run(
        &self,
        command: &Command,
        purpose: Purpose,
        scratch: &Scratch,
        stdin: Stdio,
        limit: Duration,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<CapturedOutput, NotRun> {
        let is_interrupted = || self.settings.stop.load(Ordering::Relaxed);
        let name = Path::new(command.get_program()).file_name().unwrap_or_default().display();
        let cannot_start = |cause: &str| format!("cannot start `{name}`: {cause}");

        let mut confined = self.confine(command, purpose, scratch)?;
        confined.stdin(stdin);
        let output = capture::run(confined, limit, &mut || is_interrupted() || must_stop());
        let output = output.map_err(|error| match error.kind() {
            // `WouldBlock` means that the system has no room for another process or thread.
            io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock => {
                NotRun::Shortage(cannot_start(&error.to_string()))
            }
            _ => NotRun::NeedsPerson(cannot_start(&error.to_string())),
        })?;
        if is_interrupted() {
            return Err(NotRun::Interrupted);
        }
        // The sandbox says in the fault file why it could not start the program. The status alone
        // proves nothing, since any program can end with it, but no program can write that file.
        if output.status.and_then(|status| status.code()) == Some(sandbox::CANNOT_START)
            && let Ok(fault) = fs::read_to_string(scratch.fault_file())
            && !fault.is_empty()
        {
            return Err(NotRun::NeedsPerson(cannot_start(&fault)));
        }
        Ok(output)
    }

    /// The same command with the rights and the environment of the table above. If the sandbox is off,
    /// it keeps the user's.
    fn confine(
        &self,
        command: &Command,
        purpose: Purpose,
        scratch: &Scratch,
    ) -> Result<Command, NotRun> {
        let is_untrusted = self.settings.setup.is_student_work() && purpose != Purpose::Query;
        let mut confined = Command::new(command.get_program());
        if self.is_confined() {
            // This command applies the rules to itself, and then becomes the program in its arguments.
            confined = self.rules(purpose, is_untrusted, scratch).command(&scratch.fault_file());
            confined.arg(command.get_program());
            if is_untrusted {
                hide_user(&mut confined, scratch)?;
            }
        }
        if is_untrusted {
            // Cargo would otherwise try the network, even for crates that it has.
            confined.env("CARGO_NET_OFFLINE", "true").current_dir(&scratch.root);
        }
        // Temporary files then count towards the limit on disk space, and are removed with the copy.
        let temporary = scratch.make_folder(&scratch.temporary_folder())?;
        confined.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &temporary)));

        confined.args(command.get_args());
        confined.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if let Some(folder) = command.get_current_dir() {
            confined.current_dir(folder).env("PWD", folder);
        }
        Ok(confined)
    }

    fn rules(&self, purpose: Purpose, is_untrusted: bool, scratch: &Scratch) -> Rules {
        let setup = &self.settings.setup;
        // If the user has given no build command, the run command may build, as `cargo run` does.
        let [build, _run] = setup.commands();
        let run_may_build = setup.has_commands() && build.is_empty();
        let may_build = purpose == Purpose::Build || run_may_build;
        let mut rules = Rules {
            readable: vec![PathBuf::from("/")],
            writable: vec![scratch.root.clone(), PathBuf::from("/dev/null")],
            has_network: !setup.is_student_work() && purpose == Purpose::Build,
            makes_programs: may_build,
            is_untrusted,
        };
        if is_untrusted {
            rules.readable = self.readable().paths().into();
            rules.readable.push(scratch.submission.clone());
        } else if may_build && !setup.is_student_work() {
            rules.writable.extend(folders::build_caches(&scratch.original_folder));
        }
        rules
    }
}

/// Takes the user's environment away, and gives the process a home folder with only toolchains.
fn hide_user(command: &mut Command, scratch: &Scratch) -> Result<(), NotRun> {
    let is_kept = |name: &str| name.starts_with("LC_") || KEPT_VARIABLES.contains(&name);
    command.env_clear();
    command.envs(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_kept)));
    let home = scratch.root.join("home");
    if !home.exists() {
        scratch.make_folder(&home)?;
        for (name, folder) in folders::tools_in_home() {
            scratch.link(&folder, &home.join(name))?;
        }
    }
    command.env("HOME", home);
    Ok(())
}
