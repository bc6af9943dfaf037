//! What a comparison comes to.

use puzzle_core::{Explanation, Mistake};

use super::walk::Numbering;
use crate::Printed;
use crate::transcript::series::Kind;
use crate::why::Finding;

/// What a program's output is, and whether it is right.
#[derive(Debug)]
pub enum Verdict {
    /// It has rounds.
    Rounds(Rounds),
    /// It has only final answers.
    Answers(Vec<(Printed, Finding)>),
    /// It has neither.
    Unreadable(Unreadable),
}

/// How some printed rounds compare with the true ones.
#[derive(Debug)]
pub struct Rounds {
    /// What was compared.
    pub kind: Kind,
    /// Which round each item was taken for.
    pub numbering: Numbering,
    /// The last round that agrees.
    pub agreed: Option<u64>,
    /// What comes then.
    pub end: End,
}

/// How printed rounds end.
#[derive(Debug)]
pub enum End {
    /// With the run.
    Complete,
    /// With the run, but this final answer is not the last round's count, which comes second.
    OtherAnswer(Printed, u64),
    /// Not at all: the last round is printed again and again.
    NeverStops,
    /// Before the run does, but the final answer is right.
    RightAnswer,
    /// Before the run does.
    Short,
    /// In a round that is wrong.
    Differs {
        /// The first difference, under each of the readings that fit equally well.
        differences: Vec<Difference>,
        /// The mistakes that give exactly the rounds printed.
        mistakes: Vec<&'static Mistake>,
        /// Whether the rounds are the whole of the other part's run.
        is_other_part: bool,
        /// Whether the wrong layout could be the program's result, with the rounds left out.
        may_be_result: bool,
    },
}

/// A round that is wrong.
#[derive(Debug)]
pub struct Difference {
    /// Its number.
    pub round: u64,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// What is wrong with a round.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Its count.
    Count {
        /// The program's.
        yours: u64,
        /// The right one.
        expected: u64,
    },
    /// It stops after this many rows.
    Rows(usize),
    /// Some of its cells. This is the first in reading order.
    Cell {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The program's state and then the right one, as indices into the style's.
        states: [u8; 2],
        /// What decided it in the round before.
        explanation: Option<Explanation>,
        /// How many more are wrong.
        others: usize,
    },
}

/// Why there is no verdict.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Nothing in the output looks like rounds.
    NoRounds,
    /// Its rows have this many cells, and the input's do not.
    OtherWidth(usize),
    /// It has true rounds, but leaves out others.
    Skips,
    /// Its counts are for rounds past the end of the run.
    Beyond,
    /// It went on for [`MAX_IDLE_LINES`](super::MAX_IDLE_LINES) or
    /// [`MAX_IDLE_BYTES`](super::MAX_IDLE_BYTES) with no new round.
    Idle,
}
