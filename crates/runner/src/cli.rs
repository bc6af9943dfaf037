//! Defines the commands and their arguments, and parses the command line. `run` may be left out.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap_complete::Shell;
use console::args::{DAY_HELP, SolveArgs, day_parser, part_parser};
use console::days::{self, Entry};
use grid_core::Level;
use puzzle_core::{Part, Size, printable};

/// Solves Advent of Code puzzles, explains wrong answers and grades programs.
#[derive(Parser)]
#[command(
    name = "runner",
    bin_name = "runner",
    version,
    override_usage = "runner [run] [DAY [FILE|-]] [OPTIONS]\n       runner <COMMAND> ...",
    after_help = "Examples:\n  runner                  every day\n  runner 11 seats.txt     one day, on a file\n  runner help why         a command's options, and an example"
)]
pub(crate) enum Command {
    /// Solve one day or all of them (the default command)
    #[command(after_help = "Example:\n  runner run day11 seats.txt --part 1")]
    Run {
        #[command(flatten)]
        args: SolveArgs,
        /// Print only the answers, one line a part
        #[arg(short, long, conflicts_with = "json")]
        quiet: bool,
        /// Print one JSON object a line per day
        #[arg(long)]
        json: bool,
    },
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(tool_commands::Tool),
    /// Time many runs, from text in memory to answers
    #[command(after_help = "Example:\n  runner time day24 --simd portable")]
    Time {
        #[command(flatten)]
        args: SolveArgs,
        /// Use this instruction set in place of the best
        #[arg(long, value_name = "LEVEL", value_parser = level_parser())]
        simd: Option<Level>,
        /// Print one JSON object a line per day
        #[arg(long)]
        json: bool,
    },
    /// Compare the answers for DIR/dayNN/NAME.txt with NAME.answers
    #[command(after_help = "Example:\n  runner check inputs")]
    Check {
        /// [default: inputs]
        dir: Option<PathBuf>,
        /// Only this part, which is then what a one-line .answers file holds
        #[arg(short, long, value_parser = part_parser())]
        part: Option<Part>,
    },
    /// Write an input that looks like a real one
    #[command(after_help = "Example:\n  runner generate day11 --seed 7 --size 40x20 > hall.txt")]
    Generate {
        #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
        day: &'static Entry,
        /// The same seed always gives the same bytes
        #[arg(long)]
        seed: u64,
        /// WxH for a grid, or a number of lines [default: puzzle-sized]
        #[arg(long)]
        size: Option<Size>,
    },
    /// List the days
    #[command(after_help = "Example:\n  runner list")]
    List,
    /// Add a day's crate to the workspace that you are in
    #[command(after_help = "Example:\n  runner new day17-cubes")]
    New {
        /// The day's number, or dayNN-title
        name: String,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(runner completions bash)")]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

/// Parses this process's arguments. A request for help is returned as an error, as usual in clap.
pub(crate) fn parse() -> Result<Command, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if implies_run(words.get(1)) {
        words.insert(words.len().min(1), "run".into());
    }
    Command::try_parse_from(&words).map_err(|error| {
        // The message quotes the arguments, so they are parsed again with control characters escaped.
        let safe = words.iter().map(|word| printable(&word.to_string_lossy()));
        let mut error = Command::try_parse_from(safe).err().unwrap_or(error);
        suggest_a_day(&mut error);
        #[cfg(feature = "tools")]
        tool_commands::add_tip(words.get(1), &mut error);
        error
    })
}

/// Whether `run` should be put before the `first` argument. A word that is all letters is taken for a
/// command, and any other for an argument of `run`. So a mistyped command and a mistyped day each get
/// their own hint.
fn implies_run(first: Option<&OsString>) -> bool {
    match first.map(|word| word.to_string_lossy()).as_deref() {
        Some("-h" | "--help" | "-V" | "--version") => false,
        Some("day") | None => true,
        Some(word) => word.contains(|c: char| !c.is_alphabetic()),
    }
}

/// If the error is about an unknown day, adds the day with the nearest number as a suggestion.
fn suggest_a_day(error: &mut clap::Error) {
    if error.get(ContextKind::InvalidArg).is_some_and(|name| name.to_string().contains("DAY"))
        && let Some(word) = error.get(ContextKind::InvalidValue)
        && let Some(entry) = nearest_day(&word.to_string())
    {
        error.insert(ContextKind::SuggestedValue, ContextValue::String(entry.id()));
    }
}

/// The day whose number is nearest to the digits in `word`.
fn nearest_day(word: &str) -> Option<&'static Entry> {
    let number: u64 =
        word.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse().ok()?;
    days::all().iter().min_by_key(|entry| number.abs_diff(entry.number.into()))
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::available().into_iter().map(Level::name)).try_map(|name| {
        Level::available().into_iter().find(|level| level.name() == name).ok_or("no such level")
    })
}
