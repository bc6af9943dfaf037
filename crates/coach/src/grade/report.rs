//! What goes into grading, and what comes of it.

use std::time::Duration;

use puzzle_core::{Mistake, Part};

use crate::Printed;

/// An input to try a program on.
#[derive(Debug)]
pub struct Test {
    /// Its name.
    pub name: String,
    /// The input, as its file has it.
    pub input: Vec<u8>,
    /// The right answer to each part that is graded.
    pub expected: Vec<(Part, String)>,
}

/// How a program did.
#[derive(Debug)]
pub struct Report<'a> {
    /// Each test, in the order in which they ran.
    pub attempts: Vec<Attempt<'a>>,
    /// The mistakes that give the program's answers.
    pub mistakes: Vec<(Part, &'static Mistake)>,
    /// What its failures have in common, besides any mistake.
    pub hint: Option<Hint>,
}

/// How a program did on one test.
#[derive(Debug)]
pub struct Attempt<'a> {
    /// The test.
    pub test: &'a Test,
    /// The result.
    pub mark: Mark,
    /// What was read for each of [`Test::expected`].
    pub answers: Vec<Option<Printed>>,
    /// How the program ended, such as `exit status: 1`, if it crashed.
    pub failure: Option<String>,
    /// The last lines of its standard output, which may not be safe to print.
    pub stdout: Vec<String>,
    /// The same of its standard error.
    pub stderr: Vec<String>,
    /// From its start to its end.
    pub time: Duration,
}

/// The result of one test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Every answer is right.
    Right,
    /// An answer is wrong.
    Wrong,
    /// The program ended with a failure.
    Crashed,
    /// An answer is missing.
    Unreadable,
    /// The program had to be ended.
    OutOfTime,
    /// The program was not run, since it had been out of time twice.
    Skipped,
}

/// Something that all of a program's failures have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// It crashed every time, so it may not have found its input.
    AlwaysCrashes,
    /// It gave the same answer every time, so it may be reading another input.
    SameAnswer,
    /// It gave one answer where two were expected.
    OneAnswer,
    /// It gave the answer of the part that was not asked for.
    OtherPart,
    /// It was out of time whenever it ran.
    NeverEnds,
    /// Its wrong answers are all the counts of the round before the last.
    StopsEarly,
    /// They are all those of the round after.
    RunsOver,
    /// The right answers were always near the end of its output, but not where they are read.
    Misread,
}

impl Report<'_> {
    /// The number of tests with right answers.
    pub fn passed(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.mark == Mark::Right).count()
    }

    /// The first test without.
    pub fn first_failure(&self) -> Option<&Attempt<'_>> {
        self.attempts.iter().find(|attempt| attempt.mark != Mark::Right)
    }
}

impl Attempt<'_> {
    /// Whether the program ended well, with every answer.
    pub fn is_answered(&self) -> bool {
        matches!(self.mark, Mark::Right | Mark::Wrong)
    }
}
