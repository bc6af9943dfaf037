//! What the days and the runner share.
//!
//! Data goes one way: bytes, [`Text`], a day's [`Puzzle`], then an [`Answer`] or [`Frame`]s. A day
//! crate exports one [`Day`] named `DAY`. Solving is all that it must do; a forgiving [`Format`],
//! rounds (most easily as [`Grids`]), a generator and known [`Mistake`]s are extras.
//!
//! ```
//! use puzzle_core::{Day, Error, Part, Text, from_functions};
//!
//! fn parse(text: &Text) -> Result<Vec<u64>, Error> {
//!     text.lines().map(|line| Ok(line.parse()?)).collect()
//! }
//!
//! fn largest(numbers: &[u64]) -> Option<u64> {
//!     numbers.iter().copied().max()
//! }
//!
//! const DAY: Day = Day::new("Numbers", "3\r\n8\r\n", |text, _notes| {
//!     from_functions(parse(text), |input| input.len().into(), |input| largest(input).into())
//! });
//!
//! assert_eq!(DAY.solve(DAY.example, Part::Two)?.to_string(), "8");
//! # Ok::<(), Error>(())
//! ```
//!
//! # Reading order
//!
//! 1. `day`, `puzzle` and `answer` are what a day must provide.
//! 2. `input` decodes bytes (`text`), says why they are refused (`error`), and removes titles and
//!    separators (`format`).
//! 3. `frame` lets a day show its rounds, which `grids` makes from an iterator of grids. `generate`
//!    lets it make inputs.
//! 4. `mistake`, `catalogue`, `wrong_rule` and `shrink` let it explain wrong answers.

mod answer;
mod catalogue;
mod day;
mod frame;
mod generate;
mod grids;
mod input;
mod mistake;
mod puzzle;
mod shrink;
mod wrong_rule;

pub use answer::{Answer, Part};
pub use day::{Day, Parser};
pub use frame::{Cell, Ending, Explanation, Frame, Frames, Shape, State, Style};
pub use generate::{Generator, Random, Size};
pub use grids::{Grids, Until};
pub use input::characters::printable;
pub use input::error::{Error, Fault, InputError, MAX_INPUT_BYTES, Position};
pub use input::format::Format;
pub use input::note::Note;
pub use input::text::{Line, Text};
pub use mistake::{Case, Mistake, MistakenParser};
pub use puzzle::{Options, Progress, Puzzle, from_functions};
pub use shrink::{Shrinker, without_pieces};
pub use wrong_rule::{Changes, WrongRule};
