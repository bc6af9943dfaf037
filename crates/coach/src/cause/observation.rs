//! What one run of a program showed.

use puzzle_core::Answer;

use crate::RoundValue;

/// One run of a program, as far as it concerns one part.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The input, with `\n` at the end of each line.
    pub input: String,
    /// How the run ended.
    pub outcome: Outcome,
    /// The rounds that it printed. They may be misnumbered by one, or be some other tally.
    pub rounds: Vec<(u64, RoundValue)>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It printed this answer.
    Answered(Answer),
    /// It ended normally and printed no answer.
    NoAnswer,
    /// It was stopped at the time limit.
    OutOfTime,
    /// It crashed, which shows nothing about its rule.
    Crashed,
}
