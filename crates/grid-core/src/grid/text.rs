//! Reads a grid from text, and writes it back.

use std::fmt;
use std::str::FromStr;

use super::Grid;

/// A line is a row and a character is a cell. Empty lines at the end are ignored.
impl FromStr for Grid<char> {
    type Err = RaggedRow;

    fn from_str(text: &str) -> Result<Self, RaggedRow> {
        let (mut cells, mut width, mut height) = (Vec::new(), None, 0);
        for row in text.trim_end_matches(['\r', '\n']).lines() {
            let above = cells.len();
            cells.extend(row.chars());
            height += 1;
            let found = cells.len() - above;
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(RaggedRow { line: height, found, expected });
            }
        }
        let side = |cells| i32::try_from(cells).expect("a grid's sides fit in an i32");
        Ok(Self { width: side(width.unwrap_or(0)), height: side(height), cells })
    }
}

/// Each row is a line, with nothing between its cells.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cells.chunks(self.width.max(1) as usize).try_for_each(|row| {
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
    /// The number of characters in that line.
    pub found: usize,
    /// The number of characters in each line above it.
    pub expected: usize,
}

impl std::error::Error for RaggedRow {}

impl fmt::Display for RaggedRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, found, expected } = self;
        write!(f, "line {line} is {found} wide, the rows above are {expected}")
    }
}
