//! The `diff` command: where somebody's own rounds depart from the rules.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use coach::Printed;
use coach::compare::{End, Unreadable, Verdict, compare};
use coach::why::{Finding, Lead};
use itertools::Itertools;
use puzzle_core::{Error, Fault, InputError, Puzzle, Style};

use crate::args::Show;
use crate::days::Entry;
use crate::input::{Source, waiting_stdin};
use crate::output::console::{self, Status, shown};
use crate::output::progress::{with_bar, without_bar};
use crate::output::{findings, verdict};

const WHICH_INPUT: &str =
    "The input in use is the built-in example. If your program read a file, name it after the day.";

/// A program's output, and the run to compare it with.
#[derive(Args)]
pub(crate) struct Comparison {
    #[command(flatten)]
    show: Show,
    /// What your program printed, layouts or counts; - for standard input
    #[arg(long, value_name = "PATH")]
    mine: PathBuf,
}

pub(crate) fn diff(Comparison { show, mine }: &Comparison) -> Result<Status, Error> {
    let (entry, (style, part)) = (show.day, show.rounds()?);
    let source = Source::choose(entry, &show.choice.input);
    if mine == "-" && matches!(source, Source::Stdin) {
        return Err("the input and --mine cannot both be standard input".into());
    }
    let loaded = source.load(entry)?;
    let output = open(mine)?;
    let found =
        with_bar(show.choice.rounds, |options| compare(&loaded.subject(options), part, output))?;
    let doubt = |nothing_fits: bool| (nothing_fits && source.is_example()).then_some(WHICH_INPUT);
    let (report, status, nothing_fits) = match &found {
        Verdict::Rounds(rounds) => {
            let (status, nothing_fits) = match &rounds.end {
                End::Differs { mistakes, .. } => {
                    (Status::Mismatch, mistakes.is_empty() && rounds.agreed.unwrap_or(0) == 0)
                }
                End::Short => (Status::Mismatch, false),
                // With other words, the line may be about something else.
                End::OtherAnswer(printed, _) if printed.is_bare => (Status::Mismatch, false),
                _ => (Status::Success, false),
            };
            (verdict::rounds(rounds, style, part), status, nothing_fits)
        }
        Verdict::Answers(judged) => {
            let fits =
                |(_, finding): &(_, Finding)| finding.is_right() || findings::has_a_lead(finding);
            (answers(entry, style, judged)?, Status::Mismatch, !judged.iter().any(fits))
        }
        Verdict::Unreadable(cause) => {
            let start = loaded.puzzle.frames(part, &without_bar(None))?.next();
            let problem = verdict::unreadable(cause, style, start.and_then(|frame| frame.size()));
            let name = if mine == "-" { "standard input".into() } else { shown(mine) };
            let lines = [format!("{name}: {problem}")]
                .into_iter()
                .chain(doubt(*cause != Unreadable::Skips).map(Into::into));
            return Err(lines.format("\n").to_string().into());
        }
    };
    let doubt = doubt(nothing_fits).map(|doubt| format!("{doubt}\n")).unwrap_or_default();
    Ok(console::say(&(report + &doubt))?.max(status))
}

fn open(mine: &Path) -> Result<Box<dyn Read + Send>, InputError> {
    let opened = match mine {
        _ if mine == "-" => return Ok(Box::new(waiting_stdin())),
        _ if mine.is_dir() => Err(Fault::Folder),
        _ => File::open(mine).map_err(Fault::Unreadable),
    };
    Ok(Box::new(opened.map_err(|fault| InputError::from(fault).in_file(mine))?))
}

/// The report on wrong final answers. With right ones there is nothing to compare.
fn answers(entry: &Entry, style: &Style, judged: &[(Printed, Finding)]) -> Result<String, Error> {
    let name = style.round;
    let no_rounds = format!("but no {name}s to compare; print every {name}");
    match judged {
        _ if judged.iter().all(|(_, finding)| finding.is_right()) => {
            let parts = judged.iter().map(|(_, finding)| finding.part).join(" and of part ");
            Err(format!("the output has the right final result of part {parts}, {no_rounds}")
                .into())
        }
        [(Printed { is_labelled: false, .. }, Finding { part, leads, .. })]
            if leads.contains(&Lead::OtherPart) =>
        {
            let other = part.other();
            Err(format!(
                "the output has part {other}'s right answer, {no_rounds}, and add --part {other}"
            )
            .into())
        }
        _ => {
            findings::note_untried(judged.iter().map(|(_, finding)| finding));
            let numbers =
                judged.iter().filter_map(|(printed, finding)| Some((printed.number?, finding)));
            let report = findings::explain(entry, numbers);
            Ok(format!("Your output has final answers, and no {name}s.\n\n{report}"))
        }
    }
}
