//! A *series* is the lines of one shape, or the grids (*layouts*), that a program printed. It has a
//! *record* for each of them. Any series may turn out to be the program's rounds.
//!
//! ```text
//! Round 1: 71       the first series: a record with the label 1 and the value 71
//! changed: 71       the second series: a record with no label
//! Round 2: 20       the first series again
//! ```

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use puzzle_core::Part;

/// What a program printed for one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoundValue {
    /// The number that the puzzle asks for.
    Count(u64),
    /// The state of every cell, as in [`puzzle_core::Frame::states`].
    Layout(Vec<u8>),
}

impl RoundValue {
    /// The count, or the layout's fingerprint. Rounds are compared by this number.
    pub(crate) fn as_number(&self) -> u64 {
        match self {
            Self::Count(count) => *count,
            Self::Layout(states) => fingerprint(states),
        }
    }
}

/// The ways in which rounds are printed. If the output has several, the first of these is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    /// Lines that match the user's own pattern.
    Pattern,
    /// Every cell of each round.
    Layouts,
    /// Lines such as `Round 3: 51`.
    Numbered,
    /// Lines such as `3 51`.
    Pairs,
    /// One count a line.
    Counts,
}

/// What the words of a line say about its count, the clearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wording {
    /// The puzzle's word for what is counted, such as `alive`, stands beside the count.
    Named,
    /// The line has only neutral words, such as `round` and `total`.
    Neutral,
    /// It has some other word, such as `changes`, and so may count something else.
    Unfamiliar,
}

/// The lines of one shape, or all the layouts.
pub(crate) struct Series {
    pub(crate) notation: Notation,
    /// The part that its lines name.
    pub(crate) part: Option<Part>,
    /// The puzzle's number, if the lines have the word `day` and so could be its title.
    pub(crate) title_number: Option<u64>,
    pub(crate) records: Vec<Record>,
}

/// One count or layout.
pub(crate) struct Record {
    /// The program's own number for the round.
    pub(crate) label: Option<u64>,
    /// A count, or a layout's fingerprint.
    pub(crate) value: u64,
    pub(crate) wording: Wording,
    /// The line, or the first line of a layout.
    pub(crate) line: String,
    pub(crate) line_number: usize,
}

impl Series {
    pub(crate) fn new(notation: Notation) -> Self {
        Self { notation, part: None, title_number: None, records: Vec::new() }
    }

    /// Whether it has more than two records, and so cannot be only one result or answer for each
    /// part.
    pub(crate) fn is_long(&self) -> bool {
        self.records.len() > Part::BOTH.len()
    }

    pub(crate) fn has_line(&self, line_number: usize) -> bool {
        self.records.binary_search_by_key(&line_number, |record| record.line_number).is_ok()
    }
}

/// A hash that stands for `value` in comparisons.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
