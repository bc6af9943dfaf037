//! Advent of Code 2020, day 11: Seating System.
//!
//! A hall is a rectangle of floor `.`, empty seats `L` and occupied seats `#`. Each round, all at
//! once, an empty seat with no occupied neighbour fills, and an occupied seat with too many
//! empties. The answer is the number of occupied seats once a round changes nothing.
//!
//! ```
//! use day11_seats::{EXAMPLE, Hall, Rules};
//!
//! let hall: Hall = EXAMPLE.parse()?;
//! assert_eq!(hall.settle(Rules::Adjacent)?.hall.occupied(), 37);
//! assert_eq!(hall.settle(Rules::InSight)?.hall.occupied(), 26);
//!
//! let counts: Vec<u64> = hall.rounds(Rules::Adjacent).map(|round| round.hall.occupied()).collect();
//! assert_eq!(counts, [0, 71, 20, 51, 30, 37]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Approach
//!
//! [`Hall`] keeps a bit for each seat on a [`grid_core::Board`], which counts the neighbours of
//! hundreds of seats at once. Every hall ends still or alternating between two layouts, so a run
//! stops at the first round that equals the one two before it.
//!
//! # Reading order
//!
//! 1. [`plain`] solves the puzzle a seat at a time, and stands alone.
//! 2. `hall`, `parse`, `rules` and `run` are the fast solver.
//! 3. `day`, `frames`, `explain`, `generate` and `cases` offer it to the runner.

mod cases;
mod day;
mod explain;
mod frames;
mod generate;
mod hall;
mod parse;
pub mod plain;
mod rules;
mod run;

use std::path::Path;

pub use day::{DAY, EXAMPLE};
pub use hall::{Cell, Hall};
pub use puzzle_core::{Ending, Fault, InputError, Note, Part, Text};
pub use rules::Rules;
pub use run::{Oscillation, Round};

/// Why [`game_of_flights`] has no count.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read as a hall.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The hall alternates between two layouts.
    #[error("the layout never settles: {0}")]
    NeverSettles(#[from] Oscillation),
}

/// The classroom form of part 1: the occupied seats once the layout in a file has settled.
///
/// Titles are skipped and blank lines ignored, so two layouts in one file count as one. To get a
/// note about either, use [`Hall::parse`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let seats_txt = folder.path().join("seats.txt");
/// std::fs::write(&seats_txt, day11_seats::EXAMPLE)?;
/// assert_eq!(day11_seats::game_of_flights(seats_txt)?, 37);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn game_of_flights(path: impl AsRef<Path>) -> Result<u64, Error> {
    let hall =
        Hall::parse(&Text::read(&path)?, &mut Vec::new()).map_err(|error| error.in_file(path))?;
    Ok(hall.settle(Rules::Adjacent)?.hall.occupied())
}
