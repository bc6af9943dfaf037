//! The ways to read a part's answer in a run (a [`Source`]), and the questions that the marker asks
//! about all of a program's runs (a [`PartOfRuns`]) in order to choose one of them.
//!
//! Say that a program prints `Answer: 37` and then `Left: 34 of 71`.
//!
//! ```text
//! Source::Stated   reads 71, which is the last number, since no line is labelled with a part
//! Source::Rival    reads 37, which is not last but is called the answer
//! Source::At       reads any number by its position, such as 34, the second from the end
//! ```

use itertools::Itertools;
use puzzle_core::Part;

use crate::case_run::UnmarkedRun;
use crate::transcript::answers::{Printed, Statement};
use crate::transcript::emphasis::Emphasis;
use crate::transcript::places::Place;

/// Where a part's answer is read. It is the same for all of a program's runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// It is what the function returns.
    Returned,
    /// It is the answer that the output states.
    Stated,
    /// It is the rival with this emphasis, or the stated answer if there is no such rival. A *rival*
    /// is a number on another line whose words mark it more clearly as the answer.
    Rival(Emphasis),
    /// It is the number in this place, whatever the output says of it.
    At(Place),
}

impl Source {
    /// The answer to `part` that a run has at this source, if the program answers `parts`.
    pub(super) fn read(self, run: &UnmarkedRun, part: Part, parts: &[Part]) -> Option<Printed> {
        match self {
            // A function returns one value, which is its answer to the first of `parts`.
            Self::Returned if part != parts[0] => None,
            Self::Returned => Printed::returned(run.run.returned.as_ref()?, run.case.takes_text()),
            Self::Stated => Some(statement(run, part, parts)?.answer),
            Self::Rival(emphasis) => {
                let Statement { answer, rivals } = statement(run, part, parts)?;
                Some(rivals.into_iter().find(|rival| rival.emphasis == emphasis).unwrap_or(answer))
            }
            Self::At(place) => run.places().answer_at(place),
        }
    }
}

/// The answer that a run states for `part`, with its rivals.
fn statement(run: &UnmarkedRun, part: Part, parts: &[Part]) -> Option<Statement> {
    run.answers.stated(parts)[part.index()].take()
}

/// A program's successful runs, from the smallest case, and the part whose answers are read in them.
#[derive(Clone, Copy)]
pub(super) struct PartOfRuns<'a> {
    pub(super) runs: &'a [&'a UnmarkedRun],
    pub(super) part: Part,
    /// All the parts that the program answers.
    pub(super) parts: &'a [Part],
}

impl PartOfRuns<'_> {
    /// The number that each run has at `source`.
    pub(super) fn numbers(&self, source: Source) -> Vec<Option<i128>> {
        let number = |run: &&UnmarkedRun| match source {
            Source::At(place) => run.places().value_at(place),
            _ => source.read(run, self.part, self.parts)?.number,
        };
        self.runs.iter().map(number).collect()
    }

    pub(super) fn is_always_right(&self, source: Source) -> bool {
        self.runs.iter().all(|run| {
            run.case.is_right(self.part, source.read(run, self.part, self.parts).as_ref())
        })
    }

    /// The place that has the right answer in every run. If several do, the simplest is taken, so
    /// "the last number" is preferred to "the second from the end".
    pub(super) fn place_of_right_answers(&self) -> Option<Place> {
        let first = self.runs.first()?;
        let expected = first.case.expected_number(self.part)?;
        let places = first.places().all().filter(|&(_, value)| value == expected);
        places
            .map(|(place, _)| place)
            .sorted()
            .find(|&place| self.is_always_right(Source::At(place)))
    }

    /// Whether a label leaves no doubt about the answer: in every run its number follows it directly,
    /// as in `Part 1: 37`, and that number is not the same in all runs.
    pub(super) fn has_plain_label(&self) -> bool {
        let is_plain = |run: &&UnmarkedRun| {
            let statement = statement(run, self.part, self.parts);
            statement.is_some_and(|statement| statement.answer.has_plain_label())
        };
        self.runs.iter().all(is_plain) && !self.numbers(Source::Stated).iter().all_equal()
    }

    /// The rivals that differ from the stated answer in some run, the clearest first.
    pub(super) fn disputing_rivals(&self) -> impl Iterator<Item = Source> {
        let stated = self.numbers(Source::Stated);
        let emphases = [Emphasis::NamesPart, Emphasis::Answer, Emphasis::Counted];
        let disputes = move |&emphasis: &Emphasis| {
            let numbers = self.numbers(Source::Rival(emphasis));
            // A positive number that is the same in every run belongs to a title or a self-test, and
            // is no rival. A constant 0 or -1 is often a bug, so it still counts.
            let is_positive_constant = matches!(numbers.iter().all_equal_value(), Ok(Some(1..)));
            // With only one run, every number looks constant. It is then taken for a title only if its
            // line names a part, as `Part 1, CS 101` does.
            let can_tell = numbers.len() != 1 || emphasis == Emphasis::NamesPart;
            let is_title = is_positive_constant && can_tell;
            numbers != stated && !is_title
        };
        emphases.into_iter().filter(disputes).map(Source::Rival)
    }
}
