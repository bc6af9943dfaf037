//! A day's two parts, and what each comes to.

use std::fmt;

/// One of a day's two questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Part 1.
    One = 1,
    /// Part 2.
    Two = 2,
}

impl Part {
    /// Both parts, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

/// The result of one part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A whole number.
    Number(i128),
    /// Anything else.
    Text(String),
    /// The part has no answer.
    Missing {
        /// What stands in its place, such as `never settles`.
        label: &'static str,
        /// The details, if there are any.
        reason: Option<String>,
    },
}

impl Answer {
    /// For a part that nobody has written yet.
    pub const NOT_SOLVED: Self = Self::Missing { label: "not solved yet", reason: None };
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Missing { label, .. } => label.fmt(f),
        }
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

macro_rules! answer_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Answer {
            fn from(number: $integer) -> Self {
                Self::Number(number as i128)
            }
        }
    )*};
}

answer_from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize);
