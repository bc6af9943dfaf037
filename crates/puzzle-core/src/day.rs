//! [`Day`], which describes one day's puzzle to the runner: its title, example, parser and extras.

use crate::shrink::drop_lines;
use crate::{
    Answer, Case, Error, Generator, InputError, Mistake, Note, Options, Part, Puzzle, Shrinker,
    Style, Text, WrongRule,
};

/// Reads a day's input, and adds a note for anything that it had to skip or assume.
pub type Parser = fn(&Text, &mut Vec<Note>) -> Result<Box<dyn Puzzle>, InputError>;

/// All that the runner needs of a day. Its number comes from the name of its crate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Day {
    /// The puzzle's title.
    pub title: &'static str,
    /// The input to use when the user has none.
    pub example: &'static str,
    /// Turns text into something to solve.
    pub parse: Parser,
    /// How its rounds look, if it has [`Puzzle::frames`].
    pub style: Option<&'static Style>,
    /// What its cells are called, such as `seat`, for reading other programs' output.
    pub cell_name: &'static str,
    /// Makes inputs, if the day can.
    pub generate: Option<Generator>,
    /// The mistakes that people make in solving it.
    pub mistakes: &'static [Mistake],
    /// Inputs to try other people's programs on.
    pub cases: &'static [Case],
    /// Lists the wrong rules, besides the single `mistakes`, that may explain a wrong answer to a part.
    pub wrong_rules: fn(Part) -> Vec<WrongRule>,
    /// Makes smaller versions of an input on which a program fails. By default it drops lines.
    pub shrink: Shrinker,
}

impl Day {
    /// A day with no extras.
    pub const fn new(title: &'static str, example: &'static str, parse: Parser) -> Self {
        Self {
            title,
            example,
            parse,
            style: None,
            cell_name: "cell",
            generate: None,
            mistakes: &[],
            cases: &[],
            wrong_rules: |_| Vec::new(),
            shrink: drop_lines,
        }
    }

    /// Offers the day's rounds for tracing, comparing and drawing.
    pub const fn with_rounds(self, style: &'static Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Says what the day's cells are called, if not `cell`.
    pub const fn with_cell_name(self, cell_name: &'static str) -> Self {
        Self { cell_name, ..self }
    }

    /// Offers generated inputs.
    pub const fn with_generator(self, generate: Generator) -> Self {
        Self { generate: Some(generate), ..self }
    }

    /// Offers inputs to grade other people's programs on, from [`cases!`](crate::cases).
    pub const fn with_cases(self, cases: &'static [Case]) -> Self {
        Self { cases, ..self }
    }

    /// Offers mistakes to explain wrong answers with, and cases that catch them.
    pub const fn with_mistakes(self, mistakes: &'static [Mistake], cases: &'static [Case]) -> Self {
        Self { mistakes, cases, ..self }
    }

    /// Offers more wrong rules than the mistakes, from [`Changes`](crate::Changes).
    pub const fn with_wrong_rules(self, wrong_rules: fn(Part) -> Vec<WrongRule>) -> Self {
        Self { wrong_rules, ..self }
    }

    /// Offers a better way to make an input smaller than dropping lines.
    pub const fn with_shrinker(self, shrink: Shrinker) -> Self {
        Self { shrink, ..self }
    }

    /// Parses `input` and answers one part, as the puzzle asks it.
    pub fn solve(&self, input: &str, part: Part) -> Result<Answer, Error> {
        (self.parse)(&Text::new(input)?, &mut Vec::new())?.solve(part, &Options::default())
    }
}
