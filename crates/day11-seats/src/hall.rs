//! A layout of seats.

use std::fmt::{self, Write};

use grid_core::{BitGrid, Point};

/// A rectangle of floor and seats. It parses from, and displays as, the puzzle's own text.
///
/// ```
/// use day11_seats::{Cell, Hall};
///
/// let hall: Hall = "L.#\nLL.".parse()?;
/// assert_eq!((hall.width(), hall.height(), hall.occupied()), (3, 2, 1));
/// assert_eq!(hall.get(2, 0), Some(Cell::Occupied));
/// assert_eq!(hall.to_string(), "L.#\nLL.\n");
/// # Ok::<(), day11_seats::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hall {
    pub(crate) seats: BitGrid,
    pub(crate) occupied: BitGrid,
}

/// One place in a hall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `.`
    Floor,
    /// `L`
    Empty,
    /// `#`
    Occupied,
}

impl Cell {
    /// The character that stands for this cell in the puzzle's text.
    pub const fn symbol(self) -> char {
        ['.', 'L', '#'][self as usize]
    }
}

impl Hall {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.seats.area().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.seats.area().height()
    }

    /// The number of occupied seats.
    pub fn occupied(&self) -> u64 {
        self.occupied.count()
    }

    /// The cell at a column and row, counted from 0, or `None` outside the hall.
    pub fn get(&self, column: usize, row: usize) -> Option<Cell> {
        self.cell(Point { x: column.try_into().ok()?, y: row.try_into().ok()? })
    }

    pub(crate) fn cell(&self, at: Point) -> Option<Cell> {
        self.seats.area().contains(at).then(|| match (self.seats.get(at), self.occupied.get(at)) {
            (false, _) => Cell::Floor,
            (true, false) => Cell::Empty,
            (true, true) => Cell::Occupied,
        })
    }

    pub(crate) fn with_occupied(&self, occupied: BitGrid) -> Self {
        Self { seats: self.seats.clone(), occupied }
    }
}

impl fmt::Display for Hall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..self.height() {
            let mut cells = (0..).map_while(|column| self.get(column, row));
            cells.try_for_each(|cell| f.write_char(cell.symbol()))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
