//! The settings that describe a right or wrong rule, and the neighbours that a seat has under it.

use grid_core::{Direction, Grid, Point};
use puzzle_core::Part;

/// The set of all neighbour counts. In such a set, bit `n` stands for `n` occupied neighbours.
pub(super) const ANY_COUNT: u16 = 0b1_1111_1111;

/// The set of the counts from `lowest` up.
pub(super) const fn at_least(lowest: u8) -> u16 {
    ANY_COUNT << lowest & ANY_COUNT
}

/// A flag for each side of the hall: first row, first column, last row and last column.
pub(super) type Sides = [bool; 4];

/// A rule for one part, right or wrong. In the right rule every flag is off.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// The counts that fill an empty seat.
    pub(super) fills: u16,
    /// The counts that empty an occupied seat.
    pub(super) empties: u16,
    /// Where a seat looks in place of each of [`Direction::ALL`].
    pub(super) directions: [Option<Direction>; 8],
    /// How many cells a seat sees along its row and its column.
    pub(super) straight_reach: i32,
    /// How many cells a seat sees along a diagonal.
    pub(super) diagonal_reach: i32,
    /// Whether a seat looks only at the distances 1, 2, 4, 8 and so on.
    pub(super) doubles_distance: bool,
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
    pub(super) starts_from_part_1: bool,
    pub(super) starts_empty: bool,
    pub(super) counts_empty_seats: bool,
}

/// How a step is checked against the edges of the hall.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Edges {
    #[default]
    Correct,
    /// Rows are also checked against the width, and columns against the height.
    Swapped,
    /// A step down is also checked against the width.
    RowsByWidth,
    /// A step east is also checked against the height.
    ColumnsByHeight,
    /// A diagonal step east is also checked against the height.
    DiagonalColumnsByHeight,
    /// Row or column -1 is the last one.
    NegativeWraps,
    /// The hall is one long array, in which each row runs into the next.
    Flat,
    /// The hall is one long array, which is taken to have rows of ten cells.
    FlatWidthTen,
}

impl Variant {
    pub(super) fn right(part: Part) -> Self {
        let (limit, reach) = if part == Part::One { (4, 1) } else { (5, i32::MAX) };
        Self {
            fills: 1,
            empties: at_least(limit),
            directions: Direction::ALL.map(Some),
            straight_reach: reach,
            diagonal_reach: reach,
            ..Self::default()
        }
    }

    pub(super) fn set_reach(&mut self, cells: i32) {
        (self.straight_reach, self.diagonal_reach) = (cells, cells);
    }

    pub(super) fn look_only(&mut self, kept: &[Direction]) {
        self.directions = self.directions.map(|direction| direction.filter(|it| kept.contains(it)));
    }

    /// The first seat that `seat` sees in a direction, and how far away it is.
    pub(super) fn look(
        &self,
        hall: &Grid<char>,
        seat: Point,
        offset: Point,
    ) -> Option<(Point, i32)> {
        let reach =
            if offset.x * offset.y == 0 { self.straight_reach } else { self.diagonal_reach };
        let mut at = seat;
        // A line of sight that wraps around might never meet a wall.
        for distance in 1..=reach.min(hall.width() + hall.height()) {
            at = self.step(hall, at, offset)?;
            if hall[at] != '.' && (!self.doubles_distance || distance.count_ones() == 1) {
                return Some((at, distance));
            }
        }
        None
    }

    /// The next cell in a direction, or `None` at a wall.
    fn step(&self, hall: &Grid<char>, from: Point, offset: Point) -> Option<Point> {
        let (width, height) = (hall.width(), hall.height());
        let Point { x, y } = from + offset;
        let wrap = |index, length| if index < 0 { index + length } else { index };
        let to = match self.edges {
            Edges::Swapped if y >= width || x >= height => return None,
            Edges::RowsByWidth if offset.y > 0 && y >= width => return None,
            Edges::ColumnsByHeight if offset.x > 0 && x >= height => return None,
            Edges::DiagonalColumnsByHeight if offset.x > 0 && offset.y != 0 && x >= height => {
                return None;
            }
            Edges::FlatWidthTen
                if !(0..10).contains(&((from.y * width + from.x) % 10 + offset.x)) =>
            {
                return None;
            }
            Edges::Flat | Edges::FlatWidthTen => {
                Point::new(x.rem_euclid(width), y + x.div_euclid(width))
            }
            Edges::NegativeWraps => Point::new(wrap(x, width), wrap(y, height)),
            _ => Point { x, y },
        };
        (hall.get(to).is_some() && !is_on(self.unseen, hall, to)).then_some(to)
    }

    /// Whether this rule never updates a seat.
    pub(super) fn skips(&self, hall: &Grid<char>, seat: Point) -> bool {
        is_on(self.frozen, hall, seat)
            || self.row_ends_at_floor && hall.ray(seat, Direction::West).any(|at| hall[at] == '.')
    }
}

fn is_on([top, left, bottom, right]: Sides, hall: &Grid<char>, Point { x, y }: Point) -> bool {
    top && y == 0
        || left && x == 0
        || bottom && y == hall.height() - 1
        || right && x == hall.width() - 1
}
