//! The commands `why`, `grade`, `diff`, `trace` and `render`: arguments in, and results out.
//!
//! This is the runner's one way in to the tools. It calls [`start`] first, offers [`Tool`] among
//! its own commands, and calls [`Tool::run`] if one of these is chosen. The crate is a part of the
//! runner and changes with it, so its Rust API is internal.
//!
//! Each command has a module of the same name. That module calls the `coach` or `draw` crate to do
//! the work, and `reports` to put the results into words.

mod diff;
mod file;
mod grade;
mod render;
mod reports;
mod trace;
mod why;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Subcommand;
use clap::error::{ContextKind, ContextValue};
use console::Status;
use console::args::RoundsArgs;
use console::days::Entry;
use puzzle_core::Error;

use crate::diff::DiffArgs;
use crate::grade::GradeArgs;
use crate::why::WhyArgs;

/// Readies this process for the tools, and returns the days with their known mistakes.
///
/// It must be the first thing that `main` calls, before the arguments are parsed.
pub fn start(days: Vec<Entry>) -> Vec<Entry> {
    // The runner confines a graded program by starting a copy of itself. In that copy, this call
    // becomes the program and never returns.
    launcher::sandbox::enter_if_asked();
    let with_mistakes =
        |entry: Entry| Entry { day: mistakes::add_to(entry.name, entry.day), ..entry };
    days.into_iter().map(with_mistakes).collect()
}

/// A command that needs the tools, with its arguments.
#[derive(Subcommand)]
pub enum Tool {
    /// Say whether an answer is right, and which mistakes give it
    #[command(after_help = "Example:\n  runner why day11 seats.txt --answer 2503")]
    Why(WhyArgs),
    /// Test a program or a whole class, and find the cause of each failure
    #[command(
        after_help = "Examples:\n  runner grade day11 --part 1 mine.py\n  runner grade day24 --build 'go build -o solve' -- ./solve\n  runner grade day11 --part 1 --call GameOfFlights --class submissions.zip --csv"
    )]
    Grade(Box<GradeArgs>),
    /// Find the first round where your own program goes wrong
    #[command(after_help = "Example:\n  python mine.py | runner diff day11 seats.txt --mine -")]
    Diff(DiffArgs),
    /// Print every round
    #[command(after_help = "Example:\n  runner trace day11 seats.txt --part 2 --counts")]
    Trace {
        /// The day and its input.
        #[command(flatten)]
        args: RoundsArgs,
        /// Print only `ROUND COUNT` lines
        #[arg(long, conflicts_with = "last")]
        counts: bool,
        /// Print only the final layout
        #[arg(long)]
        last: bool,
    },
    /// Draw the last round (.png), animate the run (.gif) or export it to Golly (.rle)
    #[command(after_help = "Example:\n  runner render day24 -o floor.gif")]
    Render {
        /// The day and its input.
        #[command(flatten)]
        args: RoundsArgs,
        /// The file to write; its ending picks the format
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
}

impl Tool {
    /// Carries out the command.
    pub fn run(self) -> Result<Status, Error> {
        match self {
            Self::Why(args) => why::why(&args),
            Self::Grade(args) => grade::grade(&args),
            Self::Diff(args) => diff::diff(&args),
            Self::Trace { args, counts, last } => trace::trace(&args, counts, last),
            Self::Render { args, output } => render::render(&args, &output),
        }
    }
}

/// Adds a tip to clap's usage error if `why` was given a number without `--answer` before it.
pub fn add_tip(command: Option<&OsString>, error: &mut clap::Error) {
    if command.is_some_and(|command| command == "why")
        && let Some(word) = error.get(ContextKind::InvalidArg)
        && let Some(tip) = why::tip_for_a_stray_number(&word.to_string())
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}
