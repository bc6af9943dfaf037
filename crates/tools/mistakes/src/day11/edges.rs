//! The ways in which a program can go wrong at the edges of the hall.

use day11_seats::Cell;
use grid_core::{Grid, Point};

/// How a step from one cell to the next is checked against the edges of the hall.
///
/// The variants that mix up the width and the height add a false wall inside a hall that is not
/// square. The real edges still stop a step too.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Edges {
    #[default]
    Correct,
    /// A step is stopped if it reaches a row `y >= width` or a column `x >= height`.
    Swapped,
    /// A step south, straight or diagonal, is stopped if it reaches a row `y >= width`.
    RowsByWidth,
    /// A step east, straight or diagonal, is stopped if it reaches a column `x >= height`.
    ColumnsByHeight,
    /// A step north-east or south-east is stopped if it reaches a column `x >= height`.
    DiagonalColumnsByHeight,
    /// Row or column -1 is the last one.
    NegativeWraps,
    /// The hall is one long array, in which each row runs into the next.
    Flat,
    /// The hall is one long array, which is taken to have rows of ten cells.
    FlatWidthTen,
}

impl Edges {
    /// Whether a wrong bounds check stops a step of `offset`.
    pub(super) fn has_false_wall(self, hall: &Grid<Cell>, from: Point, offset: Point) -> bool {
        let Point { x, y } = from + offset;
        match self {
            Self::Swapped => y >= hall.width() || x >= hall.height(),
            Self::RowsByWidth => offset.y > 0 && y >= hall.width(),
            Self::ColumnsByHeight => offset.x > 0 && x >= hall.height(),
            Self::DiagonalColumnsByHeight => offset.x > 0 && offset.y != 0 && x >= hall.height(),
            Self::FlatWidthTen => {
                let supposed_column = (from.y * hall.width() + from.x) % 10;
                !(0..10).contains(&(supposed_column + offset.x))
            }
            Self::Correct | Self::NegativeWraps | Self::Flat => false,
        }
    }

    /// Returns the cell that is read for a position, which may lie just outside the hall.
    pub(super) fn wrap(self, hall: &Grid<Cell>, Point { x, y }: Point) -> Point {
        let (width, height) = (hall.width(), hall.height());
        let from_the_end = |index, length| if index < 0 { index + length } else { index };
        match self {
            Self::Flat | Self::FlatWidthTen => {
                Point::new(x.rem_euclid(width), y + x.div_euclid(width))
            }
            Self::NegativeWraps => Point::new(from_the_end(x, width), from_the_end(y, height)),
            _ => Point::new(x, y),
        }
    }
}

/// An outermost row or column of the hall.
#[derive(Clone, Copy)]
pub(super) enum Side {
    FirstRow,
    FirstColumn,
    LastRow,
    LastColumn,
}

impl Side {
    pub(super) const ALL: [Self; 4] =
        [Self::FirstRow, Self::FirstColumn, Self::LastRow, Self::LastColumn];
}

/// A set of [`Side`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Sides([bool; 4]);

impl Sides {
    pub(super) fn add(&mut self, sides: &[Side]) {
        for &side in sides {
            self.0[side as usize] = true;
        }
    }

    pub(super) fn has(self, side: Side) -> bool {
        self.0[side as usize]
    }

    /// Whether a cell lies on any of these sides.
    pub(super) fn cover(self, hall: &Grid<Cell>, at: Point) -> bool {
        (self.has(Side::FirstRow) && at.y == 0)
            || (self.has(Side::FirstColumn) && at.x == 0)
            || (self.has(Side::LastRow) && at.y == hall.height() - 1)
            || (self.has(Side::LastColumn) && at.x == hall.width() - 1)
    }
}
