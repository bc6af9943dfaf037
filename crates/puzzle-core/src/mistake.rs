//! The mistakes that people make on a day, and the inputs that catch them.

use crate::{InputError, Part, Puzzle, Text};

/// Reads an input as a mistaken program does. An input that is too large for it is
/// refused with [`Fault::OverLimit`](crate::Fault::OverLimit).
pub type MistakenParser = fn(&Text) -> Result<Box<dyn Puzzle>, InputError>;

/// A mistake that people make, and a program that makes it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// A name such as `limit-too-high`. Reports carry it, so it must never change.
    pub name: &'static str,
    /// The parts in which it is made.
    pub parts: &'static [Part],
    /// What to look for in one's code, in a sentence or two.
    pub advice: &'static str,
    /// Reads an input as a program with this mistake does. If that program would never end, the
    /// puzzle's answer is missing and its frames go on for ever.
    pub parse: MistakenParser,
}

impl Mistake {
    /// A mistake with these fields.
    pub const fn new(
        name: &'static str,
        parts: &'static [Part],
        advice: &'static str,
        parse: MistakenParser,
    ) -> Self {
        Self { name, parts, advice, parse }
    }
}

/// An input that is made to catch mistakes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Case {
    /// A name that says what the input tests.
    pub name: &'static str,
    /// The input.
    pub text: &'static str,
}

impl Case {
    /// A case with these fields. [`cases!`](crate::cases) makes them from files.
    pub const fn new(name: &'static str, text: &'static str) -> Self {
        Self { name, text }
    }

    /// Whether a name starts with `strict-`. That marks an input unlike any real one, which a right
    /// solution to the puzzle may fail.
    pub fn is_strict(name: &str) -> bool {
        name.starts_with("strict-")
    }
}

/// A slice of [`Case`]s: for each name, the calling crate's file `cases/NAME.txt`.
#[macro_export]
macro_rules! cases {
    ($($name:literal),* $(,)?) => {
        &[$($crate::Case::new(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/cases/", $name, ".txt")),
        )),*]
    };
}
