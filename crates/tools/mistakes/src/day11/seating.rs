//! Runs one round of a hall under a [`Variant`] of the rule.
//!
//! ```text
//! for each seat, in reading order:
//!     count the directions in which it sees an occupied seat
//!     change it if that count fills an empty seat, or empties an occupied one
//! ```
//!
//! 1. Seats never move, so the first seat in each direction from each seat is found only once.
//! 2. Each seat *shows* a set of directions: those in which a line of sight that reaches it finds
//!    an occupied seat. An occupied seat shows all of them, and an empty seat or a wall shows none.
//! 3. Two mistakes alter only what a seat shows. A seat that is updated in place shows its new
//!    state. If sight goes past empty seats, each also shows the directions in which it sees an
//!    occupied seat.

use day11_seats::Cell;
use grid_core::{Grid, Point};

use super::variant::Variant;

/// A set of directions, with a bit for each of [`Variant::directions`].
type Directions = u8;

/// The seats of a hall in reading order, with the neighbours that a variant gives them.
pub(super) struct Seating {
    pub(super) variant: Variant,
    pub(super) width: usize,
    pub(super) height: usize,
    seats: Vec<Seat>,
}

struct Seat {
    at: Point,
    /// The index of the first seat in each direction, or `seats.len()` if there is none (a wall).
    neighbours: [u32; 8],
    /// The directions that count while the seat is empty. All count while it is occupied.
    counted_when_empty: Directions,
    never_changes: bool,
}

impl Seating {
    pub(super) fn new(variant: Variant, hall: &Grid<Cell>) -> Self {
        let positions: Vec<Point> = hall.points().filter(|&at| hall[at] != Cell::Floor).collect();
        let mut index_at = hall.map(|_| 0);
        for (index, &at) in (0..).zip(&positions) {
            index_at[at] = index;
        }
        let wall = positions.len() as u32;

        let mut seats = Vec::with_capacity(positions.len());
        for at in positions {
            let mut seat = Seat {
                at,
                neighbours: [wall; 8],
                counted_when_empty: Directions::MAX,
                never_changes: variant.never_changes(hall, at),
            };
            for (bit, direction) in variant.directions.into_iter().enumerate() {
                if let Some(direction) = direction
                    && let Some(seen) = variant.first_seat(hall, at, direction.into())
                {
                    seat.neighbours[bit] = index_at[seen.at];
                    if variant.arrives_by_adjacent && seen.distance > 1 {
                        seat.counted_when_empty &= !(1 << bit);
                    }
                }
            }
            seats.push(seat);
        }
        Self { variant, width: hall.width() as usize, height: hall.height() as usize, seats }
    }

    /// Where each seat is.
    pub(super) fn positions(&self) -> impl Iterator<Item = Point> {
        self.seats.iter().map(|seat| seat.at)
    }

    /// Returns whether each seat is occupied one round after `occupied`.
    pub(super) fn next_round(&self, occupied: &[bool]) -> Vec<bool> {
        let Variant { fills, empties, in_place, sees_past_empty_seats, .. } = self.variant;
        let shown_by_seats = occupied.iter().map(|&is_occupied| all_if(is_occupied));
        let shown_by_wall = 0;
        let mut shown: Vec<Directions> = shown_by_seats.chain([shown_by_wall]).collect();
        if sees_past_empty_seats {
            // This backward pass carries sight from later seats to earlier ones. The loop below
            // carries it the other way.
            for (index, seat) in self.seats.iter().enumerate().rev() {
                shown[index] |= seat.sees_occupied(&shown);
            }
        }

        let mut next = occupied.to_vec();
        for (index, (seat, is_occupied)) in self.seats.iter().zip(&mut next).enumerate() {
            let seen = seat.sees_occupied(&shown);
            let count = (seen & (seat.counted_when_empty | all_if(*is_occupied))).count_ones();
            let changing_counts = if *is_occupied { empties } else { fills };
            // These outcomes are hard to predict, so they are combined without a branch.
            *is_occupied ^= changing_counts.has(count) & !seat.never_changes;
            if in_place {
                shown[index] = all_if(*is_occupied);
            }
            if sees_past_empty_seats {
                shown[index] |= seen;
            }
        }
        next
    }
}

impl Seat {
    /// Returns the directions in which this seat sees an occupied one, given what each seat shows.
    fn sees_occupied(&self, shown: &[Directions]) -> Directions {
        let mut seen = 0;
        for (bit, &neighbour) in self.neighbours.iter().enumerate() {
            seen |= shown[neighbour as usize] & (1 << bit);
        }
        seen
    }
}

/// Returns all directions if `condition` holds, and otherwise none.
fn all_if(condition: bool) -> Directions {
    Directions::MAX * u8::from(condition)
}
