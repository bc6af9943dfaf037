//! Solves an input, and times each stage: the parsing, and each part.
//!
//! A [`Task`] reads the input first, so that reading is never timed. In the types here, `T` is one
//! `Duration` for the `run` command, and a list of them for `time`, which solves many times.

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzle_core::{Answer, Error, Note, Options, Part, Puzzle, Text};

use crate::days::Entry;
use crate::input::Source;

/// A value for each part, or `None` for one that was not asked for.
pub type ByPart<T> = [Option<T>; 2];

/// The part that was asked for, or else both.
pub fn parts(asked: Option<Part>) -> &'static [Part] {
    match asked {
        Some(Part::One) => &[Part::One],
        Some(Part::Two) => &[Part::Two],
        None => &Part::BOTH,
    }
}

/// The time of each stage of a day, or a list of samples for each.
pub struct Times<T> {
    /// Parsing the text.
    pub parse: T,
    /// Solving each part.
    pub parts: ByPart<T>,
    /// All the stages together.
    pub total: T,
}

impl<T> Times<T> {
    /// Applies `change` to every stage.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Times<U> {
        let parts = self.parts.each_ref().map(|part| part.as_ref().map(&change));
        Times { parse: change(&self.parse), parts, total: change(&self.total) }
    }
}

/// The middle one of some times in ascending order.
pub fn median(sorted: &[Duration]) -> Duration {
    sorted[sorted.len() / 2]
}

/// A task's answers, with the parser's notes and the times.
pub struct Solution<T> {
    /// The answers.
    pub answers: ByPart<Answer>,
    /// What the parser has skipped or assumed.
    pub notes: Vec<Note>,
    /// How long it took.
    pub times: Times<T>,
}

/// A solution with its day and its input, as the output needs it.
pub struct Solved<T> {
    /// The day.
    pub entry: &'static Entry,
    /// Where its input came from.
    pub source: Source,
    /// What came of it.
    pub solution: Solution<T>,
}

/// An input in memory, and the parts to solve.
pub struct Task<'a> {
    entry: &'a Entry,
    source: &'a Source,
    text: Text,
    parts: &'static [Part],
}

impl<'a> Task<'a> {
    /// Reads the input, for one part or else both.
    pub fn read(entry: &'a Entry, source: &'a Source, part: Option<Part>) -> Result<Self, Error> {
        Ok(Self { entry, source, text: source.read(entry)?, parts: parts(part) })
    }

    /// Parses the input and solves its parts.
    pub fn solve(&self, options: &Options) -> Result<Solution<Duration>, Error> {
        let (parsed, parse_time) = timed(|| self.source.parse(self.entry, black_box(&self.text)));
        let (puzzle, notes) = parsed?;
        let mut answers = [None, None];
        let mut times = Times { parse: parse_time, parts: [None; 2], total: parse_time };
        for &part in self.parts {
            let (answer, time) = timed(|| puzzle.solve(part, options));
            answers[part.index()] = Some(answer?);
            times.parts[part.index()] = Some(time);
            times.total += time;
        }
        Ok(Solution { answers, notes, times })
    }

    /// Times a whole run, without the cost of timing each stage.
    pub fn time_whole(&self, options: &Options) -> Result<Duration, Error> {
        let (outcome, time) = timed(|| {
            let (puzzle, _) = self.source.parse(self.entry, black_box(&self.text))?;
            self.parts.iter().try_for_each(|&part| black_box(puzzle.solve(part, options)).map(drop))
        });
        outcome.map(|()| time)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}
