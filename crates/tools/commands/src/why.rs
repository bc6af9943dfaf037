//! The `why` command: what may be behind a rejected answer.
//!
//! The `coach` crate tries the day's known mistakes on the input, and returns a *finding* for each
//! part. This file loads the input, prints the findings, and chooses the exit status.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use coach::why::Finding;
use coach::{Subject, spoilers};
use console::args::{DAY_HELP, InputArgs, NO_SPOILERS_HELP, day_parser, part_parser};
use console::days::Entry;
use console::input::{Loaded, Source};
use console::progress::with_bar;
use console::solve::parts;
use console::text::shown;
use console::{Status, note};
use itertools::Itertools;
use puzzle_core::{Error, Options, Part, printable};

use crate::reports;

/// The arguments of `why`.
#[derive(Args)]
pub struct WhyArgs {
    #[arg(value_parser = day_parser(), ignore_case = true, help = DAY_HELP)]
    day: &'static Entry,
    #[command(flatten)]
    input: InputArgs,
    /// Only this part [default: both]
    #[arg(short, long, value_parser = part_parser())]
    part: Option<Part>,
    /// Your answer [default: list what every mistake gives]
    #[arg(short, long, allow_negative_numbers = true, value_parser = NonEmptyStringValueParser::new())]
    answer: Option<String>,
    #[arg(long, help = NO_SPOILERS_HELP)]
    no_spoilers: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn why(args: &WhyArgs) -> Result<Status, Error> {
    let source = Source::choose(args.day, &args.input);
    let input = source.described(args.day);
    let mut findings = match find(args, &source) {
        Ok(findings) => findings,
        Err(error) => {
            if args.json {
                console::print(&console::json::refusal(&input, &error))?;
            }
            return Err(error);
        }
    };
    if args.no_spoilers {
        spoilers::remove_from_findings(&mut findings);
    }
    note_untried_mistakes(&findings);
    if args.json {
        console::print(&reports::why::json(&input, &findings))?;
    } else {
        console::say(&reports::why::text(&input, &findings))?;
    }
    // Without `--part`, the answer may be meant for either part, so one match is enough.
    let is_wrong = args.answer.is_some() && !findings.iter().any(Finding::is_right);
    Ok(if is_wrong { Status::Mismatch } else { Status::Success })
}

fn find(args: &WhyArgs, source: &Source) -> Result<Vec<Finding>, Error> {
    // In `why day11 2503`, the answer lacks its flag and so arrives here as the name of the input.
    if let Source::File(path) = source
        && !path.exists()
        && args.answer.is_none()
        && let Some(tip) = tip_for_a_stray_number(&path.to_string_lossy())
    {
        return Err(format!("there is no file named {}; {tip}", shown(path)).into());
    }
    let loaded = source.load(args.day)?;
    let answer = args.answer.as_deref().map(str::trim);
    with_bar(None, |options| coach::why::why(&subject(&loaded, options), parts(args.part), answer))
}

/// The tip for a word that is a number, and so may be an answer that was typed without `--answer`.
pub(crate) fn tip_for_a_stray_number(word: &str) -> Option<String> {
    let number: u128 = word.parse().ok()?;
    Some(format!("if that is your answer, write `--answer {number}`"))
}

/// Says why the mistakes were not tried, if they were not.
pub(crate) fn note_untried_mistakes(findings: &[Finding]) {
    for reason in findings.iter().filter_map(|finding| finding.untried.as_ref()).unique() {
        note(format!("no mistake was tried: {}", printable(reason)));
    }
}

/// A loaded input, in the form that the coach takes.
pub(crate) fn subject<'a>(loaded: &'a Loaded, options: &Options<'a>) -> Subject<'a> {
    let Loaded { entry, text, puzzle } = loaded;
    Subject { day: &entry.day, number: entry.number, text, puzzle, options: *options }
}
