//! The `diff` command: where somebody's own rounds depart from the rules.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use coach::Printed;
use coach::compare::{End, LinePattern, Unreadable, Verdict, compare_stream};
use coach::why::{Finding, Lead, matching_mistakes, why};
use itertools::Itertools;
use puzzle_core::{Error, Fault, InputError, Puzzle, Style};

use crate::args::Show;
use crate::days::Entry;
use crate::input::{Source, waiting_stdin};
use crate::output::console::{self, Status, shown};
use crate::output::findings::{self, Spoilers};
use crate::output::progress::with_bar;
use crate::output::verdict;

const WHICH_INPUT: &str = "The input in use is the built-in example. If your program read a file, name it after the day.\n";

/// How often output from a pipe is judged, since it may never end.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// A program's output, and the run to compare it with.
#[derive(Args)]
pub(crate) struct Comparison {
    #[command(flatten)]
    show: Show,
    /// What your program printed, layouts or counts; - for standard input
    #[arg(long, value_name = "PATH")]
    mine: PathBuf,
    /// Read only the lines like this one, such as 'Runde {round}: {count}'; {} is any other number
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    line: Option<LinePattern>,
}

pub(crate) fn diff(Comparison { show, mine, line }: &Comparison) -> Result<Status, Error> {
    let (entry, (style, part)) = (show.day, show.rounds()?);
    let source = Source::choose(entry, &show.choice.input);
    if mine == "-" && matches!(source, Source::Stdin) {
        return Err("the input and --mine cannot both be standard input".into());
    }
    let loaded = source.load(entry)?;
    let output = open(mine)?;
    let is_file = if mine == "-" { Path::new("/dev/stdin") } else { mine }.is_file();
    let interval = (!is_file).then_some(CHECK_INTERVAL);
    let doubt =
        |nothing_fits: bool| if nothing_fits && source.is_example() { WHICH_INPUT } else { "" };
    let (report, status) = with_bar(show.choice.rounds, |options| {
        let subject = loaded.subject(options);
        match compare_stream(&subject, show.choice.part, line.as_ref(), output, interval)? {
            Verdict::Rounds(rounds) => {
                let mut report = String::new();
                if rounds.part != part {
                    report += &format!(
                        "Your output agrees for longer with part {} than with part {part}.\n",
                        rounds.part
                    );
                }
                report += &verdict::rounds(&subject, &rounds, Spoilers::Show)?;
                let mistakes = matching_mistakes(&subject, &rounds);
                report.extend(mistakes.iter().map(|mistake| {
                    format!(
                        "A program with this mistake prints the same {}s. {}",
                        style.round,
                        findings::advice(mistake)
                    )
                }));
                let differs = matches!(rounds.end, End::Differs(_));
                report += doubt(differs && mistakes.is_empty() && rounds.agreed.unwrap_or(0) == 0);
                let is_wrong =
                    differs || matches!(rounds.end, End::Short | End::WrongAnswer { .. });
                Ok((report, if is_wrong { Status::Mismatch } else { Status::Success }))
            }
            Verdict::Answers(printed) => {
                let judged = printed.into_iter().map(|(part, printed)| {
                    why(&subject, &[part], printed.number)
                        .map(|mut found| (printed, found.remove(0)))
                });
                let judged: Vec<_> = judged.try_collect()?;
                let fits = |(_, finding): &(_, Finding)| {
                    finding.is_right() || findings::has_a_lead(finding)
                };
                Ok((
                    answers(entry, style, &judged)? + doubt(!judged.iter().any(fits)),
                    Status::Mismatch,
                ))
            }
            Verdict::Unreadable(cause) => {
                let size =
                    loaded.puzzle.frames(part, options)?.next().and_then(|frame| frame.size());
                let problem = match cause {
                    Unreadable::NoRounds if line.is_some() => "no line matches --line".into(),
                    _ => verdict::unreadable(&cause, style, size),
                };
                let name = if mine == "-" { "standard input".into() } else { shown(mine) };
                let doubt =
                    doubt(matches!(cause, Unreadable::NoRounds | Unreadable::OtherWidth(_)));
                Err(Error::from(format!("{name}: {problem}\n{doubt}").trim_end()))
            }
        }
    })?;
    Ok(console::say(&report)?.max(status))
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
