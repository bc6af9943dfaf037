//! Solves an input, and times each stage.

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzle_core::{Answer, Error, Note, Options, Part, Puzzle, Text};

use crate::days::Entry;
use crate::input::Source;

/// A value for each part, or `None` for one that was not asked for.
pub(crate) type ByPart<T> = [Option<T>; 2];

/// The part that was asked for, or else both.
pub(crate) fn parts(asked: Option<Part>) -> &'static [Part] {
    match asked {
        Some(Part::One) => &[Part::One],
        Some(Part::Two) => &[Part::Two],
        None => &Part::BOTH,
    }
}

/// The time of each stage of a day, or a list of samples for each.
pub(crate) struct Times<T> {
    pub(crate) parse: T,
    pub(crate) parts: ByPart<T>,
    pub(crate) total: T,
}

impl<T> Times<T> {
    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Times<U> {
        let parts = self.parts.each_ref().map(|part| part.as_ref().map(&change));
        Times { parse: change(&self.parse), parts, total: change(&self.total) }
    }
}

pub(crate) fn median(sorted: &[Duration]) -> Duration {
    sorted[sorted.len() / 2]
}

/// A task's answers, with the parser's notes and the times.
pub(crate) struct Solution<T> {
    pub(crate) answers: ByPart<Answer>,
    pub(crate) notes: Vec<Note>,
    pub(crate) times: Times<T>,
}

/// A day that has run.
pub(crate) struct Solved<T> {
    pub(crate) entry: &'static Entry,
    pub(crate) source: Source,
    pub(crate) solution: Solution<T>,
}

/// An input in memory, and the parts to solve.
pub(crate) struct Task<'a> {
    entry: &'a Entry,
    source: &'a Source,
    text: Text,
    parts: &'static [Part],
}

impl<'a> Task<'a> {
    pub(crate) fn read(
        entry: &'a Entry,
        source: &'a Source,
        part: Option<Part>,
    ) -> Result<Self, Error> {
        Ok(Self { entry, source, text: source.read(entry)?, parts: parts(part) })
    }

    pub(crate) fn solve(&self, options: &Options) -> Result<Solution<Duration>, Error> {
        let (parsed, parse) = timed(|| self.source.parse(self.entry, black_box(&self.text)));
        let (puzzle, notes) = parsed?;
        let (mut answers, mut times) =
            ([None, None], Times { parse, parts: [None; 2], total: parse });
        for &part in self.parts {
            let (answer, time) = timed(|| puzzle.solve(part, options));
            (answers[part.index()], times.parts[part.index()]) = (Some(answer?), Some(time));
            times.total += time;
        }
        Ok(Solution { answers, notes, times })
    }

    /// Times a whole run, without the cost of timing each stage.
    pub(crate) fn time_whole(&self, options: &Options) -> Result<Duration, Error> {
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
