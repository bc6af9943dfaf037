//! The input that other people's work is judged on, and its right and mistaken answers.
//!
//! A *mistake* is a known bug, which the day has a solver for. Say that [`answer_on`] gives the right
//! answer 37 for an input, and [`outcome`] gives 46 for some mistake. A program that prints 46 may
//! then have that mistake.

use puzzle_core::{Answer, Day, Error, Mistake, Options, Part, Puzzle, Text};

/// One input of one day.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The day.
    pub day: &'a Day,
    /// Its day of the month.
    pub number: u8,
    /// The input.
    pub text: &'a Text,
    /// The input, parsed.
    pub puzzle: &'a dyn Puzzle,
    /// How to run it.
    pub options: Options<'a>,
}

pub(crate) fn mistakes_in(day: &Day, part: Part) -> impl Iterator<Item = &'static Mistake> + use<> {
    day.mistakes.iter().filter(move |mistake| mistake.parts.contains(&part))
}

/// Solves `part` of the input as a program with this mistake would, and returns that answer.
pub(crate) fn outcome(mistake: &Mistake, text: &Text, part: Part) -> Result<Answer, Error> {
    (mistake.parse)(text)?.solve(part, &Options::default())
}

/// Returns the right answer to `part`, or `None` on an error or a panic. Panics are caught because
/// the day's author may never have tried this input.
pub(crate) fn answer_on(day: &Day, input: &str, part: Part) -> Option<Answer> {
    std::panic::catch_unwind(|| day.solve(input, part).ok()).ok().flatten()
}
