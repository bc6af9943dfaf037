//! Solves a hall under a [`Variant`] of the rule, as a mistaken program would.
//!
//! ```text
//! layout = the hall as the variant reads it
//! until a round changes nothing:
//!     layout = the next round (`seating.rs`)
//!     if only the answer is wanted: give up at a layout seen before, or after too many rounds
//! ```

use std::hash::BuildHasher;
use std::rc::Rc;

use day11_seats::{Cell, Hall, Rules};
use grid_core::{Grid, Point};
use puzzle_core::{
    Answer, Ending, Error, Fault, Frame, Frames, InputError, Options, Part, Puzzle, Text,
};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::edges::Side;
use super::seating::Seating;
use super::variant::Variant;

/// The largest hall that is accepted, measured as its cells times its longer side. The time of a run
/// is proportional to that product.
const MAX_WORK: u64 = 16_000_000;

/// A run is given up after this many rounds, plus [`ROUNDS_PER_CELL`] for each cell of the hall's
/// longer side. The limit is needed because under a wrong rule a seat may see another that does not
/// see it, and then a layout can take very long to repeat.
const BASE_ROUNDS: usize = 500;
const ROUNDS_PER_CELL: usize = 4;

/// Parses a hall into a puzzle that follows the right rule with `change` applied to it.
pub(super) fn parse(
    text: &Text,
    change: &dyn Fn(&mut Variant),
) -> Result<Box<dyn Puzzle>, InputError> {
    let hall = Hall::parse(text, &mut Vec::new())?;
    let (width, height) = (hall.width() as u64, hall.height() as u64);
    if (width * height).saturating_mul(width.max(height)) > MAX_WORK {
        let limit = format!("{MAX_WORK} for the cells times the longer side");
        return Err(Fault::OverLimit(format!("the hall is over the limit of {limit}")).into());
    }
    let mut variants = Part::BOTH.map(Variant::right);
    variants.iter_mut().for_each(change);
    Ok(Box::new(VariantPuzzle { hall, variants }))
}

/// Gives this solver the right rule, so that a test can compare it with the fast one.
#[cfg(test)]
pub(crate) fn parse_by_the_right_rule(text: &Text) -> Result<Box<dyn Puzzle>, InputError> {
    parse(text, &|_| {})
}

struct VariantPuzzle {
    hall: Hall,
    /// The rule of each part.
    variants: [Variant; 2],
}

impl VariantPuzzle {
    fn rounds(&self, part: Part) -> Rounds {
        let variant = self.variants[part.index()];
        let start = self.starting_layout(&variant);
        let seating = Rc::new(Seating::new(variant, &start));
        let occupied = seating.positions().map(|at| start[at] == Cell::Occupied).collect();
        Rounds { seating, number: 0, occupied: Some(occupied) }
    }

    fn starting_layout(&self, variant: &Variant) -> Grid<Cell> {
        // If part 1 never settles, it leaves no final layout, so part 2 starts from the input.
        if variant.starts_from_part_1
            && let Ok(settled) = self.hall.settle(Rules::Adjacent)
        {
            return as_read_by(variant, &settled.hall);
        }
        as_read_by(variant, &self.hall)
    }
}

/// Copies a hall, without the rows, columns and occupied seats that the variant fails to read.
fn as_read_by(variant: &Variant, hall: &Hall) -> Grid<Cell> {
    let dropped = |side| i32::from(variant.dropped.has(side));
    let corner = Point::new(dropped(Side::FirstColumn), dropped(Side::FirstRow));
    let width = hall.width() as i32 - corner.x - dropped(Side::LastColumn);
    let height = hall.height() as i32 - corner.y - dropped(Side::LastRow);
    Grid::from_fn(width.max(0), height.max(0), |at| {
        let Point { x, y } = corner + at;
        match hall.get(x as usize, y as usize) {
            Some(Cell::Occupied) if variant.starts_empty => Cell::Empty,
            cell => cell.unwrap_or(Cell::Floor),
        }
    })
}

impl Puzzle for VariantPuzzle {
    fn solve(&self, part: Part, _: &Options) -> Result<Answer, Error> {
        let most_rounds = BASE_ROUNDS + ROUNDS_PER_CELL * self.hall.width().max(self.hall.height());
        let mut layout_hashes = FxHashSet::default();
        for round in self.rounds(part).take(most_rounds) {
            if round.is_settled {
                return Ok(round.count().into());
            }
            let is_new_layout = layout_hashes.insert(FxBuildHasher.hash_one(&round.occupied));
            if !is_new_layout {
                return Ok(Answer::Missing { label: "never settles", reason: None });
            }
        }
        Ok(Answer::Missing { label: "does not settle in time", reason: None })
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let last = options.rounds.unwrap_or(u64::MAX);
        let rounds = self.rounds(part).take_while(move |round| round.number <= last);
        Ok(Box::new(rounds.map(|round| Box::new(round) as Box<dyn Frame>)))
    }
}

/// Every round up to the settled one. If there is none, the rounds never end.
struct Rounds {
    seating: Rc<Seating>,
    /// The number of the round that comes next.
    number: u64,
    /// Whether each seat is occupied in that round, or `None` once the run has settled.
    occupied: Option<Vec<bool>>,
}

impl Iterator for Rounds {
    type Item = VariantFrame;

    fn next(&mut self) -> Option<VariantFrame> {
        let occupied = self.occupied.take()?;
        let following = self.seating.next_round(&occupied);
        let is_settled = following == occupied;
        if !is_settled {
            self.occupied = Some(following);
        }
        let number = self.number;
        self.number += 1;
        Some(VariantFrame { number, seating: self.seating.clone(), occupied, is_settled })
    }
}

/// One round of a run.
struct VariantFrame {
    number: u64,
    seating: Rc<Seating>,
    /// Whether each seat of `seating` is occupied.
    occupied: Vec<bool>,
    /// Whether the next round changes nothing.
    is_settled: bool,
}

impl Frame for VariantFrame {
    fn round(&self) -> u64 {
        self.number
    }

    fn count(&self) -> u64 {
        let occupied = self.occupied.iter().filter(|&&is_occupied| is_occupied).count();
        let empty = self.occupied.len() - occupied;
        if self.seating.variant.counts_empty_seats { empty as u64 } else { occupied as u64 }
    }

    fn cells(&self) -> Box<dyn Iterator<Item = puzzle_core::Cell> + '_> {
        let seats = self.seating.positions().zip(&self.occupied);
        Box::new(seats.map(|(at, &is_occupied)| {
            let cell = if is_occupied { Cell::Occupied } else { Cell::Empty };
            puzzle_core::Cell { x: at.x, y: at.y, state: cell as u8 }
        }))
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some((self.seating.width, self.seating.height))
    }

    fn ending(&self) -> Option<Ending> {
        self.is_settled.then_some(Ending::Settled)
    }
}

#[cfg(test)]
mod tests {
    use day11_seats::DAY;
    use puzzle_core::Case;

    use super::*;

    /// Whether an ordinary case fails a program that sees only `reach(width, height)` cells far.
    fn is_caught(reach: impl Fn(i32, i32) -> i32) -> bool {
        let mut cases = DAY.cases.iter().filter(|case| !Case::is_strict(case.name));
        cases.any(|case| {
            let hall: Hall = case.text.parse().unwrap();
            let reach = reach(hall.width() as i32, hall.height() as i32);
            let text = Text::new(case.text).unwrap();
            let puzzle = parse(&text, &|rule| rule.set_reach(reach)).unwrap();
            let answer = puzzle.solve(Part::Two, &Options::default()).unwrap();
            answer != DAY.solve(case.text, Part::Two).unwrap()
        })
    }

    #[test]
    fn a_case_catches_sight_that_does_not_cross_a_real_hall() {
        assert!(!is_caught(i32::max));
        assert!(is_caught(|width, _| width) && is_caught(|_, height| height));
        for reach in [35, 50, 97] {
            assert!(is_caught(|_, _| reach), "{reach}");
        }
    }
}
