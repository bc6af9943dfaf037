//! The types that hold the result of comparing a program's output with the true rounds.
//!
//! If the true counts of rounds 1 to 3 are 71, 20 and 51, and the run ends there:
//!
//! ```text
//! the program prints     Verdict       and in it
//! 71, 20, 51             Rounds        agreed: 3, Agreement::Complete
//! 71, 20                 Rounds        agreed: 2, Agreement::Short
//! 71, 20, 50             Rounds        agreed: 2, Agreement::Differs(50)
//! Part 1: 50             Answers       50 for part 1
//! Hello                  Unreadable    NoRounds
//! ```

use puzzle_core::Part;

use crate::transcript::answers::Printed;
use crate::transcript::series::{Notation, RoundValue};

/// What a program's output is, and whether it is right.
#[derive(Debug)]
pub enum Verdict {
    /// It has rounds.
    Rounds(Rounds),
    /// It has only final answers, which may be right or wrong.
    Answers(Vec<(Part, Printed)>),
    /// It has neither.
    Unreadable(Unreadable),
}

/// How some printed rounds compare with the true ones.
#[derive(Debug)]
pub struct Rounds {
    /// The part that they were compared with.
    pub part: Part,
    /// Whether they agree for longer with the other part, which was not asked for.
    pub fits_other_part: bool,
    /// The notation that they were read in.
    pub notation: Notation,
    /// The line that differs, or else the first.
    pub quoted: QuotedLine,
    /// The program's first few hundred rounds, each with its number. Where it does not number them,
    /// what follows a wrong round may be its final answer or its run of the other part.
    pub values: Vec<(u64, RoundValue)>,
    /// The last round that agrees.
    pub agreed: Option<u64>,
    /// What follows that round.
    pub agreement: Agreement,
}

/// One of the program's lines, and how it was read.
#[derive(Debug)]
pub struct QuotedLine {
    /// The line, which may not be safe to print.
    pub line: String,
    /// The round that it was taken for.
    pub round: u64,
    /// Its count, unless it is a layout's first row.
    pub count: Option<u64>,
}

/// How far printed rounds agree with the true run.
#[derive(Debug)]
pub enum Agreement {
    /// They end with the true run.
    Complete,
    /// They are complete, but the final answer is wrong.
    WrongAnswer {
        /// The line that has it, which may not be safe to print.
        line: String,
        /// The right answer, unless it is hidden.
        right: Option<u64>,
    },
    /// The last round is printed again and again.
    NeverStops,
    /// They end early, but the final answer is right.
    RightAnswer,
    /// They end early.
    Short,
    /// The output was cut off before the end of the run.
    CutOff,
    /// The round in [`Rounds::quoted`] is wrong, and this is what the program printed for it. A
    /// layout has no cells if the output was too long to keep them.
    Differs(RoundValue),
}

/// Why there is no verdict.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Nothing in the output looks like rounds.
    NoRounds,
    /// It is not clear whether lines such as these hold the counts.
    Ambiguous(Vec<String>),
    /// Its rows have this many cells, and the input's do not.
    OtherWidth(usize),
    /// Its rows do not divide into layouts as high as the input.
    UnevenRows,
    /// It has true rounds, but leaves out others.
    SkipsRounds,
    /// Its counts are for rounds past the end of the run.
    PastTheEnd,
    /// It went on for too long with no new round.
    Idle,
}

impl Unreadable {
    /// Whether the output's final answers are all that there is to judge. That is not so where a
    /// pattern from the user, or a blank line between layouts, could make its rounds readable.
    pub(super) fn leaves_only_answers(&self) -> bool {
        matches!(self, Self::NoRounds | Self::OtherWidth(_) | Self::SkipsRounds | Self::PastTheEnd)
    }
}
