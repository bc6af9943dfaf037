//! Rounds as the runner sees them.
//!
//! A round of a large hall steps only the seats near a change, so it costs far less than a copy of
//! the layout: copying each round made `trace --counts` on a large hall about twenty times slower.
//! A frame therefore copies its layout from the board only when its cells are read, or when it is
//! still held as the board moves on.

use std::cell::{LazyCell, RefCell};
use std::rc::{Rc, Weak};

use grid_core::Point;
use puzzle_core::{Ending, Explanation, Frame, Frames, Options};

use crate::rules::Stepper;
use crate::{Cell, Hall, Round, Rules};

type LazyHall = LazyCell<Hall, Box<dyn FnOnce() -> Hall>>;

/// Each round of a run, from the start.
pub(crate) fn every<'a>(hall: &'a Hall, rules: Rules, options: &Options<'a>) -> Frames<'a> {
    let (progress, last) = (options.progress, options.rounds.unwrap_or(u64::MAX));
    let (start, stepper) =
        (Rc::new(hall.clone()), Rc::new(RefCell::new(Stepper::new(hall, rules))));
    let (mut latest, mut ending) = (Weak::<LazyHall>::new(), None);
    Box::new((0..=last).map_while(move |number| {
        if ending.is_some() {
            return None;
        }
        // A frame that is still held needs its copy before the board moves on.
        if let Some(held) = latest.upgrade() {
            LazyCell::force(&held);
        }
        progress(hall.progress_by(number, last));
        let count = stepper.borrow().board.count();
        ending = stepper.borrow_mut().step_for_ending();
        let (start, stepper) = (start.clone(), stepper.clone());
        let hall = lazy(move || start.with_occupied(stepper.borrow().board.previous_cells()));
        latest = Rc::downgrade(&hall);
        Some(Box::new(HallFrame { number, count, hall, ending, rules }) as _)
    }))
}

/// The frame of a round whose layout is at hand.
pub(crate) fn one(Round { number, hall, ending }: Round, rules: Rules) -> Box<dyn Frame> {
    Box::new(HallFrame { number, count: hall.occupied(), hall: lazy(|| hall), ending, rules })
}

fn lazy(make: impl FnOnce() -> Hall + 'static) -> Rc<LazyHall> {
    Rc::new(LazyCell::new(Box::new(make)))
}

struct HallFrame {
    number: u64,
    count: u64,
    hall: Rc<LazyHall>,
    ending: Option<Ending>,
    rules: Rules,
}

impl HallFrame {
    /// Returns the neighbour of a cell in one direction, and how many steps away it is.
    fn neighbour(&self, x: i32, y: i32, dx: i32, dy: i32) -> Option<(Cell, usize)> {
        let looks_past_floor = self.rules == Rules::InSight && (dx, dy) != (0, 0);
        let line = (1..).map_while(|n| self.hall.cell(Point { x: x + n * dx, y: y + n * dy }));
        line.zip(1..).find(|&(cell, _)| !looks_past_floor || cell != Cell::Floor)
    }
}

impl Frame for HallFrame {
    fn round(&self) -> u64 {
        self.number
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some((self.hall.width(), self.hall.height()))
    }

    fn cells(&self) -> Box<dyn Iterator<Item = puzzle_core::Cell> + '_> {
        let Hall { seats, occupied } = &**self.hall;
        Box::new(seats.cells().map(|at| {
            let cell = if occupied.get(at) { Cell::Occupied } else { Cell::Empty };
            puzzle_core::Cell { x: at.x, y: at.y, state: cell as u8 }
        }))
    }

    fn states(&self) -> Option<Vec<u8>> {
        let (width, Hall { seats, occupied }) = (self.hall.width(), &**self.hall);
        let mut states = vec![Cell::Floor as u8; width * self.hall.height()];
        for (bits, cell) in [(seats, Cell::Empty), (occupied, Cell::Occupied)] {
            bits.cells().for_each(|at| states[at.y as usize * width + at.x as usize] = cell as u8);
        }
        Some(states)
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn neighbour_distance(&self, x: i32, y: i32, dx: i32, dy: i32) -> Option<usize> {
        let looks_far = self.rules == Rules::InSight && (dx, dy) != (0, 0);
        self.neighbour(x, y, dx, dy).filter(|_| looks_far).map(|(_, distance)| distance)
    }

    fn explain(&self, x: i32, y: i32) -> Option<Explanation> {
        let in_sight = self.rules == Rules::InSight;
        let own = self.hall.cell(Point { x, y })?;
        let neighbour = |dx, dy| self.neighbour(x, y, dx, dy).map(|(cell, _)| cell);
        let around = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| neighbour(dx, dy)));
        let occupied =
            around.as_flattened().iter().filter(|&&cell| cell == Some(Cell::Occupied)).count();
        let because = |was: &str, occupied: usize| {
            let plural = if occupied == 1 { "" } else { "s" };
            format!("it was {was} with {occupied} occupied neighbour{plural}")
        };
        Some(Explanation {
            reason: match own {
                Cell::Floor => "floor never changes".into(),
                Cell::Empty => because("empty", occupied),
                Cell::Occupied => because("occupied", occupied - 1),
            },
            neighbours_are: if in_sight { "the seats that it saw" } else { "its neighbours" },
            neighbours: around.map(|row| row.map(|cell| cell.map_or(' ', Cell::symbol))),
        })
    }
}
