//! The seating rules as bitwise logic, and a stepper that applies them round by round.

use grid_core::{Bits, Board, Neighbours, Rule};
use puzzle_core::{Ending, Part};

use crate::Hall;

/// Which seats count as neighbours, and how many occupied ones empty a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Part 1: the eight adjacent cells. Four occupied ones empty a seat.
    Adjacent,
    /// Part 2: the first seat seen in each of eight directions. Five occupied ones empty a seat.
    InSight,
}

impl Rules {
    /// The rules of a part of the puzzle.
    pub fn of(part: Part) -> Self {
        match part {
            Part::One => Self::Adjacent,
            Part::Two => Self::InSight,
        }
    }

    /// The fewest occupied neighbours that empty a seat.
    pub const fn limit(self) -> u8 {
        match self {
            Self::Adjacent => 4,
            Self::InSight => 5,
        }
    }
}

/// Steps a hall one round at a time.
pub(crate) struct Stepper {
    pub(crate) board: Board,
    pub(crate) round: u64,
    started_empty: bool,
}

impl Stepper {
    pub(crate) fn new(hall: &Hall, rules: Rules) -> Self {
        let board = match rules {
            Rules::Adjacent => Board::adjacent(&hall.seats, &hall.occupied),
            Rules::InSight => Board::in_sight(&hall.seats, &hall.occupied),
        };
        Self { board, round: 0, started_empty: hall.occupied() == 0 }
    }

    /// Runs a round, and returns whether the layout differs from that of two rounds ago.
    ///
    /// From an empty start, odd rounds only fill seats and even rounds only empty them, so each needs
    /// half of the rule. That is because a seat that is occupied after an even round stays occupied for
    /// good, and its neighbours stay empty. All other seats fill and empty together.
    pub(crate) fn step(&mut self) -> bool {
        self.round += 1;
        match (self.started_empty, self.round % 2) {
            (true, 1) => self.board.step(Arrive),
            (true, _) => self.board.step(Leave),
            (false, _) => self.board.step(ArriveAndLeave),
        }
    }

    /// Runs a round. If that gives no new layout, the round before was the last, and this returns how
    /// the run ended.
    pub(crate) fn step_for_ending(&mut self) -> Option<Ending> {
        let is_new = self.step();
        if self.board.is_still() {
            Some(Ending::Settled)
        } else if is_new {
            None
        } else {
            Some(Ending::Alternates)
        }
    }
}

/// A seat with no occupied neighbour fills.
#[derive(Clone, Copy)]
struct Arrive;

impl Rule for Arrive {
    #[inline(always)]
    fn next<B: Bits>(self, occupied: B, around: Neighbours<B>) -> B {
        occupied | !around.any()
    }
}

/// A seat with too many occupied neighbours empties.
#[derive(Clone, Copy)]
struct Leave;

impl Rule for Leave {
    #[inline(always)]
    fn next<B: Bits>(self, occupied: B, around: Neighbours<B>) -> B {
        let crowded = if around.in_sight() {
            around.at_least(Rules::InSight.limit())
        } else {
            around.at_least(Rules::Adjacent.limit())
        };
        occupied & !crowded
    }
}

/// The whole rule, for a hall that starts with occupied seats.
#[derive(Clone, Copy)]
struct ArriveAndLeave;

impl Rule for ArriveAndLeave {
    #[inline(always)]
    fn next<B: Bits>(self, occupied: B, around: Neighbours<B>) -> B {
        !around.any() | Leave.next(occupied, around)
    }
}
