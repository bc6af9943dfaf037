//! Where a frame's cells go on a page, which is a grid of columns and rows such as a terminal's.
//!
//! A square takes one column. A hexagon takes two, so that each row can lie half a cell to the east
//! of the one above:
//!
//! ```text
//! column   0 1 2 3 4
//! row 0    a   b   c
//! row 1      d   e
//! ```

use puzzle_core::{Cell, Frame, Shape};

/// A rectangle of a page, inclusive.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The first column.
    pub left: i64,
    /// The last column.
    pub right: i64,
    /// The first row.
    pub top: i64,
    /// The last row.
    pub bottom: i64,
}

/// The offsets on a page of the six hexagons around one.
pub const HEX_NEIGHBOURS: [(i64, i64); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

/// A cell's column and row on a page. A hexagon's `x` runs east, and its `y` south-east.
pub fn place(shape: Shape, cell: Cell) -> (i64, i64) {
    let (x, y) = (i64::from(cell.x), i64::from(cell.y));
    match shape {
        Shape::Square => (x, y),
        Shape::Hex => (2 * x + y, y),
    }
}

/// Whether a cell is centred at this column and row.
pub fn is_place(shape: Shape, column: i64, row: i64) -> bool {
    shape == Shape::Square || (column + row) % 2 == 0
}

impl Extent {
    /// The cell at column 0 and row 0 alone.
    pub(crate) const ORIGIN: Self = Self { left: 0, right: 0, top: 0, bottom: 0 };

    /// The whole grid if the frame has a fixed size, and otherwise the smallest extent around its
    /// cells. `None` if it has neither a size nor a cell.
    pub fn of(frame: &dyn Frame, shape: Shape) -> Option<Self> {
        match frame.size() {
            Some((width, height)) => {
                let corner = Cell { x: width as i32 - 1, y: height as i32 - 1, state: 0 };
                Some(Self::ORIGIN.union(Self::around([place(shape, corner)])?))
            }
            None => Self::around(frame.cells().map(|cell| place(shape, cell))),
        }
    }

    /// The smallest extent that holds these columns and rows, if there are any.
    pub fn around(places: impl IntoIterator<Item = (i64, i64)>) -> Option<Self> {
        places
            .into_iter()
            .map(|(x, y)| Self { left: x, right: x, top: y, bottom: y })
            .reduce(Self::union)
    }

    /// The smallest extent that holds both.
    pub fn union(self, other: Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, right, top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }

    /// This extent, with room for one more hexagon on every side.
    pub fn with_hex_border(self) -> Self {
        Self {
            left: self.left - 2,
            right: self.right + 2,
            top: self.top - 1,
            bottom: self.bottom + 1,
        }
    }

    /// The width.
    pub fn columns(self) -> i64 {
        self.right - self.left + 1
    }

    /// The height.
    pub fn rows(self) -> i64 {
        self.bottom - self.top + 1
    }
}
