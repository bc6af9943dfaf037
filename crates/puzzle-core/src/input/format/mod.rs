//! The forgiving reader, for days whose lines are runs of short tokens.

mod diagnose;
mod row;
mod title;

use std::fmt;

use crate::{Fault, InputError, Line, Text};

/// A format of lines made of tokens, which [`Format::tidy`] reads however it was saved.
///
/// A day opts in by trying its own strict parser first, and tidying the text only if that fails.
/// So a clean file pays nothing, and the strict parser needs no error messages.
///
/// ```
/// use puzzle_core::{Format, Text};
///
/// let moves = Format::list("move", &["u", "d"], "`u` or `d`");
/// let mut notes = Vec::new();
/// assert_eq!(moves.tidy(&Text::new("My moves\n\nU, D, u\n")?, &mut notes)?, "udu\n");
/// assert_eq!(notes[0].to_string(), "skipped line 1, which is not data");
/// # Ok::<(), puzzle_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    noun: &'static str,
    tokens: &'static [&'static str],
    expected: &'static str,
    /// For a grid, what to write in place of a blank cell.
    blank_hint: Option<&'static str>,
    lookalike: Option<(u8, &'static str)>,
}

impl Format {
    /// Lines of any length. `noun` is what a token is called and `expected` lists them for errors.
    ///
    /// Tokens are ASCII, hold no separator, and none is the start of another.
    pub const fn list(
        noun: &'static str,
        tokens: &'static [&'static str],
        expected: &'static str,
    ) -> Self {
        Self { noun, tokens, expected, blank_hint: None, lookalike: None }
    }

    /// Rows of equal length, where a gap may be a cell that was left blank. Errors about gaps end
    /// with `blank_hint`.
    pub const fn grid(
        cells: &'static [&'static str],
        expected: &'static str,
        blank_hint: &'static str,
    ) -> Self {
        Self { blank_hint: Some(blank_hint), ..Self::list("cell", cells, expected) }
    }

    /// Names `day` as the likely owner of a refused input that consists of `letters`.
    pub const fn mistaken_for(self, day: u8, letters: &'static str) -> Self {
        Self { lookalike: Some((day, letters)), ..self }
    }

    /// The data alone: at least one line, each of bare tokens and ended by `\n`.
    pub fn tidy(&self, text: &Text, notes: &mut Vec<Note>) -> Result<String, InputError> {
        diagnose::refuse_markup(text)?;
        self.tidy_lines(text, notes).map_err(|error| diagnose::wrong_file(self, text, error))
    }

    fn tidy_lines(&self, text: &Text, notes: &mut Vec<Note>) -> Result<String, InputError> {
        let mut lines = filled_lines(text).peekable();
        let (mut fenced, mut titles) = (false, None);
        while let Some(line) = lines.next_if(|line| title::is_title(self, line.text)) {
            fenced |= title::after_fence(line.text).is_some();
            titles = Some((titles.map_or(line.number, |(first, _)| first), line.number));
        }
        let Some(&first) = lines.peek() else {
            let stray = filled_lines(text).find_map(|line| self.unknown_character(line));
            return Err(stray.unwrap_or(Fault::Empty.into()));
        };
        notes.extend(titles.map(|(first, last)| Note::Skipped { first, last }));

        let mut tidy = String::with_capacity(text.as_str().len() + 1);
        let mut grid = self.blank_hint.map(|hint| Grid::new(hint, first));
        while let Some(line) = lines.next() {
            if fenced && title::after_fence(line.text) == Some("") {
                notes.push(Note::Skipped { first: line.number, last: line.number });
                if let Some(extra) = lines.next() {
                    let fault = Fault::Expected("nothing after the closing fence".into());
                    return Err(extra.error(0, fault));
                }
                break;
            }
            let row = row::read(self, line, &mut tidy)?;
            if let Some(grid) = &mut grid {
                grid.check(line, &row, notes)?;
            }
        }
        if let Some(grid) = grid {
            let titles = filled_lines(text).take_while(|line| line.number < first.number);
            let mut rows = titles.filter(|line| title::could_be_row(line.text, first.text));
            if let Some(error) = rows.find_map(|line| self.unknown_character(line)) {
                return Err(error);
            }
            let inside = text.lines().skip_while(|line| line.number < first.number);
            let mut inside = inside.take_while(|line| line.number < grid.last_line);
            let blank = inside.find(|line| content(line.text).is_empty());
            notes.extend(blank.map(|line| Note::BlankLine { line: line.number }));
        }
        Ok(tidy)
    }

    /// Whether some token has this character, in either case.
    fn has_letter(&self, c: char) -> bool {
        c.is_ascii()
            && self
                .tokens
                .iter()
                .any(|token| token.bytes().any(|letter| letter.eq_ignore_ascii_case(&(c as u8))))
    }

    fn unknown_character(&self, line: Line) -> Option<InputError> {
        let mut characters = content(line.text).char_indices();
        let (offset, found) = characters.find(|&(_, c)| !is_separator(c) && !self.has_letter(c))?;
        let fault = Fault::UnknownCharacter { found, expected: self.expected };
        Some(line.error(indent(line.text).len() + offset, fault))
    }
}

/// What every row of a grid must share.
struct Grid<'a> {
    blank_hint: &'static str,
    indent: &'a str,
    width: Option<usize>,
    spaced: bool,
    last_line: usize,
}

impl<'a> Grid<'a> {
    fn new(blank_hint: &'static str, first: Line<'a>) -> Self {
        Self { blank_hint, indent: indent(first.text), width: None, spaced: false, last_line: 0 }
    }

    fn check(
        &mut self,
        line: Line,
        row: &row::Row,
        notes: &mut Vec<Note>,
    ) -> Result<(), InputError> {
        let own = indent(line.text);
        if own != self.indent {
            let shared = own.bytes().zip(self.indent.bytes()).take_while(|(a, b)| a == b).count();
            return Err(line.error(shared, Fault::Indentation(self.blank_hint)));
        }
        let (found, expected) = (row.tokens, *self.width.get_or_insert(row.tokens));
        if found != expected {
            let cells = content(line.text);
            let extra = cells.match_indices(|c| !is_separator(c)).nth(expected);
            let offset = own.len() + extra.map_or(cells.len(), |(offset, _)| offset);
            return Err(line.error(offset, Fault::RowLength { found, expected }));
        }
        if row.spaced && !self.spaced {
            self.spaced = true;
            notes.push(Note::Spaces { line: line.number });
        }
        self.last_line = line.number;
        Ok(())
    }
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';')
}

fn is_padding(c: char) -> bool {
    is_separator(c) || c.is_whitespace()
}

fn content(line: &str) -> &str {
    line.trim_matches(is_padding)
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(is_padding).len()]
}

fn filled_lines(text: &Text) -> impl Iterator<Item = Line<'_>> {
    text.lines().filter(|line| !content(line.text).is_empty())
}

/// Something that was skipped or assumed while reading, which the user should hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Titles, comments or a fence.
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
        }
    }
}
