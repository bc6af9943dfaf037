//! The plain solver with a mistake in it, as a puzzle that can be asked for answers and days.

use grid_core::{Direction, Point};
use itertools::{Itertools, iproduct};
use puzzle_core::{
    Answer, Cell, Error, Fault, Frame, Frames, InputError, Options, Part, Puzzle, Text,
};

use crate::frames::last_day;
use crate::parse::FORMAT;
use crate::plain::{self, Solver, Tiles};

/// The most steps in all walks together.
const MAX_STEPS: usize = 100_000;

/// The plain solver, with the steps around it open to change too.
pub(crate) struct Program {
    pub(crate) solver: Solver,
    pub(crate) walks: Vec<Vec<usize>>,
    /// The tiles that the walks flip.
    pub(crate) flips: fn(&Solver, &[Vec<usize>]) -> Vec<Point>,
    pub(crate) growth: Growth,
}

/// When the neighbours of the known tiles become known. Only a known tile can turn black.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Growth {
    InTime,
    Late,
    Never,
}

/// The program that `slip` makes of a right one.
pub(crate) fn with(text: &Text, slip: fn(&mut Program)) -> Result<Box<dyn Puzzle>, InputError> {
    let tidy = FORMAT.tidy(text, &mut Vec::new())?;
    // Each step has just one of these letters.
    if tidy.matches(['e', 'w']).nth(MAX_STEPS).is_some() {
        let problem = format!("the walks are over the limit of {MAX_STEPS} steps in all");
        return Err(Fault::OverLimit(problem).into());
    }
    let mut program = Program {
        solver: Solver::RIGHT,
        walks: tidy.lines().filter_map(plain::parse).collect(),
        flips: |solver, walks| {
            walks.iter().map(|walk| solver.follow(Point::default(), walk)).collect()
        },
        growth: Growth::InTime,
    };
    slip(&mut program);
    Ok(Box::new(program))
}

impl Puzzle for Program {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        Ok(self.last_frame(part, options)?.count().into())
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let flips = (self.flips)(&self.solver, &self.walks);
        let (mut black, known) = (Tiles::default(), Tiles::from_iter(flips.clone()));
        flips.into_iter().for_each(|tile| plain::flip(&mut black, tile));
        Ok(Box::new((0..=last_day(part, options)).map(move |day| {
            if day > 0 {
                let mut tiles = match (self.growth, day) {
                    // Known tiles spread as fast as black ones can, so being late matters only once.
                    (Growth::Never, _) | (Growth::Late, 1) => known.clone(),
                    _ => surroundings(&black),
                };
                tiles.retain(|&tile| self.solver.is_black_tomorrow(&black, tile));
                black = tiles;
            }
            Box::new(Shown { day, black: black.clone() }) as _
        })))
    }
}

/// Every tile that could see one of these. With wrong steps, it may not be one that they see.
fn surroundings(tiles: &Tiles) -> Tiles {
    let around = iproduct!(tiles, Direction::ALL).map(|(&tile, way)| tile + way);
    around.chain(tiles.iter().copied()).collect()
}

struct Shown {
    day: u64,
    black: Tiles,
}

impl Frame for Shown {
    fn round(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u64 {
        self.black.len() as u64
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        let tiles = self.black.iter().sorted_by_key(|tile| (tile.y, tile.x));
        Box::new(tiles.map(|&Point { x, y }| Cell { x, y, state: 1 }))
    }
}
