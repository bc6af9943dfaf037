//! Advent of Code 2020, day 24: Lobby Layout.
//!
//! Each line of the input is a walk over an endless floor of white hexagons, and flips the tile
//! where it ends. Part 1 counts the black tiles. Then each day, all at once, a black tile with no
//! black neighbour or more than two turns white, and a white tile with just two turns black. Part 2
//! counts after 100 days.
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
//! To see how the puzzle is solved, read [`plain`]. [`Floor`] gives the same answers from bit
//! vectors, on a [`grid_core::Plane`].

mod day;
mod floor;
mod frames;
mod generate;
mod mistakes;
mod parse;
pub mod plain;

pub use day::{DAY, EXAMPLE};
pub use floor::{Floor, LimitError, MAX_DAYS, MEMORY_BUDGET, Tile};
pub use puzzle_core::{Fault, InputError, Note, Text};
