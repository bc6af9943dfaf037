//! What a day's programs answer, right and mistaken.

use puzzle_core::{Answer, Day, Error, Mistake, Options, Part, Text};

pub(crate) fn mistakes_in(day: &Day, part: Part) -> impl Iterator<Item = &'static Mistake> + use<> {
    day.mistakes.iter().filter(move |mistake| mistake.parts.contains(&part))
}

/// What a program with this mistake answers.
pub(crate) fn outcome(mistake: &Mistake, text: &Text, part: Part) -> Result<Answer, Error> {
    (mistake.parse)(text)?.solve(part, &Options::default())
}

/// The day's answer on some other input, if it has one. A day that is half written may panic there.
pub(crate) fn answer_on(day: &Day, input: &str, part: Part) -> Option<Answer> {
    std::panic::catch_unwind(|| day.solve(input, part).ok()).ok().flatten()
}
