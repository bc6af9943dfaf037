//! Why an input is refused, and where. An [`InputError`] is a [`Fault`] at a [`Position`]:
//!
//! ```text
//! seats.txt: line 2, column 3: this row has 2 cells, the rows above have 3
//!   | L.
//!   |   ^
//! ```

use std::path::{Path, PathBuf};
use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use crate::input::characters::describe;
use crate::printable;

/// The most input that is read.
pub const MAX_INPUT_BYTES: usize = 128 << 20;

/// The most terminal columns that an excerpt shows on each side of the caret, to fit a line of 80.
const COLUMNS_EACH_SIDE: usize = 35;

/// Any reason to refuse some work, such as a run past one of a day's limits.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A refused input. Its `Display` form is a whole message, with the line and a caret.
#[derive(Debug)]
#[non_exhaustive]
pub struct InputError {
    /// What is wrong.
    pub fault: Fault,
    /// Where, unless the fault is with the whole input.
    pub position: Option<Box<Position>>,
    /// The file, if the input came from one.
    pub file: Option<PathBuf>,
    /// Whether this is the first line that was read as data, which the user may have meant as a title.
    pub(crate) could_be_title: bool,
}

impl InputError {
    /// Names the file that the input came from.
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self { file: Some(file.as_ref().into()), ..self }
    }

    /// Converts an error from a day's own parser. An `InputError` is kept as it is, and any other
    /// becomes a [`Fault::Invalid`] with the same message.
    pub(crate) fn from_parser(error: Error) -> Self {
        match error.downcast() {
            Ok(refusal) => *refusal,
            Err(other) => Fault::Invalid(other.to_string()).into(),
        }
    }
}

impl From<Fault> for InputError {
    fn from(fault: Fault) -> Self {
        Self { fault, position: None, file: None, could_be_title: false }
    }
}

impl std::error::Error for InputError {}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        let mut fault = printable(&self.fault.to_string());
        if self.could_be_title && matches!(self.fault, Fault::UnknownCharacter { .. }) {
            fault += "; this line holds data, so it is not skipped as a title";
        }
        match self.position.as_deref() {
            Some(Position { line, column, excerpt, caret }) => {
                let indent = " ".repeat(*caret);
                write!(f, "line {line}, column {column}: {fault}\n  | {excerpt}\n  | {indent}^")
            }
            None => f.write_str(&fault),
        }
    }
}

/// A place in the file as it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1. CRLF, CR and LF each end one.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    excerpt: String,
    /// The number of terminal columns in `excerpt` before the fault.
    caret: usize,
}

impl Position {
    /// The position of byte `offset` in `text`, which is the text of line number `line`.
    pub(crate) fn new(line: usize, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let bytes_before = bytes_that_fit(before.chars().rev());
        let bytes_after = bytes_that_fit(after.chars());
        let cut_mark = |trimmed: bool| if trimmed { "[…]" } else { "" };
        let shown_before = printable(&before[before.len() - bytes_before..]);
        let head = format!("{}{shown_before}", cut_mark(bytes_before < before.len()));
        Self {
            line,
            column: before.chars().count() + 1,
            caret: head.width(),
            excerpt: format!(
                "{head}{}{}",
                printable(&after[..bytes_after]),
                cut_mark(bytes_after < after.len())
            ),
        }
    }

    /// The line, trimmed around the column if it is long, and safe to print.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}

/// The length in bytes of the `characters` that fit on one side of the caret.
fn bytes_that_fit(characters: impl Iterator<Item = char>) -> usize {
    let mut columns = 0;
    let shown = characters.take_while(|c| {
        columns += printable(&c.to_string()).width().max(1);
        columns <= COLUMNS_EACH_SIDE
    });
    shown.map(char::len_utf8).sum()
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file is missing, or could not be read.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The path names a folder.
    #[error("this is a folder; expected a file")]
    Folder,
    /// There are more than [`MAX_INPUT_BYTES`].
    #[error("the input is over the limit of {} MiB", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// The input is past one of the day's limits. The text says which.
    #[error("{0}")]
    OverLimit(String),
    /// There is a zero byte.
    #[error(
        "a zero byte, which UTF-8 text never has; if this is UTF-32 or unmarked UTF-16, save it as UTF-8"
    )]
    Binary,
    /// The bytes are not valid in this encoding.
    #[error("not valid {0}: this is a binary file or another encoding; save it as UTF-8")]
    Encoding(&'static str),
    /// There is nothing, or only blank lines.
    #[error("the file is empty")]
    Empty,
    /// The site's request to log in.
    #[error(
        "the site's log-in message was saved in place of the input; log in and download it again"
    )]
    LoginPage,
    /// A web page or an error reply.
    #[error("a web page or error reply was saved in place of the input; download it again")]
    WebPage,
    /// A word processor's file.
    #[error(
        "the file was saved as rich text (RTF), not plain text; in TextEdit, choose Format > Make Plain Text"
    )]
    RichText,
    /// The input of the day with this number.
    #[error("this looks like the input of day {0}")]
    OtherDay(u8),
    /// A character that the format has no use for.
    #[error("found {}; expected {expected}", describe(*found))]
    UnknownCharacter {
        /// The character.
        found: char,
        /// What is allowed.
        expected: &'static str,
    },
    /// A letter that only starts a token, without the rest.
    #[error("{found}; expected {expected}")]
    IncompleteToken {
        /// What was found, and what the letter needs after it.
        found: String,
        /// What is allowed.
        expected: &'static str,
    },
    /// A line has separators between some of its tokens only, or an empty field.
    #[error("{0}")]
    Separators(String),
    /// A row differs in length from those above.
    #[error("this row has {found} cell{}, the rows above have {expected}", if *found == 1 { "" } else { "s" })]
    RowLength {
        /// The cells in this row.
        found: usize,
        /// The cells in each row above.
        expected: usize,
    },
    /// A row is indented differently from those above. The text says how to write a blank cell.
    #[error("this row is indented differently from the rows above; {0}")]
    Indentation(&'static str),
    /// Something else should be at this place. The text says what.
    #[error("expected {0}")]
    Expected(String),
    /// A day's own parser refused the input, in these words.
    #[error("{0}")]
    Invalid(String),
}
