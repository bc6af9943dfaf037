//! How programs did on the cases, in words.

use std::path::PathBuf;

use coach::grade::{Attempt, Hint, Mark, Report};
use itertools::Itertools;
use puzzle_core::{Error, printable};

use crate::output::console::{BOLD, shown};
use crate::output::table::{Table, duration};
use crate::output::{findings, quote};

pub(crate) fn name(mark: Mark) -> &'static str {
    match mark {
        Mark::Right => "right",
        Mark::Wrong => "wrong",
        Mark::Crashed => "crashed",
        Mark::Unreadable => "unreadable",
        Mark::OutOfTime => "out of time",
        Mark::Skipped => "skipped",
    }
}

/// One program's tally, its smallest failure, and what may be behind it.
pub(crate) fn report(report: &Report) -> String {
    let tally = format!("{} of {} cases right", report.passed(), report.attempts.len());
    let Some(failure) = report.first_failure() else {
        return format!("{BOLD}{tally}.{BOLD:#}\n");
    };
    let mut text =
        format!("{BOLD}{tally}: {}.{BOLD:#}\n\n{}\n", failures(report), attempt(failure));
    if report.mistakes.is_empty() {
        text += "No known mistake fits these results.\n";
    }
    for (part, mistake) in &report.mistakes {
        text += &format!("Part {part} fits {}", findings::advice(mistake));
    }
    text.extend(report.hint.map(|hint| advice("The program", hint)));
    text
}

/// A row for each folder.
pub(crate) fn class(folders: &[PathBuf], outcomes: &[Result<Report, Error>]) -> String {
    let mut rows = vec![["Folder", "Right", "Failures", "Likely cause"].map(String::from)];
    rows.extend(folders.iter().zip(outcomes).map(|(folder, outcome)| match outcome {
        Ok(report) => {
            let right = format!("{}/{}", report.passed(), report.attempts.len());
            [shown(folder), right, failures(report), cause(report)]
        }
        Err(error) => [shown(folder), "-".into(), "not run".into(), printable(&error.to_string())],
    }));
    let hints = outcomes
        .iter()
        .flatten()
        .filter_map(|report| report.hint)
        .unique_by(|&hint| words(hint).sign);
    let hints: String = hints.map(|hint| format!("\n{}", advice("A program", hint))).collect();
    Table { rows, right: 1..2, spare: &[] }.text() + &hints
}

fn failures(report: &Report) -> String {
    let marks = report.attempts.iter().map(|attempt| attempt.mark);
    let counts = marks.filter(|&mark| mark != Mark::Right).sorted().dedup_with_count();
    counts.map(|(count, mark)| format!("{count} {}", name(mark))).join(", ")
}

fn cause(report: &Report) -> String {
    let Some(failure) = report.first_failure() else { return String::new() };
    // A stack trace indents all but its message.
    let message = failure.stderr.iter().rfind(|line| !line.starts_with([' ', '\t']));
    match (message, report.hint) {
        _ if !report.mistakes.is_empty() => {
            report.mistakes.iter().map(|(_, mistake)| mistake.name).unique().join(", ")
        }
        (Some(message), _) if failure.mark == Mark::Crashed => quote::line(message),
        (_, Some(hint)) => words(hint).sign.into(),
        _ => format!("unknown; see case {}", printable(&failure.test.name)),
    }
}

struct Words {
    sign: &'static str,
    remedy: &'static str,
}

fn words(hint: Hint) -> Words {
    let input = "If the program opens a file of a fixed name, `--as` needs its path from the folder \
                 where it runs, as in `--as input.txt`. If it takes a path, add `{}` to its arguments.";
    let (sign, remedy) = match hint {
        Hint::AlwaysCrashes => ("always crashes", input),
        Hint::SameAnswer => ("always gives the same answer", input),
        Hint::OneAnswer => {
            ("gives one answer of two", "If it solves one part, say which with `--part`.")
        }
        Hint::OtherPart => (
            "gives the other part's answer",
            "If it prints both parts, leave out `--part`, or label them as in `Part 1: 37`.",
        ),
        Hint::NeverEnds => (
            "never ends in time",
            "Look at its test for a change, which may compare references, or raise `--timeout`.",
        ),
        Hint::StopsEarly => ("stops a round early", "Look at the bounds of its loop."),
        Hint::RunsOver => ("runs a round over", "Look at the bounds of its loop."),
        Hint::Misread => (
            "prints the right numbers where they are not read",
            "End a line with each answer, and label no other line with a part: `Part 1: 37`.",
        ),
    };
    Words { sign, remedy }
}

fn advice(whose: &str, hint: Hint) -> String {
    let Words { sign, remedy } = words(hint);
    format!("{whose} {sign}. {remedy}\n")
}

fn attempt(attempt: &Attempt) -> String {
    let Attempt { test, mark, answers, failure, stdout, stderr, time } = attempt;
    let case = printable(&test.name);
    let mut text = format!(
        "The smallest case that fails is {case}:\n{}",
        quote::case(&test.input).unwrap_or_else(|| saved(&test.input))
    );
    for ((part, expected), printed) in test.expected.iter().zip(answers) {
        text += &match printed.as_ref().filter(|_| !matches!(mark, Mark::Crashed | Mark::OutOfTime))
        {
            Some(printed) if *mark == Mark::Wrong && printed.gives(expected) => {
                format!("Part {part}: {expected} is right.\n")
            }
            Some(printed) => {
                let got =
                    printed.number.map(|number| format!(", got {number}")).unwrap_or_default();
                let line = quote::line(&printed.line);
                format!("Part {part}: expected {expected}{got} from the line `{line}`.\n")
            }
            None => format!("Part {part}: expected {expected}.\n"),
        };
    }
    let ending = match (mark, failure) {
        (Mark::OutOfTime, _) => format!("was ended after {}", duration(*time)),
        (Mark::Unreadable, _) => "left out an answer, which is a line's last whole number".into(),
        (_, Some(failure)) => format!("crashed ({failure})"),
        _ => return text,
    };
    text += &format!("The program {ending}.");
    let streams = [("output", stdout), ("standard error", stderr)];
    let preferred = if *mark == Mark::Crashed { [1, 0] } else { [0, 1] };
    text + &match preferred.map(|at| streams[at]).into_iter().find(|(_, lines)| !lines.is_empty()) {
        Some((stream, lines)) => format!(" The end of its {stream}:\n{}", quote::lines(lines)),
        None => " It printed nothing.\n".into(),
    }
}

/// Saves a case that is too large to show, and says where.
fn saved(input: &[u8]) -> String {
    let save = || {
        let mut file = tempfile::Builder::new().prefix("case-").suffix(".txt").tempfile()?;
        std::io::Write::write_all(&mut file, input)?;
        std::io::Result::Ok(file.keep()?.1)
    };
    match save() {
        Ok(path) => format!("  It is large, and saved as {}\n", shown(&path)),
        Err(error) => format!("  It is too large to show, and cannot be saved: {error}\n"),
    }
}
