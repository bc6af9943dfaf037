//! The input that other people's work is judged on, and its right and mistaken answers.
//!
//! On one input, [`answer_on`] may give 37 and the [`outcome`] of a mistake 46. A program that prints
//! 46 may then have that mistake.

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

/// Returns the answer of a program that has this mistake.
pub(crate) fn outcome(mistake: &Mistake, text: &Text, part: Part) -> Result<Answer, Error> {
    (mistake.parse)(text)?.solve(part, &Options::default())
}

/// Solves an input that the day's author may never have tried. An error or a panic gives `None`.
pub(crate) fn answer_on(day: &Day, input: &str, part: Part) -> Option<Answer> {
    std::panic::catch_unwind(|| day.solve(input, part).ok()).ok().flatten()
}
