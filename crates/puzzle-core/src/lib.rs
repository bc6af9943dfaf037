//! What the days and the runner share.
//!
//! Data goes one way: bytes, [`Text`], a day's [`Puzzle`], then an [`Answer`] or [`Frame`]s. A day
//! crate exports one [`Day`] named `DAY`. Solving is all that it must do; a forgiving [`Format`],
//! rounds and a generator are extras.
//!
//! ```
//! use puzzle_core::{Answer, Day, Error, Options, Part, Puzzle, Text};
//!
//! struct Words(Vec<String>);
//!
//! impl Puzzle for Words {
//!     fn solve(&self, part: Part, _: &Options) -> Result<Answer, Error> {
//!         Ok(match part {
//!             Part::One => self.0.len().into(),
//!             Part::Two => self.0.concat().into(),
//!         })
//!     }
//! }
//!
//! const DAY: Day = Day::new("Words", "a\r\nb\r\n", |text, _notes| {
//!     Ok(Box::new(Words(text.lines().map(|line| line.text.into()).collect())))
//! });
//!
//! let words = (DAY.parse)(&Text::new(DAY.example)?, &mut Vec::new())?;
//! assert_eq!(words.solve(Part::Two, &Options::default())?.to_string(), "ab");
//! # Ok::<(), Error>(())
//! ```

mod answer;
mod day;
mod frame;
mod generate;
mod input;
mod puzzle;

pub use answer::{Answer, Part};
pub use day::{Day, Parser};
pub use frame::{Cell, Ending, Explanation, Frame, Frames, Shape, State, Style};
pub use generate::{Generator, Random, Size};
pub use input::characters::printable;
pub use input::error::{Error, Fault, InputError, MAX_INPUT_BYTES, Position};
pub use input::format::Format;
pub use input::note::Note;
pub use input::text::{Line, Text};
pub use puzzle::{Options, Progress, Puzzle};
