//! The numbers in one run's output, arranged so that the same place can be found in another run.
//!
//! Lines that open alike, such as all that start with `Round N:`, are counted among themselves. So
//! "the first number of the last line that starts with `Seats:`" means something in every run,
//! however many other lines there are.

use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_core::{Part, Style};

use super::answers::{Answers, Printed};
use super::emphasis::Emphasis;
use super::sentence::{Sentence, abridged, sentences};

/// An answer is among the first or the last this many lines that open alike, or numbers of a line.
const KEPT: usize = 3;

/// What a run's output says. No right answer has a say in it.
pub(crate) struct Reading {
    answers: Answers,
    /// The first and the last lines of each opening, labelled ones aside.
    lines: BTreeMap<Opening, Vec<Printed>>,
}

/// Where a number stands in the output of every run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// `None` is the line of the stated answer.
    line: Option<(Opening, Position)>,
    /// `None` is the number that the line itself gives as its answer.
    column: Option<Position>,
}

/// How a line starts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    /// The index of the part whose heading it is under.
    heading: Option<usize>,
    /// Its first punctuation mark, and its words up to the first one after a number.
    mark: Option<char>,
    words: String,
}

/// A position in a list, where 0 is the first or the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    FromEnd(usize),
    FromStart(usize),
}

impl Reading {
    /// Reads a program's output. If it `takes_text`, a line needs no number to be an answer.
    pub(crate) fn new(output: &str, style: Option<&'static Style>, takes_text: bool) -> Self {
        let mut answers = Answers::new(style, takes_text);
        let mut lines: BTreeMap<Opening, Vec<Printed>> = BTreeMap::new();
        for (line, line_number) in output.lines().zip(1..) {
            let line = &abridged(line);
            for sentence in sentences(line) {
                let Some(printed) = answers.add(line, line_number, &sentence) else { continue };
                let alike = lines.entry(Opening::of(&sentence, answers.heading())).or_default();
                if alike.len() == 2 * KEPT {
                    alike.remove(KEPT);
                }
                alike.push(printed);
            }
        }
        Self { answers, lines }
    }

    /// Whether the program says which of its answers is this part's.
    pub(crate) fn names(&self, part: Part) -> bool {
        self.answers.named(part).is_some()
    }

    /// Returns what stands at `place` as the answer to `part`, if the program answers `parts`.
    pub(crate) fn answer(&self, place: &Place, part: Part, parts: &[Part]) -> Option<Printed> {
        let stated = self.stated(part, parts);
        let line = match &place.line {
            None => stated?,
            Some(_) if stated.as_ref().is_some_and(|stated| stated.is_labelled) => return stated,
            Some((opening, position)) => {
                let alike = self.lines.get(opening)?;
                alike[position.index(alike.len())?].clone()
            }
        };
        match place.column {
            None => Some(line),
            Some(column) => Some(line.with_column(column.index(line.numbers.len())?)),
        }
    }

    /// The answer that the program states. A lone line with two numbers states both answers.
    fn stated(&self, part: Part, parts: &[Part]) -> Option<Printed> {
        let mut stated = self.answers.of(parts);
        if let [Some(lone), None] = &stated[..]
            && !lone.is_labelled
            && let Some(columns) = lone.answer_columns().collect_array::<2>()
        {
            return Some(lone.with_column(columns[part.index()]));
        }
        stated.swap_remove(parts.iter().position(|&answered| answered == part)?)
    }

    /// Lists the places where `value` stands and could be the answer to `part`.
    pub(crate) fn places_of(&self, value: i128, part: Part, parts: &[Part]) -> Vec<Place> {
        let stated = self.stated(part, parts);
        let mut lines = Vec::from_iter(stated.iter().map(|line| (None, line)));
        if !stated.as_ref().is_some_and(|stated| stated.is_labelled) {
            for (opening, alike) in self.lines_for(part) {
                for (position, index) in Position::all(alike.len()) {
                    lines.push((Some((opening, position)), &alike[index]));
                }
            }
        }
        let mut places = Vec::new();
        for (line, printed) in lines {
            for (column, index) in Position::all(printed.numbers.len()) {
                let number = printed.numbers[index];
                if number.value == value && number.emphasis != Emphasis::Aside {
                    let line = line.map(|(opening, position)| (opening.clone(), position));
                    places.push(Place { line, column: Some(column) });
                }
            }
        }
        places
    }

    /// Lists what has to be passed over to take `chosen` as the answer to `part`: the number that
    /// its own line gives, those of later lines, and an earlier one that is called the answer.
    pub(crate) fn passed_over(
        &self,
        chosen: &Printed,
        part: Part,
        parts: &[Part],
    ) -> Vec<(Place, Printed)> {
        let mut others = Vec::new();
        if let Some(stated) = self.stated(part, parts)
            && (stated.is_labelled || stated.emphasis() == Emphasis::Answer)
        {
            others.push((Place::STATED, stated));
        }
        for (opening, alike) in self.lines_for(part) {
            for (back, printed) in alike.iter().rev().enumerate() {
                let line = Some((opening.clone(), Position::FromEnd(back)));
                if chosen.is_labelled || printed.line_number < chosen.line_number {
                    continue;
                }
                if printed.line_number == chosen.line_number {
                    others.push((Place { line, column: None }, printed.clone()));
                    continue;
                }
                for index in printed.answer_columns().tail(KEPT) {
                    let column = Some(Position::FromEnd(printed.numbers.len() - 1 - index));
                    others.push((Place { line: line.clone(), column }, printed.with_column(index)));
                }
            }
        }
        others.retain(|(_, other)| other.position() != chosen.position());
        others
    }

    /// Whether `value` stands anywhere that an answer could.
    pub(crate) fn has(&self, value: i128) -> bool {
        let named = Part::BOTH.into_iter().filter_map(|part| self.answers.named(part));
        let lines = self.lines.values().flatten().chain(named);
        lines.flat_map(|line| &line.numbers).any(|number| number.value == value)
    }

    /// The lines that are not under the other part's heading.
    fn lines_for(&self, part: Part) -> impl Iterator<Item = (&Opening, &Vec<Printed>)> {
        let is_anywhere = !self.answers.has_headings();
        self.lines
            .iter()
            .filter(move |(opening, _)| is_anywhere || opening.heading == Some(part.index()))
    }
}

impl Place {
    /// The place of the answer that the program states.
    pub(crate) const STATED: Self = Self { line: None, column: None };
}

impl Opening {
    fn of(sentence: &Sentence, heading: Option<Part>) -> Self {
        let first_number = sentence.words.iter().position(|word| word == "#").unwrap_or(0);
        Self {
            heading: heading.map(Part::index),
            mark: sentence.marks.first().copied(),
            words: sentence.words.iter().take(first_number + 2).join(" "),
        }
    }
}

impl Position {
    /// The positions near the ends of a list of this length, each with its index.
    fn all(length: usize) -> impl Iterator<Item = (Self, usize)> {
        (0..length.min(KEPT)).flat_map(move |steps| {
            [(Self::FromEnd(steps), length - 1 - steps), (Self::FromStart(steps), steps)]
        })
    }

    fn index(self, length: usize) -> Option<usize> {
        match self {
            Self::FromEnd(steps) => length.checked_sub(steps + 1),
            Self::FromStart(steps) => (steps < length).then_some(steps),
        }
    }
}
