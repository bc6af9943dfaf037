//! A parser's remarks on an input that it accepts.

use std::fmt;

/// Something that was skipped or assumed while reading, which the user should be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Lines were skipped, as titles, comments or a Markdown code fence.
    Skipped {
        /// The first line skipped.
        first: usize,
        /// The last line skipped.
        last: usize,
    },
    /// A grid has blank lines between rows, which may divide two grids.
    BlankLine {
        /// The first of them.
        line: usize,
    },
    /// A grid has spaces between cells, which may be cells left blank.
    Spaces {
        /// The first row with them.
        line: usize,
    },
    /// The input is valid, but this sentence says why it may not be what the user meant.
    Doubt(&'static str),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Skipped { first, last } if first == last => {
                write!(f, "skipped line {first}, which is not data")
            }
            Self::Skipped { first, last } => {
                write!(f, "skipped line {first} to line {last}, which are not data")
            }
            Self::BlankLine { line } => {
                write!(f, "line {line} is blank; read the rows around it as one layout")
            }
            Self::Spaces { line } => {
                write!(f, "from line {line}, read spaces as separators and not as cells")
            }
            Self::Doubt(sign) => f.write_str(sign),
        }
    }
}
