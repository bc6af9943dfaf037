//! The arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use puzzle_core::{Error, Part, Style};

use crate::days::{self, Entry};

/// The help for a DAY argument.
pub const DAY_HELP: &str = "The day: its short name, its number or its crate's name";
/// The help for `--no-spoilers`.
pub const NO_SPOILERS_HELP: &str = "Never show the right answer to your input";

/// One day or all of them, and how to run each.
#[derive(Args)]
pub struct SolveArgs {
    /// The day, or `None` for all.
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub day: Option<&'static Entry>,
    /// How to run it.
    #[command(flatten)]
    pub options: RunOptions,
}

/// The day whose rounds are shown, and how to run it.
#[derive(Args)]
pub struct RoundsArgs {
    /// The day.
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub day: &'static Entry,
    /// How to run it.
    #[command(flatten)]
    pub options: RunOptions,
}

impl RoundsArgs {
    /// Returns how the day's rounds look, and the part to show.
    pub fn style_and_part(&self) -> Result<(&'static Style, Part), Error> {
        let style = self.day.day.style;
        let style = style.ok_or_else(|| format!("{} has no rounds to show", self.day.id()))?;
        Ok((style, self.options.part.unwrap_or(style.default_part)))
    }
}

/// The choice of an input.
#[derive(Args)]
pub struct InputArgs {
    /// The input; - for standard input [default: inputs/dayNN.txt, or else the example]
    pub file: Option<PathBuf>,
    /// Use the built-in example, although inputs/dayNN.txt exists
    #[arg(short, long, conflicts_with = "file")]
    pub example: bool,
}

/// The choice of an input, a part and a number of rounds.
#[derive(Args)]
pub struct RunOptions {
    /// The input.
    #[command(flatten)]
    pub input: InputArgs,
    /// Only this part [default: both, or the day's usual one when showing rounds]
    #[arg(short, long, value_parser = part_parser())]
    pub part: Option<Part>,
    /// Run N rounds, in place of what the puzzle asks
    #[arg(long, visible_alias = "days", value_name = "N", value_parser = rounds_parser)]
    // `-1` is then refused with our message, and not taken for a flag.
    #[arg(allow_negative_numbers = true)]
    pub rounds: Option<u64>,
}

/// Accepts a day as `day05`, `day5`, `05`, `5` or the name of its crate.
pub fn day_parser() -> impl TypedValueParser<Value = &'static Entry> {
    let names_of = |entry: &Entry| {
        let number = entry.number;
        let aliases = [
            entry.name.into(),
            format!("day{number}"),
            format!("{number}"),
            format!("{number:02}"),
        ];
        PossibleValue::new(entry.id()).aliases(aliases)
    };
    PossibleValuesParser::new(days::all().iter().map(names_of)).try_map(move |name| {
        let ignore_case = true;
        days::all()
            .iter()
            .find(|entry| names_of(entry).matches(&name, ignore_case))
            .ok_or("no such day")
    })
}

fn rounds_parser(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("expected a whole number from 0 to {}, digits only", u64::MAX))
}

/// Accepts a part as `1` or `2`.
pub fn part_parser() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|part| if part == "1" { Part::One } else { Part::Two })
}
