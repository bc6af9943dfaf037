//! Reads a grid from text, and writes it back.
//!
//! `"ab\ncd"` is a grid of two rows of two cells, and `"ab\nc"` is a [`RaggedRow`] at line 2.

use std::fmt;
use std::str::FromStr;

use super::Grid;

/// A line is a row and a character is a cell. Empty lines at the end are ignored.
impl FromStr for Grid<char> {
    type Err = RaggedRow;

    fn from_str(text: &str) -> Result<Self, RaggedRow> {
        parse_rows(text, |cells, row| {
            // ASCII is faster, as its bytes are widened a vector at a time and need no decoding.
            if row.is_ascii() {
                cells.extend(row.bytes().map(char::from));
            } else {
                cells.extend(row.chars());
            }
        })
    }
}

/// A line is a row and a byte is a cell, so the digit 2 is `b'2'`. Empty lines at the end are
/// ignored. This takes a quarter of the memory of a `Grid<char>`, and is quicker to step and hash.
impl FromStr for Grid<u8> {
    type Err = RaggedRow;

    fn from_str(text: &str) -> Result<Self, RaggedRow> {
        parse_rows(text, |cells, row| cells.extend(row.as_bytes()))
    }
}

/// Makes a grid of the cells that `push_row` finds in each line.
fn parse_rows<T>(text: &str, push_row: impl Fn(&mut Vec<T>, &str)) -> Result<Grid<T>, RaggedRow> {
    let (mut cells, mut width, mut height) = (Vec::with_capacity(text.len()), None, 0);
    for row in text.trim_end_matches(['\r', '\n']).lines() {
        let above = cells.len();
        push_row(&mut cells, row);
        height += 1;
        let found = cells.len() - above;
        let expected = *width.get_or_insert(found);
        if found != expected {
            return Err(RaggedRow { line: height, found, expected });
        }
    }
    let side = |cells| i32::try_from(cells).expect("a grid's sides fit in an i32");
    Ok(Grid { width: side(width.unwrap_or(0)), height: side(height), cells })
}

/// Each row is a line, with nothing between its cells.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| cell.fmt(f))?;
            writeln!(f)
        })
    }
}

/// Why some text is not a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RaggedRow {
    /// The first line that differs in length, from 1.
    pub line: usize,
    /// The number of cells in that line.
    pub found: usize,
    /// The number of cells in each line above it.
    pub expected: usize,
}

impl std::error::Error for RaggedRow {}

impl fmt::Display for RaggedRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, found, expected } = self;
        write!(f, "line {line} is {found} wide, the rows above are {expected}")
    }
}
