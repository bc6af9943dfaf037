//! Solves the walks under a [`Variant`] of the rule, as a mistaken program would.
//!
//! ```text
//! black = the tiles that the walks leave black (`variant.rs`)
//! for each day:
//!     black = the next day's black tiles (`tiles.rs`)
//!     keep only the tiles that the program knows
//! ```
//!
//! Some programs update only the tiles in their map, which they *know*, and add neighbours to it too
//! late, once or never. A tile outside the map then stays white.

use std::ops::RangeInclusive;
use std::rc::Rc;

use day24_lobby::{FORMAT, last_day};
use itertools::Itertools;
use puzzle_core::{
    Answer, Cell, Error, Fault, Frame, Frames, InputError, Options, Part, Puzzle, Text,
};

use super::tiles::Tiles;
use super::variant::{FlippedTile, Growth, Variant, parse_walk};

/// The most steps in all walks together.
const MAX_STEPS: usize = 100_000;

/// Parses the walks into a puzzle that follows the right rule with `change` applied to it.
pub(super) fn parse(
    text: &Text,
    change: &dyn Fn(&mut Variant),
) -> Result<Box<dyn Puzzle>, InputError> {
    let tidy = FORMAT.tidy(text, &mut Vec::new())?;
    // Every step has exactly one `e` or `w`, so counting those letters counts the steps.
    if tidy.matches(['e', 'w']).nth(MAX_STEPS).is_some() {
        let problem = format!("the walks are over the limit of {MAX_STEPS} steps in all");
        return Err(Fault::OverLimit(problem).into());
    }
    let mut variant = Variant::right();
    change(&mut variant);
    let flipped = variant.flip(&tidy.lines().map(parse_walk).collect_vec());
    Ok(Box::new(VariantPuzzle { variant, flipped }))
}

/// Gives this solver the right rule, so that a test can compare it with the fast one.
#[cfg(test)]
pub(crate) fn parse_by_the_right_rule(text: &Text) -> Result<Box<dyn Puzzle>, InputError> {
    parse(text, &|_| {})
}

struct VariantPuzzle {
    variant: Variant,
    flipped: Vec<FlippedTile>,
}

impl VariantPuzzle {
    fn black_on_day_0(&self) -> Tiles {
        let counted_in_part_1 = self.flipped.iter().filter(|tile| tile.contribution == 1);
        counted_in_part_1.map(|tile| tile.at).collect()
    }

    /// Returns the tiles that a program has stored by day 1, if its floor does not grow before each
    /// day. Only these *known* tiles can turn black; see [`Growth`].
    fn known_on_day_1(&self) -> Tiles {
        let mut known = Vec::new();
        for tile in &self.flipped {
            known.push(tile.at);
            if self.variant.growth == Growth::Once {
                let offsets = self.variant.neighbours.iter().flatten();
                known.extend(offsets.map(|&offset| self.variant.go(tile.at, offset)));
            }
        }
        Tiles::from_iter(known)
    }
}

impl Puzzle for VariantPuzzle {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        Ok(match part {
            Part::One => self.flipped.iter().map(|tile| tile.contribution).sum::<i64>().into(),
            Part::Two => self.last_frame(part, options)?.count().into(),
        })
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        Ok(Box::new(VariantFrames {
            variant: &self.variant,
            coming: 0..=last_day(part, options),
            black: Rc::new(self.black_on_day_0()),
            known_on_day_1: self.known_on_day_1(),
        }))
    }
}

/// The days of a run, from day 0 on.
struct VariantFrames<'a> {
    variant: &'a Variant,
    /// The days that are still wanted.
    coming: RangeInclusive<u64>,
    /// The black tiles of the latest day, which its frame shares.
    black: Rc<Tiles>,
    known_on_day_1: Tiles,
}

impl VariantFrames<'_> {
    /// Returns the only tiles that can be black on a day, or `None` if any tile can.
    fn known_on(&self, day: u64) -> Option<&Tiles> {
        match self.variant.growth {
            Growth::BeforeEachDay => None,
            // Adding neighbours after a day prepares the next one, so only day 1 lacks them.
            Growth::AfterEachDay if day > 1 => None,
            Growth::AfterEachDay | Growth::Once | Growth::Never => Some(&self.known_on_day_1),
        }
    }
}

impl Iterator for VariantFrames<'_> {
    type Item = Box<dyn Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let day = self.coming.next()?;
        if day > 0 {
            self.black = Rc::new(self.black.next_day(self.variant, self.known_on(day)));
        }
        Some(Box::new(VariantFrame { day, black: self.black.clone() }))
    }
}

/// One day of a run.
struct VariantFrame {
    day: u64,
    black: Rc<Tiles>,
}

impl Frame for VariantFrame {
    fn round(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u64 {
        self.black.count()
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        let cells =
            self.black.positions().map(|(x, y)| Cell { x: x as i32, y: y as i32, state: 1 });
        Box::new(cells.sorted_by_key(|cell| (cell.y, cell.x)))
    }
}
