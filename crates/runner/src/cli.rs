//! The commands and their arguments.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser};
use clap_complete::Shell;
use grid_core::Level;
use puzzle_core::{Error, Part, Size, Style, printable};

use crate::days::{DAYS, Entry};

/// Solves Advent of Code puzzles, explains wrong answers and grades programs.
#[derive(Parser)]
#[command(
    name = "runner",
    version,
    override_usage = "runner [run] [DAY [FILE|-]] [OPTIONS]\n       runner <COMMAND> ...",
    after_help = "Examples:\n  runner                  every day\n  runner 11 seats.txt     one day, on a file\n  runner help why         a command's options, and an example"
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
    /// Say whether an answer is right, and which mistakes give it
    #[command(after_help = "Example:\n  runner why day11 seats.txt --answer 2503")]
    Why(Question),
    /// Run a program on cases that catch the usual mistakes
    #[command(
        after_help = "Examples:\n  runner grade day11 --part 1 -- python mine.py {}\n  runner grade day24 --as input.txt --in class/* -- java Main.java"
    )]
    Grade(Grading),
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
    /// List the days
    #[command(after_help = "Example:\n  runner list")]
    List,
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

impl Show {
    /// How the day's rounds look, and the part to show.
    pub(crate) fn rounds(&self) -> Result<(&'static Style, Part), Error> {
        let style = self.day.day.style;
        let style = style.ok_or_else(|| format!("{} has no rounds to show", self.day.id()))?;
        Ok((style, self.choice.part.unwrap_or(style.default_part)))
    }
}

/// Which input.
#[derive(Args)]
pub(crate) struct Input {
    /// The input; - for standard input [default: inputs/dayNN.txt, or else the example]
    pub(crate) file: Option<PathBuf>,
    /// Use the built-in example, although inputs/dayNN.txt exists
    #[arg(short, long, conflicts_with = "file")]
    pub(crate) example: bool,
}

/// Which input, part and rounds.
#[derive(Args)]
pub(crate) struct Choice {
    #[command(flatten)]
    pub(crate) input: Input,
    /// Only this part [default: both, or the day's usual one when showing rounds]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// Run N rounds, in place of what the puzzle asks
    #[arg(long, visible_alias = "days", value_name = "N", value_parser = rounds_parser)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) rounds: Option<u64>,
}

/// An answer to explain.
#[derive(Args)]
pub(crate) struct Question {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    #[command(flatten)]
    pub(crate) input: Input,
    /// Only this part [default: both]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// Your answer [default: list what every mistake gives]
    #[arg(short, long, value_name = "N", value_parser = answer_parser)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) answer: Option<i128>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

/// Which programs to try, and on what.
#[derive(Args)]
pub(crate) struct Grading {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    /// The program solves only this part [default: both]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// The program opens a file of this name: run it in a copy of its folder, with the case there
    #[arg(long = "as", value_name = "NAME")]
    pub(crate) input_name: Option<PathBuf>,
    /// Add the cases that are unlike any real input
    #[arg(long)]
    pub(crate) strict: bool,
    /// Use the .txt files here in place of the day's cases
    #[arg(long, value_name = "DIR")]
    pub(crate) cases: Option<PathBuf>,
    /// Run the program in each of these folders, and print a row for each
    #[arg(long = "in", value_name = "DIR", num_args = 1..)]
    pub(crate) folders: Vec<PathBuf>,
    /// The time allowed for each case
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds_parser)]
    pub(crate) timeout: Duration,
    /// Print one JSON object a line per program
    #[arg(long)]
    pub(crate) json: bool,
    /// The program and its arguments. The case is on standard input, and {} becomes its path
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub(crate) command: Vec<OsString>,
}

/// This process's command, or else help or a usage error.
pub(crate) fn parse() -> Result<Command, clap::Error> {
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
    Command::try_parse_from(&words).map_err(|error| {
        // The message quotes the words, so it is made again from ones that are safe to print.
        let safe = words.iter().map(|word| printable(&word.to_string_lossy()));
        let mut error = Command::try_parse_from(safe).err().unwrap_or(error);
        if error.get(ContextKind::InvalidArg).is_some_and(|name| name.to_string().contains("DAY"))
            && let Some(word) = error.get(ContextKind::InvalidValue)
            && let Some(entry) = nearest_day(&word.to_string())
        {
            error.insert(ContextKind::SuggestedValue, ContextValue::String(entry.id()));
        }
        error
    })
}

/// The day whose number is nearest to the digits in `word`.
fn nearest_day(word: &str) -> Option<&'static Entry> {
    let number: u64 =
        word.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse().ok()?;
    DAYS.iter().min_by_key(|entry| number.abs_diff(entry.number.into()))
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

fn answer_parser(word: &str) -> Result<i128, &'static str> {
    word.trim().parse().map_err(|_| "expected a whole number, digits only")
}

fn seconds_parser(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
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
