//! Day 2: Released.

use puzzle_core::{Answer, Day, Error, InputError, Note, Options, Part, Puzzle, Text};

const TITLE: &str = "Released";

/// This day, for the runner.
pub const DAY: Day = Day::new(TITLE, include_str!("../example.txt"), parse);

/// The parsed input.
pub struct Input {
    /// Every line, blank ones too.
    pub lines: Vec<String>,
}

// Refuse a bad line with `line.error(offset, Fault::Expected("a number".into()))`.
fn parse(text: &Text, _notes: &mut Vec<Note>) -> Result<Box<dyn Puzzle>, InputError> {
    Ok(Box::new(Input { lines: text.lines().map(|line| line.text.into()).collect() }))
}

impl Puzzle for Input {
    // Integers and strings become answers with `.into()`.
    fn solve(&self, part: Part, _options: &Options) -> Result<Answer, Error> {
        Ok(match part {
            Part::One => Answer::NOT_SOLVED,
            Part::Two => Answer::NOT_SOLVED,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_gives_its_answers() -> Result<(), Error> {
        let input = parse(&Text::new(DAY.example)?, &mut Vec::new())?;
        let answer = |part| input.solve(part, &Options::default());
        assert_eq!(answer(Part::One)?.to_string(), "not solved yet");
        assert_eq!(answer(Part::Two)?.to_string(), "not solved yet");
        Ok(())
    }
}
