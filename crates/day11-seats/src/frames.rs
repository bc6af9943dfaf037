//! Offers the rounds of a run as [`Frame`]s, which the tools print, draw and compare. A frame is one
//! round: its number, its count of occupied seats, and its *layout*, which is the state of every cell.
//!
//! Copying the layout of a large hall costs far more than running a round, and many callers want
//! only the count. So a frame copies its layout from the board as late as it can:
//!
//! ```text
//! for each round:
//!     if the caller still holds the previous frame, that frame copies its layout now
//!     count the occupied seats
//!     step the board, which shows whether this round is the last
//!     return a frame that copies its layout when it is first read
//! ```
//!
//! The board is thus one round ahead of the newest frame, whose layout is the board's previous one.

use std::cell::{LazyCell, RefCell};
use std::ops::RangeInclusive;
use std::rc::{Rc, Weak};

use grid_core::Point;
use puzzle_core::{Ending, Explanation, Frame, Options, Progress};

use crate::explain::explain;
use crate::rules::Stepper;
use crate::{Cell, Hall, Round, Rules};

/// A layout that is made when it is first read.
type LazyHall = LazyCell<Hall, Box<dyn FnOnce() -> Hall>>;

/// The frames of a run, from round 0 on.
pub(crate) struct HallFrames<'a> {
    /// Round 0, which tells every frame where the seats are.
    start: Rc<Hall>,
    rules: Rules,
    /// The newest frame shares this, so that it can copy its layout from the board.
    stepper: Rc<RefCell<Stepper>>,
    /// The rounds that are still wanted.
    rounds_left: RangeInclusive<u64>,
    has_ended: bool,
    /// The layout of the newest frame, for as long as the caller holds that frame.
    newest_layout: Weak<LazyHall>,
    progress: &'a dyn Fn(Progress),
}

impl<'a> HallFrames<'a> {
    pub(crate) fn new(start: &Hall, rules: Rules, options: &Options<'a>) -> Self {
        Self {
            start: Rc::new(start.clone()),
            rules,
            stepper: Rc::new(RefCell::new(Stepper::new(start, rules))),
            rounds_left: 0..=options.rounds.unwrap_or(u64::MAX),
            has_ended: false,
            newest_layout: Weak::new(),
            progress: options.progress,
        }
    }

    /// Returns the layout before the board's last step. It must be read before the next step.
    fn layout_before_last_step(&self) -> Rc<LazyHall> {
        let start = self.start.clone();
        let stepper = self.stepper.clone();
        let copy = move || start.with_occupied(stepper.borrow().board.previous_cells());
        Rc::new(LazyHall::new(Box::new(copy)))
    }
}

impl Iterator for HallFrames<'_> {
    type Item = Box<dyn Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let number = self.rounds_left.next()?;
        (self.progress)(self.start.progress_by(number, *self.rounds_left.end()));
        if let Some(still_held) = self.newest_layout.upgrade() {
            LazyCell::force(&still_held);
        }

        let count = self.stepper.borrow().board.count();
        let ending = self.stepper.borrow_mut().step_for_ending();
        let layout = self.layout_before_last_step();
        self.has_ended = ending.is_some();
        self.newest_layout = Rc::downgrade(&layout);
        Some(Box::new(HallFrame { number, count, layout, ending, rules: self.rules }))
    }
}

/// One round of a run.
pub(crate) struct HallFrame {
    number: u64,
    count: u64,
    layout: Rc<LazyHall>,
    ending: Option<Ending>,
    rules: Rules,
}

impl HallFrame {
    /// Makes the frame of a round whose layout is already at hand.
    pub(crate) fn new(round: Round, rules: Rules) -> Self {
        let Round { number, hall, ending } = round;
        let count = hall.occupied();
        Self { number, count, layout: Rc::new(LazyHall::new(Box::new(|| hall))), ending, rules }
    }

    fn hall(&self) -> &Hall {
        &self.layout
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
        Some((self.hall().width(), self.hall().height()))
    }

    fn cells(&self) -> Box<dyn Iterator<Item = puzzle_core::Cell> + '_> {
        let Hall { seats, occupied } = self.hall();
        Box::new(seats.cells().map(|at| frame_cell(at, occupied.get(at))))
    }

    /// Writing all seats and then the occupied ones is faster than looking up each seat.
    fn states(&self) -> Option<Vec<u8>> {
        let (width, height) = self.size()?;
        let Hall { seats, occupied } = self.hall();
        let mut states = vec![Cell::Floor as u8; width * height];
        for (bits, cell) in [(seats, Cell::Empty), (occupied, Cell::Occupied)] {
            bits.cells().for_each(|at| states[at.y as usize * width + at.x as usize] = cell as u8);
        }
        Some(states)
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn explain(&self, x: i32, y: i32) -> Option<Explanation> {
        explain(self.hall(), self.rules, Point::new(x, y))
    }
}

/// Returns a seat as a frame lists it. The day's `Style` has its states in the order of [`Cell`].
pub(crate) fn frame_cell(seat: Point, is_occupied: bool) -> puzzle_core::Cell {
    let cell = if is_occupied { Cell::Occupied } else { Cell::Empty };
    puzzle_core::Cell { x: seat.x, y: seat.y, state: cell as u8 }
}
