//! A day's two parts, and their answers.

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

    /// Its place in [`Part::BOTH`].
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    /// The other part.
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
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

impl From<char> for Answer {
    fn from(letter: char) -> Self {
        Self::Text(letter.into())
    }
}

impl From<u128> for Answer {
    fn from(number: u128) -> Self {
        number.try_into().map_or_else(|_| Self::Text(number.to_string()), Self::Number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Answer {
    fn from(found: Option<T>) -> Self {
        found.map_or(Self::Missing { label: "no answer", reason: None }, T::into)
    }
}

impl<T: Into<Self>, E: fmt::Display> From<Result<T, E>> for Answer {
    fn from(result: Result<T, E>) -> Self {
        let failed = |error: E| Self::Missing { label: "failed", reason: Some(error.to_string()) };
        result.map_or_else(failed, T::into)
    }
}

/// Lets `todo!()` be the whole of a function that returns `impl Into<Answer>`.
#[doc(hidden)]
impl From<never::Never> for Answer {
    fn from(never: never::Never) -> Self {
        never
    }
}

/// The type `!`, which stable Rust can name only as what a function returns.
#[allow(unreachable_pub)]
mod never {
    pub trait Function {
        type Output;
    }

    impl<T> Function for fn() -> T {
        type Output = T;
    }

    pub type Never = <fn() -> ! as Function>::Output;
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
