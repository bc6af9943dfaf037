//! The arguments of `grade`, and what follows from them: whether it grades a class, whether programs
//! are confined, and how they are started.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use console::args::NO_SPOILERS_HELP;
use console::note;
use launcher::{Confinement, Launch, sandbox};
use puzzle_core::Error;

use super::cases::CaseChoice;

/// The words with which a shell would join commands or redirect them.
const SHELL_OPERATORS: [&str; 5] = ["&&", "||", "|", ";", ">"];

const NO_SANDBOX_FOR_CLASS: &str = "this system has no sandbox, so a student's program could read \
    or change your files; grade on Linux 5.13 or later, in WSL 2 or in a Linux container, or add \
    --no-sandbox if you trust every program";

/// Which programs to test, and how.
#[derive(Args)]
#[command(group(
    ArgGroup::new("programs").required(true).multiple(true).args(["paths", "folders", "class", "command"])
))]
pub struct GradeArgs {
    #[command(flatten)]
    pub(super) cases: CaseChoice,
    /// A program's file or folder, in Python, JavaScript, Java, C, C++, C# or Rust. Several are a class
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Grade these as a class, even if there is only one
    #[arg(long = "in", value_name = "DIR", num_args = 1..)]
    pub(super) folders: Vec<PathBuf>,
    /// Grade each student in a course site's download, as a zip or unpacked
    #[arg(long, value_name = "PATH", conflicts_with_all = ["paths", "folders"])]
    pub(super) class: Option<PathBuf>,
    /// Call this Java, C# or Python function with the case's name, and grade what it returns
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    call: Option<String>,
    /// Run this once before PROGRAM, without a shell
    #[arg(long, value_name = "COMMAND", requires = "command")]
    build: Option<String>,
    /// Put each case in a file of this name, for a program that opens it
    #[arg(long = "as", value_name = "NAME")]
    pub(super) input_name: Option<PathBuf>,
    /// Your own input [default: the file that the program opens, or inputs/dayNN.txt]
    #[arg(long, value_name = "FILE")]
    pub(super) input: Option<PathBuf>,
    #[arg(long, help = NO_SPOILERS_HELP)]
    pub(super) no_spoilers: bool,
    /// The time allowed for each case [default: up to 90, by the case and the program's own speed]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_parser)]
    pub(super) timeout: Option<Duration>,
    /// Grade this many programs at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Write a report for each program's author to a file in this folder
    #[arg(long, value_name = "DIR")]
    pub(super) feedback: Option<PathBuf>,
    /// Run the programs unconfined, with all your rights, such as in a container of their own
    #[arg(long)]
    no_sandbox: bool,
    /// Print a row for each program, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,
    /// Print one JSON object a line per program
    #[arg(long)]
    pub(super) json: bool,
    /// For any language, the command that runs the program; {} becomes the case's path
    #[arg(last = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl GradeArgs {
    /// Whether the results are printed as a class's, with a row for each program.
    pub(super) fn is_class(&self) -> bool {
        self.paths.len() > 1 || !self.folders.is_empty() || self.class.is_some()
    }

    /// Whether the programs are other people's, and so are confined as a class's are.
    ///
    /// This is [`Self::is_class`] with one exception: `--in DIR -- PROGRAM` with a single folder is
    /// how people run their own program in another folder. The exception does not apply with
    /// `--feedback`, which shows that the author is somebody else.
    pub(super) fn are_strangers(&self) -> bool {
        let has_one_folder = self.folders.len() == 1 && self.paths.is_empty();
        let runs_own_command =
            has_one_folder && !self.command.is_empty() && self.feedback.is_none();
        self.is_class() && !runs_own_command
    }

    /// Whether programs run in the sandbox. Other people's programs run without it only if the user
    /// gives `--no-sandbox`.
    pub(super) fn confinement(&self) -> Result<Confinement, Error> {
        if self.no_sandbox {
            Ok(Confinement::TurnedOff)
        } else if sandbox::is_available() {
            Ok(Confinement::Sandbox)
        } else if self.are_strangers() {
            Err(NO_SANDBOX_FOR_CLASS.into())
        } else {
            note("this system has no sandbox, so the program runs with all your rights");
            Ok(Confinement::Unavailable)
        }
    }

    /// The paths that a student's program must not read: the teacher's cases, the feedback, and the
    /// class's work.
    pub(super) fn secrets(&self) -> Vec<PathBuf> {
        let folders = [&self.cases.folder, &self.feedback, &self.class].into_iter().flatten();
        folders.chain(&self.paths).chain(&self.folders).cloned().collect()
    }

    /// How programs are built and started, given the [`Self::build_words`].
    pub(super) fn launch<'a>(&'a self, build: &'a [OsString]) -> Launch<'a> {
        match (&self.call, &self.command[..]) {
            (Some(function), _) => Launch::Call(function),
            (None, []) => Launch::Source,
            (None, run) => Launch::Commands { build, run },
        }
    }

    /// The words of `--build`, split as a shell would split them.
    pub(super) fn build_words(&self) -> Result<Vec<OsString>, Error> {
        let words = shlex::split(self.build.as_deref().unwrap_or_default())
            .ok_or("--build has a quotation mark that is never closed")?;
        if let Some(word) = words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
            let cause =
                format!("--build runs one command without a shell, so `{word}` cannot work");
            return Err(format!("{cause}; put the steps in a script").into());
        }
        Ok(words.into_iter().map(OsString::from).collect())
    }
}

fn seconds_parser(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
