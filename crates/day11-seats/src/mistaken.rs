//! The plain solver with a mistake in it, as a puzzle that can be asked for answers and rounds.

use std::hash::BuildHasher;

use grid_core::{Grid, Point};
use puzzle_core::{
    Answer, Ending, Error, Fault, Frame, Frames, InputError, Options, Part, Puzzle, Text,
};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::plain::Solver;
use crate::{Cell, Hall};

/// The limit on the cells times the longer side, which the time of a run follows.
const MAX_WORK: u64 = 16_000_000;

/// The layout that a program starts from.
pub(crate) enum Start {
    Changed(fn(&Grid<char>) -> Grid<char>),
    AfterPart1,
}

/// The program that makes one wrong choice.
pub(crate) fn with(text: &Text, slip: fn(&mut Solver)) -> Result<Box<dyn Puzzle>, InputError> {
    Ok(Box::new(Mistaken { hall: read(text)?, slip }))
}

/// The program that follows the rules from a wrong start.
pub(crate) fn misread(text: &Text, start: Start) -> Result<Box<dyn Puzzle>, InputError> {
    let right = Mistaken { hall: read(text)?, slip: |_| {} };
    let hall = match start {
        Start::Changed(change) => change(&right.hall),
        // If part 1 never ends, part 2 never starts, and this mistake plays no part.
        Start::AfterPart1 => right.settle(Part::One).map_or(right.hall, |last| last.hall),
    };
    Ok(Box::new(Mistaken { hall, slip: |_| {} }))
}

fn read(text: &Text) -> Result<Grid<char>, InputError> {
    let hall = Hall::parse(text, &mut Vec::new())?;
    let (width, height) = (hall.width() as u64, hall.height() as u64);
    if (width * height).saturating_mul(width.max(height)) > MAX_WORK {
        let limit = format!("{MAX_WORK} for the cells times the longer side");
        return Err(Fault::OverLimit(format!("the hall is over the limit of {limit}")).into());
    }
    let symbol = |at: Point| hall.get(at.x as usize, at.y as usize).map_or('.', Cell::symbol);
    Ok(Grid::from_fn(width as i32, height as i32, symbol))
}

struct Mistaken {
    hall: Grid<char>,
    slip: fn(&mut Solver),
}

impl Mistaken {
    fn rounds(&self, part: Part) -> impl Iterator<Item = Round> + use<> {
        let mut solver = Solver::new(part);
        (self.slip)(&mut solver);
        let looks_past = solver.looks_past;
        let sight_changes = looks_past('L', '.') != looks_past('#', '.')
            || looks_past('#', 'L') != looks_past('#', '#');
        let (mut coming, mut neighbours) = (Some(self.hall.clone()), solver.neighbours(&self.hall));
        (0..).map_while(move |number| {
            let hall = coming.take()?;
            if sight_changes {
                neighbours = solver.neighbours(&hall);
            }
            coming = Some(solver.round(&hall, &neighbours)).filter(|next| *next != hall);
            Some(Round { number, hall, solver, is_stable: coming.is_none() })
        })
    }

    /// The stable round, or what stands for the answer if there is none.
    fn settle(&self, part: Part) -> Result<Round, &'static str> {
        // Where seeing is one-sided, a layout can take any number of rounds to come back.
        let patience = 500 + 4 * self.hall.width().max(self.hall.height()) as usize;
        let mut seen = FxHashSet::default();
        for round in self.rounds(part).take(patience) {
            if round.is_stable {
                return Ok(round);
            }
            if !seen.insert(FxBuildHasher.hash_one(&round.hall)) {
                return Err("never settles");
            }
        }
        Err("does not settle in time")
    }
}

impl Puzzle for Mistaken {
    fn solve(&self, part: Part, _: &Options) -> Result<Answer, Error> {
        let missing = |label| Answer::Missing { label, reason: None };
        Ok(self.settle(part).map_or_else(missing, |last| last.count().into()))
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let last = options.rounds.unwrap_or(u64::MAX);
        let rounds = self.rounds(part).take_while(move |round| round.number <= last);
        Ok(Box::new(rounds.map(|round| Box::new(round) as _)))
    }
}

struct Round {
    number: u64,
    hall: Grid<char>,
    solver: Solver,
    is_stable: bool,
}

impl Frame for Round {
    fn round(&self) -> u64 {
        self.number
    }

    fn count(&self) -> u64 {
        self.solver.count(&self.hall) as u64
    }

    fn cells(&self) -> Box<dyn Iterator<Item = puzzle_core::Cell> + '_> {
        Box::new(self.hall.points().filter(|&at| self.hall[at] != '.').map(|at| {
            let cell = if self.hall[at] == '#' { Cell::Occupied } else { Cell::Empty };
            puzzle_core::Cell { x: at.x, y: at.y, state: cell as u8 }
        }))
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some((self.hall.width() as usize, self.hall.height() as usize))
    }

    fn ending(&self) -> Option<Ending> {
        self.is_stable.then_some(Ending::Settled)
    }
}
