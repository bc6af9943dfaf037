//! Decodes bytes into lines, in the same way for every day.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use grid_core::RaggedRow;

use crate::{Error, Fault, InputError, MAX_INPUT_BYTES, Position};

/// An input with its encoding and line ends dealt with, and nothing else changed.
///
/// UTF-8 is read with or without a byte-order mark, and UTF-16 with one.
///
/// ```
/// let text = puzzle_core::Text::decode(b"\xEF\xBB\xBFa\r\n\r\nB ".to_vec())?;
/// assert_eq!(text.as_str(), "a\n\nB ");
/// # Ok::<(), puzzle_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    /// The indices of the lines that ended in CR CR LF, which is CRLF converted twice. A day's parser
    /// sees one line end there, but an editor shows two, and errors number lines as an editor does.
    doubled_ends: Vec<u32>,
}

impl Text {
    /// Reads a file. Errors name it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let file = if path.is_dir() {
            Err(Fault::Folder)
        } else {
            File::open(path).map_err(Fault::Unreadable)
        };
        file.map_err(InputError::from)
            .and_then(Self::from_reader)
            .map_err(|error| error.in_file(path))
    }

    /// Reads all that `reader` has, or refuses it once it passes [`MAX_INPUT_BYTES`].
    pub fn from_reader(reader: impl Read) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        reader
            .take(MAX_INPUT_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(Fault::Unreadable)?;
        Self::decode(bytes)
    }

    /// Takes text that is already in memory.
    pub fn new(text: &str) -> Result<Self, InputError> {
        Self::decode(text.into())
    }

    /// Decodes a file's bytes.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, InputError> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(Fault::TooLarge.into());
        }
        // The decoder follows a byte-order mark to UTF-16, and puts U+FFFD in place of malformed bytes.
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || has_zero_or_carriage_return(&text) {
            // A zero or a malformed byte is an error. With neither, the text only has CRs to convert.
            let is_stray = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
            let Some(stray) = text.find(is_stray) else {
                return Ok(Self::with_unix_line_ends(&text));
            };
            let fault = match text.as_bytes()[stray] {
                0 => Fault::Binary,
                // `UTF-16LE` and `UTF-16BE` are both UTF-16 to the user.
                _ => Fault::Encoding(encoding.name().trim_end_matches(['L', 'B', 'E'])),
            };
            return Err(Self::error_after(&text[..stray], fault));
        }
        let text = match text {
            // The decoder changed nothing, so the bytes are reused and a large input is not copied.
            Cow::Borrowed(all) if all.len() == bytes.len() => {
                String::from_utf8(bytes).expect("the decoder has checked the bytes")
            }
            decoded => decoded.into_owned(),
        };
        Ok(Self { text, doubled_ends: Vec::new() })
    }

    /// An error at the character that follows `readable`, which is all the text before it.
    fn error_after(readable: &str, fault: Fault) -> InputError {
        // A replacement character stands for the bad one, so that the caret has something to point at.
        let text = Self::with_unix_line_ends(&format!("{readable}{}", char::REPLACEMENT_CHARACTER));
        let last = text.lines().last().unwrap_or(Line { number: 1, text: "" });
        last.error(last.text.len().saturating_sub(1), fault)
    }

    /// Turns each CRLF, lone CR or CR CR LF into one `\n`.
    fn with_unix_line_ends(saved: &str) -> Self {
        let mut text = String::with_capacity(saved.len());
        let mut doubled_ends = Vec::new();
        let mut line_count = 0;
        for piece in saved.split_inclusive('\n') {
            let end = ["\r\r\n", "\r\n", "\n"].into_iter().find(|end| piece.ends_with(end));
            for line in piece[..piece.len() - end.map_or(0, str::len)].split('\r') {
                text.extend([line, "\n"]);
                line_count += 1;
            }
            match end {
                Some("\r\r\n") => doubled_ends.push(line_count - 1),
                Some(_) => {}
                // The last line was saved with no end, and so gets none.
                None => text.truncate(text.len() - 1),
            }
        }
        Self { text, doubled_ends }
    }

    /// All of the text. Lines end in `\n`, except that the last may have no end.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The whole text as a value, without the line ends that close it. A blank text is refused.
    ///
    /// A [`Grid`](grid_core::Grid) is read in this way, and a ragged row is reported with its line.
    ///
    /// ```
    /// use grid_core::Grid;
    /// use puzzle_core::Text;
    ///
    /// assert_eq!(Text::new("#..\r\n..#\r\n")?.parse::<Grid<char>>()?.height(), 2);
    ///
    /// let error = Text::new("#..\n.#")?.parse::<Grid<char>>().unwrap_err();
    /// assert!(error.to_string().starts_with("line 2, column 3: this row has 2 cells"));
    /// # Ok::<(), puzzle_core::InputError>(())
    /// ```
    pub fn parse<T: FromStr<Err: Into<Error>>>(&self) -> Result<T, InputError> {
        if self.text.trim().is_empty() {
            return Err(Fault::Empty.into());
        }
        self.text.trim_end_matches('\n').parse().map_err(|error: T::Err| self.refusal(error.into()))
    }

    /// Converts an error from [`Text::parse`]. A ragged row of a grid is given its line and column.
    fn refusal(&self, error: Error) -> InputError {
        if let Some(&RaggedRow { line, found, expected, .. }) = error.downcast_ref()
            && let Some(row) = self.lines().nth(line - 1)
        {
            let first_extra_cell = row.text.char_indices().nth(expected);
            let offset = first_extra_cell.map_or(row.text.len(), |(offset, _)| offset);
            return row.error(offset, Fault::RowLength { found, expected });
        }
        InputError::from_parser(error)
    }

    /// Every line, blank ones too.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.text.split_terminator('\n').enumerate().map(|(index, text)| {
            let doubled_above = self.doubled_ends.partition_point(|&line| (line as usize) < index);
            Line { number: index + doubled_above + 1, text }
        })
    }
}

/// Whether the text has a zero byte or a CR. A search would branch at every byte, but the compiler
/// turns this fold into vector instructions.
fn has_zero_or_carriage_return(text: &str) -> bool {
    // The XOR makes a CR zero, so the least value is zero if there is either.
    text.bytes().fold(u8::MAX, |least, byte| least.min(byte.min(byte ^ b'\r'))) == 0
}

/// One line of a [`Text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its number in the file as saved, from 1.
    pub number: usize,
    /// Its text, without the line end.
    pub text: &'a str,
}

impl Line<'_> {
    /// The whole line as a value, without the white space around it. An error names the line.
    ///
    /// ```
    /// let text = puzzle_core::Text::new("12 \nx")?;
    /// let numbers: Result<Vec<u64>, _> = text.lines().map(|line| line.parse()).collect();
    /// assert!(numbers.unwrap_err().to_string().starts_with("line 2, column 1: invalid digit"));
    /// # Ok::<(), puzzle_core::InputError>(())
    /// ```
    pub fn parse<T: FromStr<Err: Display>>(self) -> Result<T, InputError> {
        let start = self.text.len() - self.text.trim_start().len();
        let refuse = |error: T::Err| self.error(start, Fault::Invalid(error.to_string()));
        self.text.trim().parse().map_err(refuse)
    }

    /// An error at byte `offset` of this line.
    pub fn error(self, offset: usize, fault: Fault) -> InputError {
        InputError {
            position: Some(Box::new(Position::new(self.number, self.text, offset))),
            ..fault.into()
        }
    }
}
