//! Solving days: the `run` command, and the frame that `time` shares with it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzle_core::{Answer, Error, Options, Part, Text, printable};
use serde_json::json;

use crate::cli::{Choice, Job};
use crate::input::Source;
use crate::output::console::{self, Status, note, shown};
use crate::output::progress::with_bar;
use crate::output::report::{self, Solved, Times};
use crate::{DAYS, Entry};

pub(crate) fn run(job: &Job, quiet: bool, json: bool) -> Result<Status, Error> {
    let (days, status) = each_day(job, json, |task, options| task.solve_timed(options, true))?;
    let text = if quiet {
        days.iter()
            .flat_map(|(day, _)| answer_lines(&day.answers))
            .map(|line| line + "\n")
            .collect()
    } else if json {
        let fields =
            |times: &Times<Duration>| json!({ "nanoseconds": times.json(report::nanoseconds) });
        days.iter().map(|(day, times)| day.json(fields(times))).collect()
    } else {
        report::table(&days)
    };
    if !quiet {
        report::warn_of_debug_build();
    }
    Ok(console::print(&text)?.max(status))
}

/// What `--quiet` prints and `.answers` files hold.
pub(crate) fn answer_lines(answers: &Answers) -> Vec<String> {
    answers.iter().map(|(_, answer)| printable(&answer.to_string())).collect()
}

pub(crate) type Answers = Vec<(Part, Answer)>;

/// An input in memory, and the parts to solve.
pub(crate) struct Task<'a> {
    entry: &'a Entry,
    source: &'a Source,
    text: Text,
    part: Option<Part>,
}

impl<'a> Task<'a> {
    pub(crate) fn read(
        entry: &'a Entry,
        source: &'a Source,
        part: Option<Part>,
    ) -> Result<Self, Error> {
        Ok(Self { entry, source, text: source.read(entry)?, part })
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        Part::BOTH.into_iter().filter(|&each| self.part.is_none_or(|part| part == each))
    }

    pub(crate) fn solve(&self, options: &Options) -> Result<Answers, Error> {
        let (puzzle, _) = self.source.parse(self.entry, black_box(&self.text))?;
        self.parts().map(|part| Ok((part, puzzle.solve(part, options)?))).collect()
    }

    /// Solves with a clock on each stage. If `first`, the parser's notes are printed.
    pub(crate) fn solve_timed(
        &self,
        options: &Options,
        first: bool,
    ) -> Result<(Answers, Times<Duration>), Error> {
        let (parsed, parse) = timed(|| self.source.parse(self.entry, black_box(&self.text)));
        let (puzzle, notes) = parsed?;
        if first {
            self.source.pass_on(&notes);
        }
        let (mut answers, mut times) =
            (Vec::new(), Times { parse, parts: [None; 2], total: parse });
        for part in self.parts() {
            let (answer, time) = timed(|| puzzle.solve(part, options));
            answers.push((part, answer?));
            times.parts[part as usize - 1] = Some(time);
            times.total += time;
        }
        Ok((answers, times))
    }
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// Runs `solve` on each day of the job. A day that fails is reported, and the rest go on.
pub(crate) fn each_day<T>(
    job: &Job,
    json: bool,
    solve: impl Fn(&Task, &Options) -> Result<(Answers, T), Error>,
) -> Result<(Vec<(Solved, T)>, Status), Error> {
    let Choice { file, part, rounds } = &job.choice;
    let (mut days, mut status) = (Vec::new(), Status::Success);
    for entry in job.day.map_or(DAYS, std::slice::from_ref) {
        let source = Source::choose(entry, file.as_deref());
        let outcome = if rounds.is_some() && entry.day.style.is_none() {
            Err(format!("{} has no rounds, so --rounds does not apply", entry.id()).into())
        } else {
            Task::read(entry, &source, *part)
                .and_then(|task| with_bar(*rounds, |options| solve(&task, options)))
        };
        match outcome {
            Ok((answers, times)) => {
                for (part, answer) in &answers {
                    let Answer::Missing { label, reason } = answer else { continue };
                    status = status.max(Status::Mismatch);
                    if let Some(reason) = reason {
                        note(format!("{}: part {part} {label}: {reason}", shown(source.name())));
                    }
                }
                days.push((Solved { entry, source, answers }, times));
            }
            Err(error) => {
                status = console::fail(&error);
                if json {
                    console::print(&report::failure_json(entry, &source, &error))?;
                }
            }
        }
    }
    Ok((days, status))
}
