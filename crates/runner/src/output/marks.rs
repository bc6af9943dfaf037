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
    if let Some(hint) = report.hint {
        text += &advice(hint);
    } else if report.mistakes.is_empty() {
        text += "No known mistake fits these results.\n";
    }
    for (part, mistake) in &report.mistakes {
        text += &format!("Part {part} fits {}", findings::advice(mistake));
    }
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
    let hints =
        outcomes.iter().flatten().filter_map(|report| report.hint).unique_by(|&hint| sign(hint));
    let hints: String = hints.map(|hint| format!("\n{}", advice(hint))).collect();
    Table { rows, right: 1..2, spare: &[] }.text() + &hints
}

fn failures(report: &Report) -> String {
    let marks = report.attempts.iter().map(|attempt| attempt.mark);
    let counts = marks.filter(|&mark| mark != Mark::Right).sorted().dedup_with_count();
    counts.map(|(count, mark)| format!("{count} {}", name(mark))).join(", ")
}

fn cause(report: &Report) -> String {
    match (report.first_failure(), report.hint) {
        (None, _) => String::new(),
        _ if !report.mistakes.is_empty() => {
            report.mistakes.iter().map(|(_, mistake)| mistake.name).unique().join(", ")
        }
        (_, Some(hint)) => sign(hint).into(),
        (Some(failure), None) => format!("unknown; see case {}", printable(&failure.test.name)),
    }
}

fn sign(hint: Hint) -> &'static str {
    match hint {
        Hint::AlwaysCrashes => "a crash on every case",
        Hint::SameAnswer => "the same answer on every case",
        Hint::OneAnswer => "one answer where two were expected",
        Hint::OtherPart => "the other part's answer each time",
    }
}

fn advice(hint: Hint) -> String {
    let remedy = match hint {
        Hint::AlwaysCrashes | Hint::SameAnswer => {
            "If the program opens a file of a fixed name, give that with `--as input.txt`, or add \
             `{}` to its arguments for the case's path."
        }
        Hint::OneAnswer => "If the program solves one part, say which with `--part`.",
        Hint::OtherPart => {
            "If the program prints both parts, leave out `--part`, or label them as in `Part 1: 37`."
        }
    };
    format!("There was {}. {remedy}\n", sign(hint))
}

fn attempt(attempt: &Attempt) -> String {
    let Attempt { test, mark, answers, failure, stdout, stderr, time } = attempt;
    let case = printable(&test.name);
    let mut text = format!("The smallest case that fails is {case}:\n{}", quote::case(&test.input));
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
