//! The `diff` command: the first round in which somebody's program departs from the rules.
//!
//! It reads two things: the puzzle's input, and what the user's program printed for it (`--mine`). The
//! `coach` crate compares them while that output is still arriving.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use coach::compare::{LinePattern, compare_stream};
use coach::diff::{Conclusion, Diff};
use coach::spoilers;
use console::Status;
use console::args::{NO_SPOILERS_HELP, RoundsArgs};
use console::input::Source;
use console::notes;
use console::progress::with_bar;
use puzzle_core::{Error, Fault, InputError};

use crate::reports::{self, diff::Output};
use crate::why::{note_untried_mistakes, subject};

/// How often output from a pipe is judged, since it may never end.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// The arguments of `diff`.
#[derive(Args)]
pub struct DiffArgs {
    #[command(flatten)]
    run: RoundsArgs,
    /// What your program printed, layouts or counts; - for standard input
    #[arg(long, value_name = "PATH")]
    mine: PathBuf,
    /// Read only lines like this, such as 'Runde {round}: {count}'; {} is any other number
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    line: Option<LinePattern>,
    #[arg(long, help = NO_SPOILERS_HELP)]
    no_spoilers: bool,
}

pub(crate) fn diff(args: &DiffArgs) -> Result<Status, Error> {
    let RoundsArgs { day: entry, options: asked } = &args.run;
    let (style, part) = args.run.style_and_part()?;
    let source = Source::choose(entry, &asked.input);
    let program_output = Source::named(&args.mine);
    if matches!((&source, &program_output), (Source::Stdin, Source::Stdin)) {
        return Err("the input and --mine cannot both be standard input".into());
    }
    let loaded = source.load(entry)?;
    notes::before_reading(entry, &program_output);
    let reader = open(&program_output)?;
    let check_interval = may_never_end(&program_output).then_some(CHECK_INTERVAL);

    let diff = with_bar(asked.rounds, |options| -> Result<Diff, Error> {
        let subject = subject(&loaded, options);
        let pattern = args.line.as_ref();
        // The comparison takes `asked.part`, which is `None` without `--part`, so that it can choose
        // the part that fits better.
        let verdict = compare_stream(&subject, asked.part, pattern, reader, check_interval)?;
        let mut diff = Diff::new(&subject, part, verdict)?;
        if args.no_spoilers {
            spoilers::remove_from_diff(&mut diff, &subject);
        }
        Ok(diff)
    })?;

    if let Diff::Answers { findings, .. } = &diff {
        note_untried_mistakes(findings);
    }
    let output = Output { name: program_output.name(), has_pattern: args.line.is_some() };
    let text = reports::diff::text(&source.described(entry), style, &output, &diff);
    match diff.conclusion() {
        Conclusion::Right => console::say(&text),
        Conclusion::Wrong => console::say(&text).map(|_| Status::Mismatch),
        Conclusion::Unknown => Err(text.trim_end().into()),
    }
}

fn open(output: &Source) -> Result<Box<dyn Read + Send>, InputError> {
    let Source::File(path) = output else { return Ok(Box::new(stdin())) };
    let opened = if path.is_dir() {
        Err(Fault::Folder)
    } else {
        File::open(path).map_err(Fault::Unreadable)
    };
    Ok(Box::new(opened.map_err(|fault| InputError::from(fault).in_file(path))?))
}

/// Whether the output comes from something other than a regular file, such as a pipe. Standard input
/// counts as a regular file if it is redirected from one.
fn may_never_end(output: &Source) -> bool {
    match output {
        Source::File(path) => !path.is_file(),
        _ => !Path::new("/dev/stdin").is_file(),
    }
}
