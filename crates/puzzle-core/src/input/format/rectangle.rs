//! Checks that the rows of a grid have the same width and indentation, and that no row was skipped as
//! a title. It also notes spaces between cells, and blank lines between rows.
//!
//! `Format::tidy` adds each row as it reads it, and calls [`Rectangle::finish`] after the last.

use super::row::Row;
use super::syntax::{Syntax, content, filled_lines, indent, is_separator};
use super::title;
use crate::{Fault, InputError, Line, Note, Text};

/// The shape of the rows that have been read so far.
pub(super) struct Rectangle<'a> {
    /// Says how to write a blank cell. An error about indentation ends with this, because the user may
    /// have typed a space for the row's first cell.
    blank_hint: &'static str,
    first_row: Line<'a>,
    /// The number of cells in the first row, once that has been added.
    width: Option<usize>,
    /// Whether a row has had spaces between its cells.
    spaced: bool,
    last_line: usize,
}

impl<'a> Rectangle<'a> {
    pub(super) fn new(blank_hint: &'static str, first_row: Line<'a>) -> Self {
        Self { blank_hint, first_row, width: None, spaced: false, last_line: 0 }
    }

    /// Checks the next row against the first. `row` is what was read from `line`.
    pub(super) fn add(
        &mut self,
        line: Line,
        row: &Row,
        notes: &mut Vec<Note>,
    ) -> Result<(), InputError> {
        let (own_indent, first_indent) = (indent(line.text), indent(self.first_row.text));
        if own_indent != first_indent {
            let pairs = own_indent.bytes().zip(first_indent.bytes());
            let shared = pairs.take_while(|(a, b)| a == b).count();
            return Err(line.error(shared, Fault::Indentation(self.blank_hint)));
        }
        let (found, expected) = (row.tokens, *self.width.get_or_insert(row.tokens));
        if found != expected {
            // The error points at the first extra cell, or at the end of a row that is too short.
            let cells = content(line.text);
            let extra = cells.match_indices(|c| !is_separator(c)).nth(expected);
            let offset = own_indent.len() + extra.map_or(cells.len(), |(offset, _)| offset);
            return Err(line.error(offset, Fault::RowLength { found, expected }));
        }
        if row.spaced && !self.spaced {
            self.spaced = true;
            notes.push(Note::Spaces { line: line.number });
        }
        self.last_line = line.number;
        Ok(())
    }

    /// Refuses a title that has the shape of a row, with an error at its first unknown character. It is
    /// most likely the first row with a typo, and dropping it would give a wrong answer. Then notes the
    /// first blank line between the rows.
    pub(super) fn finish(
        self,
        syntax: &Syntax,
        text: &Text,
        notes: &mut Vec<Note>,
    ) -> Result<(), InputError> {
        let titles = filled_lines(text).take_while(|line| line.number < self.first_row.number);
        let mut titles_like_rows =
            titles.filter(|line| title::could_be_row(syntax, line.text, self.first_row.text));
        if let Some(error) = titles_like_rows.find_map(|line| syntax.unknown_character(line)) {
            return Err(error);
        }
        let inside = text.lines().skip_while(|line| line.number < self.first_row.number);
        let mut inside = inside.take_while(|line| line.number < self.last_line);
        let blank = inside.find(|line| content(line.text).is_empty());
        notes.extend(blank.map(|line| Note::BlankLine { line: line.number }));
        Ok(())
    }
}
