//! The settings that describe a right or wrong rule, and the neighbours that a seat has under it.

use day11_seats::{Cell, Rules};
use grid_core::{Direction, Grid, Point};
use puzzle_core::Part;

use super::counts::Counts;
use super::edges::{Edges, Sides};

/// A rule for one part, right or wrong. In the right rule every flag is off.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// The numbers of occupied neighbours at which an empty seat fills.
    pub(super) fills: Counts,
    /// The numbers of occupied neighbours at which an occupied seat empties.
    pub(super) empties: Counts,
    /// For each of [`Direction::ALL`], the direction in which a seat really looks, or `None` if it
    /// skips that one.
    pub(super) directions: [Option<Direction>; 8],
    /// How many cells a seat sees along its row and its column.
    pub(super) straight_reach: i32,
    /// How many cells a seat sees along a diagonal.
    pub(super) diagonal_reach: i32,
    /// Whether a seat looks only at the distances 1, 2, 4, 8 and so on.
    pub(super) doubles_distance: bool,
    /// Whether a line of sight ends only at an occupied seat or a wall.
    pub(super) sees_past_empty_seats: bool,
    /// Whether an empty seat looks only at adjacent cells.
    pub(super) arrives_by_adjacent: bool,
    pub(super) edges: Edges,
    /// The outermost rows and columns whose seats are never counted as neighbours.
    pub(super) unseen: Sides,
    /// The outermost rows and columns that never change.
    pub(super) frozen: Sides,
    /// The outermost rows and columns that are not read from the input.
    pub(super) dropped: Sides,
    /// Whether the seats after a row's first floor cell never change.
    pub(super) row_ends_at_floor: bool,
    /// Whether a seat sees the changes that its own round has made so far.
    pub(super) in_place: bool,
    /// Whether the run starts from the layout in which part 1 settles.
    pub(super) starts_from_part_1: bool,
    /// Whether an occupied seat in the input is read as an empty one.
    pub(super) starts_empty: bool,
    /// Whether the answer is the number of empty seats.
    pub(super) counts_empty_seats: bool,
}

/// The seat that a line of sight meets.
pub(super) struct SeenSeat {
    pub(super) at: Point,
    /// The number of steps to it.
    pub(super) distance: i32,
}

impl Variant {
    pub(super) fn right(part: Part) -> Self {
        let reach = if part == Part::One { 1 } else { i32::MAX };
        Self {
            fills: Counts::exactly(0),
            empties: Counts::at_least(Rules::of(part).limit().into()),
            directions: Direction::ALL.map(Some),
            straight_reach: reach,
            diagonal_reach: reach,
            ..Self::default()
        }
    }

    pub(super) fn set_reach(&mut self, cells: i32) {
        self.straight_reach = cells;
        self.diagonal_reach = cells;
    }

    pub(super) fn look_only(&mut self, kept: &[Direction]) {
        for direction in &mut self.directions {
            direction.take_if(|direction| !kept.contains(direction));
        }
    }

    /// Returns the first seat that is seen from a cell, in steps of `offset`.
    pub(super) fn first_seat(
        &self,
        hall: &Grid<Cell>,
        from: Point,
        offset: Point,
    ) -> Option<SeenSeat> {
        let is_diagonal = offset.x != 0 && offset.y != 0;
        let reach = if is_diagonal { self.diagonal_reach } else { self.straight_reach };
        let mut at = from;
        // The distance is capped, since a line of sight that wraps around might never meet a wall.
        for distance in 1..=reach.min(hall.width() + hall.height()) {
            at = self.step(hall, at, offset)?;
            let is_looked_at = !self.doubles_distance || distance.unsigned_abs().is_power_of_two();
            if is_looked_at && hall[at] != Cell::Floor {
                return Some(SeenSeat { at, distance });
            }
        }
        None
    }

    /// Returns the next cell in a direction, or `None` at a wall or at what is taken for one.
    fn step(&self, hall: &Grid<Cell>, from: Point, offset: Point) -> Option<Point> {
        if self.edges.has_false_wall(hall, from, offset) {
            return None;
        }
        let to = self.edges.wrap(hall, from + offset);
        (hall.get(to).is_some() && !self.unseen.cover(hall, to)).then_some(to)
    }

    /// Whether this rule never updates a seat.
    pub(super) fn never_changes(&self, hall: &Grid<Cell>, seat: Point) -> bool {
        let is_after_floor = || hall.ray(seat, Direction::West).any(|at| hall[at] == Cell::Floor);
        self.frozen.cover(hall, seat) || (self.row_ends_at_floor && is_after_floor())
    }
}
