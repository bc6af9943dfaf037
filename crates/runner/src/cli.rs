//! The commands and their arguments.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Args, CommandFactory, Parser};
use clap_complete::Shell;
use grid_core::Level;
use puzzle_core::{Part, Size, printable};

use crate::{DAYS, Entry};

/// Solves, times, checks, traces and draws Advent of Code puzzles.
#[derive(Parser)]
#[command(
    name = "runner",
    version,
    override_usage = "runner [run] [DAY [FILE|-]] [OPTIONS]\n       runner <COMMAND> ...",
    after_help = "Examples:\n  runner                  every day\n  runner 11 seats.txt     one day, on a file\n  runner help diff        a command's options, and an example"
)]
pub(crate) enum Command {
    /// Solve one day or all of them (the default command)
    #[command(after_help = "Example:\n  runner run day11 seats.txt --part 1")]
    Run {
        #[command(flatten)]
        job: Job,
        /// Print only the answers, one line a part
        #[arg(short, long, conflicts_with = "json")]
        quiet: bool,
        /// Print one JSON object a line per day
        #[arg(long)]
        json: bool,
    },
    /// List the days
    #[command(after_help = "Example:\n  runner list")]
    List,
    /// Time many runs, from text in memory to answers
    #[command(after_help = "Example:\n  runner time day24 --simd portable")]
    Time {
        #[command(flatten)]
        job: Job,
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
    /// Print every round
    #[command(after_help = "Example:\n  runner trace day11 seats.txt --part 2 --counts")]
    Trace {
        #[command(flatten)]
        show: Show,
        /// Print only `ROUND COUNT` lines
        #[arg(long, conflicts_with = "last")]
        counts: bool,
        /// Print only the final layout
        #[arg(long)]
        last: bool,
    },
    /// Find the first round where your own program goes wrong
    #[command(after_help = "Example:\n  python mine.py | runner diff day11 seats.txt --mine -")]
    Diff {
        #[command(flatten)]
        show: Show,
        /// What your program printed, layouts or counts; - for standard input
        #[arg(long, value_name = "PATH")]
        mine: PathBuf,
    },
    /// Draw the last round (.png), animate the run (.gif) or export it to Golly (.rle)
    #[command(after_help = "Example:\n  runner render day24 -o floor.gif")]
    Render {
        #[command(flatten)]
        show: Show,
        /// The file to write; its ending picks the format
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Add a day's crate to the workspace that you are in
    #[command(after_help = "Example:\n  runner new day17-cubes")]
    New {
        /// dayNN-title
        name: String,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(runner completions bash)")]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

const DAY_HELP: &str = "The day: its short name, its number or its crate's name";

/// What to solve.
#[derive(Args)]
pub(crate) struct Job {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: Option<&'static Entry>,
    #[command(flatten)]
    pub(crate) choice: Choice,
}

/// Whose rounds to show.
#[derive(Args)]
pub(crate) struct Show {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    #[command(flatten)]
    pub(crate) choice: Choice,
}

/// Which input, part and rounds.
#[derive(Args)]
pub(crate) struct Choice {
    /// The input; - for standard input [default: inputs/dayNN.txt, or else the example]
    pub(crate) file: Option<PathBuf>,
    /// Only this part [default: both, or the day's usual one when showing rounds]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// Run N rounds, in place of what the puzzle asks
    #[arg(long, visible_alias = "days", value_name = "N", value_parser = rounds_parser)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) rounds: Option<u64>,
}

/// Parses this process's arguments, or exits with help or a usage error.
pub(crate) fn parse() -> Command {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Commands are all letters, so a mistyped day and a mistyped command each get their own hint.
    let implies_run = match words.get(1).map(|word| word.to_string_lossy()).as_deref() {
        Some("-h" | "--help" | "-V" | "--version") => false,
        Some("day") => true,
        Some(word) => word.contains(|c: char| !c.is_alphabetic()),
        None => true,
    };
    if implies_run {
        words.insert(words.len().min(1), "run".into());
    }
    Command::try_parse_from(words).unwrap_or_else(|mut error| {
        if error.get(ContextKind::InvalidArg).is_some_and(|name| name.to_string().contains("DAY"))
            && let Some(word) = error.get(ContextKind::InvalidValue)
            && let Some(entry) = nearest_day(&word.to_string())
        {
            error.insert(ContextKind::SuggestedValue, ContextValue::String(entry.id()));
        }
        // A file's name can end up quoted here.
        for kind in
            [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
        {
            if let Some(ContextValue::String(word)) = error.get(kind) {
                error.insert(kind, ContextValue::String(printable(word)));
            }
        }
        error.exit()
    })
}

/// The day whose number is nearest to the digits in `word`.
fn nearest_day(word: &str) -> Option<&'static Entry> {
    let number: u64 =
        word.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse().ok()?;
    DAYS.iter().min_by_key(|entry| number.abs_diff(entry.number.into()))
}

pub(crate) fn completions(shell: Shell) -> String {
    // To a shell, `runner day11` is a command of its own, with the options of `run`.
    let command = Command::command();
    let run = command.find_subcommand("run").into_iter().flat_map(|run| run.get_arguments());
    let options: Vec<Arg> = run.filter(|option| option.get_id() != "day").cloned().collect();
    let days =
        DAYS.iter().map(|day| clap::Command::new(day.id()).about(day.day.title).args(&options));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command.subcommands(days), "runner", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if shell == Shell::Fish {
        // Its generator leaves out positional values.
        let days = DAYS.iter().map(Entry::id).collect::<Vec<_>>().join(" ");
        let after = "__fish_prev_arg_in run time generate trace diff render";
        script += &format!("complete -c runner -n '{after}' -f -a '{days}'\n");
    }
    script
}

fn day_parser() -> impl TypedValueParser<Value = &'static Entry> {
    let names = |entry: &Entry| {
        let number = entry.number;
        let aliases = [
            entry.name.into(),
            format!("day{number}"),
            format!("{number}"),
            format!("{number:02}"),
        ];
        PossibleValue::new(entry.id()).aliases(aliases)
    };
    PossibleValuesParser::new(DAYS.iter().map(names)).try_map(move |name| {
        DAYS.iter().find(|entry| names(entry).matches(&name, true)).ok_or("no such day")
    })
}

fn rounds_parser(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("expected a whole number from 0 to {}, digits only", u64::MAX))
}

fn part_parser() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|part| if part == "1" { Part::One } else { Part::Two })
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::available().into_iter().map(Level::name)).try_map(|name| {
        Level::available().into_iter().find(|level| level.name() == name).ok_or("no such level")
    })
}
