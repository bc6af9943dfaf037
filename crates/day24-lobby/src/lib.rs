//! Advent of Code 2020, day 24: Lobby Layout.
//!
//! Each line is a walk over an endless floor of white hexagons, and flips the tile where it ends.
//! Each day a black tile stays black with one or two black neighbours, and a white one turns black
//! with two. Part 1 counts the black tiles after the walks, and part 2 after 100 days.
//!
//! ```
//! use day24_lobby::{EXAMPLE, Floor};
//!
//! let floor: Floor = EXAMPLE.parse()?;
//! assert_eq!(floor.count(), 10);
//! assert_eq!(floor.after(100)?.count(), 2208);
//!
//! let counts: Vec<u64> = floor.days(3)?.map(|floor| floor.count()).collect();
//! assert_eq!(counts, [10, 15, 12, 25]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Approach
//!
//! The order of a walk's steps does not change where it ends. So the parser counts the steps in each
//! direction, 64 bytes at a time, instead of following them one by one. [`Floor`] keeps a bit for each
//! tile on a [`grid_core::Plane`], which counts the neighbours of hundreds of tiles at once and grows
//! with the pattern.
//!
//! # Reading order
//!
//! 1. [`plain`] solves the puzzle a tile at a time, and stands alone.
//! 2. `parse` and `floor` are the fast solver.
//! 3. `day`, `frames`, `generate` and `cases` offer it to the runner.

mod cases;
mod day;
mod floor;
mod frames;
mod generate;
mod parse;
pub mod plain;

pub use day::{DAY, EXAMPLE};
pub use floor::{Floor, LimitError, MAX_DAYS, MEMORY_BUDGET, Tile};
pub use frames::last_day;
pub use parse::FORMAT;
pub use puzzle_core::{Fault, InputError, Note, Text};
