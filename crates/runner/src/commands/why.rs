//! The `why` command: from a rejected answer to what may be behind it.

use clap::Args;
use coach::why::Finding;
use puzzle_core::{Error, Part};

use crate::args::{DAY_HELP, Input, day_parser, part_parser};
use crate::days::Entry;
use crate::input::Source;
use crate::output::console::{self, Status};
use crate::output::progress::with_bar;
use crate::output::{findings, json};
use crate::solve::parts;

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

fn answer_parser(word: &str) -> Result<i128, &'static str> {
    word.trim().parse().map_err(|_| "expected a whole number, digits only")
}

pub(crate) fn why(question: &Question) -> Result<Status, Error> {
    let &Question { day: entry, ref input, part, answer, json } = question;
    let source = Source::choose(entry, input);
    let found = source.load(entry).map_err(Error::from).and_then(|loaded| {
        with_bar(None, |options| coach::why::why(&loaded.subject(options), parts(part), answer))
    });
    if let (Err(error), true) = (&found, json) {
        console::print(&json::refusal(entry, &source, error))?;
    }
    let found = found?;
    findings::note_untried(&found);
    match answer {
        _ if json => console::print(&json::why(entry, &source, answer, &found)),
        Some(answer) => {
            console::say(&findings::explain(entry, found.iter().map(|finding| (answer, finding))))
        }
        None => console::say(&findings::list(&found)),
    }?;
    let is_wrong = answer.is_some() && !found.iter().any(Finding::is_right);
    Ok(if is_wrong { Status::Mismatch } else { Status::Success })
}
