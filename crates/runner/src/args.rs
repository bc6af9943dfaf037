//! The arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use puzzle_core::{Error, Part, Style};

use crate::days::{DAYS, Entry};

pub(crate) const DAY_HELP: &str = "The day: its short name, its number or its crate's name";
pub(crate) const NO_SPOILERS_HELP: &str = "Never show the right answer to your input";

/// One day or all of them, and how to run each.
#[derive(Args)]
pub(crate) struct SolveArgs {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: Option<&'static Entry>,
    #[command(flatten)]
    pub(crate) options: RunOptions,
}

/// The day whose rounds are shown, and how to run it.
#[derive(Args)]
pub(crate) struct RoundsArgs {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    pub(crate) day: &'static Entry,
    #[command(flatten)]
    pub(crate) options: RunOptions,
}

impl RoundsArgs {
    /// Returns how the day's rounds look, and the part to show.
    pub(crate) fn style_and_part(&self) -> Result<(&'static Style, Part), Error> {
        let style = self.day.day.style;
        let style = style.ok_or_else(|| format!("{} has no rounds to show", self.day.id()))?;
        Ok((style, self.options.part.unwrap_or(style.default_part)))
    }
}

/// The choice of an input.
#[derive(Args)]
pub(crate) struct InputArgs {
    /// The input; - for standard input [default: inputs/dayNN.txt, or else the example]
    pub(crate) file: Option<PathBuf>,
    /// Use the built-in example, although inputs/dayNN.txt exists
    #[arg(short, long, conflicts_with = "file")]
    pub(crate) example: bool,
}

/// The choice of an input, a part and a number of rounds.
#[derive(Args)]
pub(crate) struct RunOptions {
    #[command(flatten)]
    pub(crate) input: InputArgs,
    /// Only this part [default: both, or the day's usual one when showing rounds]
    #[arg(short, long, value_parser = part_parser())]
    pub(crate) part: Option<Part>,
    /// Run N rounds, in place of what the puzzle asks
    #[arg(long, visible_alias = "days", value_name = "N", value_parser = rounds_parser)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) rounds: Option<u64>,
}

pub(crate) fn day_parser() -> impl TypedValueParser<Value = &'static Entry> {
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

pub(crate) fn part_parser() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|part| if part == "1" { Part::One } else { Part::Two })
}
