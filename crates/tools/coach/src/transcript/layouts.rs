//! Finds the grids that a program prints, so that they can be compared with the true rounds. A *layout*
//! is one such grid, of the input's size.
//!
//! For an input of two rows, with `.` as its *background*, the cells that never change:
//!
//! ```text
//! Round 1       not a row, so it ends the *block* of rows before it
//! #.##          a row, since it has as many cells as the input is wide, so it is queued
//! ##.#          the queue is as long as the input is high, so it becomes a layout
//! ####          a *ruler* between layouts, which is queued too, but dropped from the next layout
//! ```
//!
//! Three kinds of output need care:
//!
//! 1. A ruler can look exactly like a row. So if the queued rows do not have the input's background,
//!    two more are awaited, and the layout starts where the background fits best.
//! 2. A layout may have rows missing. A block that is too short is still taken for a layout, so that
//!    it can be reported.
//! 3. A layout may be printed twice, after one round and before the next. It then counts once.

use std::collections::HashMap;

use itertools::Itertools;
use puzzle_core::{Frame, Shape, Style};

use super::sentence::abridged;
use super::series::{Notation, Record, Series, Wording, fingerprint};

/// What may stand between the cells of a row, as when it is printed as a list.
const PADDING: &str = " \t,;'\"[](){}|";
/// The state of a background cell.
const BACKGROUND: u8 = 0;
/// The most rulers between two layouts.
const MAX_RULERS: usize = 2;
/// The fewest cells in a line that is taken for a row of another width. Fewer may be ordinary text,
/// such as the `ll.` that ends `all.`.
const MIN_OTHER_WIDTH: usize = 4;
/// Once this many cells are kept, further layouts are known only by their fingerprints.
const MAX_KEPT_CELLS: usize = 256 << 20;

/// The layouts that a program has printed so far.
pub(crate) struct LayoutReader {
    style: &'static Style,
    width: usize,
    height: usize,
    /// The state of each of the input's cells.
    input: Vec<u8>,
    /// The rows of the current block that are in no layout yet.
    queue: Vec<Row>,
    /// How many rows have come since the last line that was not a row.
    rows_in_succession: usize,
    block_has_layout: bool,
    /// The cells of each layout, by its fingerprint.
    cells: HashMap<u64, Vec<u8>>,
    /// A record for each layout.
    pub(crate) series: Series,
    /// Whether some block may have been cut into layouts in the wrong places.
    pub(crate) has_doubtful_cuts: bool,
    /// The width of any printed rows that are wider or narrower than the input.
    pub(crate) other_width: Option<usize>,
}

struct Row {
    cells: Vec<u8>,
    line: String,
    line_number: usize,
}

impl LayoutReader {
    /// Returns `None` unless the input is a grid of squares, the only kind that is read as rows.
    pub(crate) fn new(style: &'static Style, input: &dyn Frame) -> Option<Self> {
        let (width, height) = input.size().filter(|_| style.shape == Shape::Square)?;
        Some(Self {
            style,
            width,
            height,
            input: input.states()?,
            queue: Vec::new(),
            rows_in_succession: 0,
            block_has_layout: false,
            cells: HashMap::new(),
            series: Series::new(Notation::Layouts),
            has_doubtful_cuts: false,
            other_width: None,
        })
    }

    /// Reads the next line, and returns whether it was a row or a whole layout.
    pub(crate) fn read(&mut self, line: &str, line_number: usize) -> bool {
        let cells = self.cells_in(line);
        let is_row = cells.len() == self.width;
        let is_whole_layout = cells.len() == self.input.len();
        if !is_row && !is_whole_layout {
            self.pass_over(line, &cells);
            return false;
        }
        for row in cells.chunks(self.width) {
            let line = abridged(line).trim().into();
            self.queue.push(Row { cells: row.to_vec(), line, line_number });
            self.rows_in_succession += 1;
            let fits_exactly = self.queue.len() == self.height && self.misplaced_cells(0) == 0;
            if fits_exactly || self.queue.len() == self.height + MAX_RULERS {
                self.take_layout();
            }
        }
        true
    }

    /// Makes layouts of what is left of the current block.
    pub(crate) fn end_block(&mut self) {
        while self.queue.len() >= self.height {
            self.take_layout();
        }
        // Several rows are a layout with some missing, but one row alone may be a ruler, and rows
        // of only background may be anything.
        let has_foreground =
            self.queue.iter().flat_map(|row| &row.cells).any(|&cell| cell != BACKGROUND);
        let is_short_layout = self.queue.len() > 1 && has_foreground;
        if !self.block_has_layout && is_short_layout {
            self.take_layout();
        }
        // Rows left over after a block's layouts suggest that those were cut in the wrong places.
        if self.block_has_layout && !self.has_only_rulers_left() {
            self.has_doubtful_cuts = true;
        }
        self.block_has_layout = false;
        self.queue.clear();
    }

    /// The cells of the layout with this fingerprint, if they were kept.
    pub(crate) fn cells_of(&self, fingerprint: u64) -> Option<&[u8]> {
        self.cells.get(&fingerprint).map(Vec::as_slice)
    }

    /// How many different layouts have been printed besides the input.
    pub(crate) fn new_layouts(&self) -> usize {
        let input = fingerprint(&self.input);
        let printed = self.series.records.iter().map(|record| record.value);
        printed.filter(|&layout| layout != input).unique().count()
    }

    /// The states of the cells that end a line, after any label such as `Round 1:`.
    fn cells_in(&self, line: &str) -> Vec<u8> {
        let state_of = |symbol: char| {
            self.style.states.iter().position(|state| state.symbol.eq_ignore_ascii_case(&symbol))
        };
        let is_cell = |symbol: char| state_of(symbol).is_some();
        let label = line.trim_end_matches(|symbol| PADDING.contains(symbol) || is_cell(symbol));
        let mut row = &line[label.len()..];
        // The last letters of a word, such as the `l` of `Final`, are not cells.
        if label.ends_with(char::is_alphabetic) {
            row = row.trim_start_matches(is_cell);
        }
        row.chars().filter_map(state_of).map(|state| state as u8).collect()
    }

    /// Handles a line that is not a row, although it may end in some `cells`. It usually ends the
    /// block.
    fn pass_over(&mut self, line: &str, cells: &[u8]) {
        if cells.len() >= MIN_OTHER_WIDTH && !cells.iter().all_equal() {
            self.other_width = Some(cells.len());
        }
        // A program that keeps each row's line end prints a blank line after every row. Such a blank
        // line does not end the block.
        let is_double_spacing = line.trim().is_empty() && self.rows_in_succession <= 1;
        self.rows_in_succession = 0;
        if !is_double_spacing {
            self.end_block();
        }
    }

    /// Makes a layout of the first rows in the queue, after any rulers.
    fn take_layout(&mut self) {
        self.queue.drain(..self.leading_rulers());
        let rows = self.queue.drain(..self.height.min(self.queue.len())).collect_vec();
        self.record(&rows);
        // With no background, nothing shows whether a row between two layouts is a ruler.
        if self.block_has_layout && !self.input.contains(&BACKGROUND) {
            self.has_doubtful_cuts = true;
        }
        self.block_has_layout = true;
    }

    /// How many rows of one symbol to skip, so that the background best matches the input's.
    fn leading_rulers(&self) -> usize {
        let spare_rows = self.queue.len().saturating_sub(self.height);
        let uniform_rows = self.queue.iter().take_while(|row| row.cells.iter().all_equal()).count();
        let choices = 0..=uniform_rows.min(spare_rows);
        choices.min_by_key(|&skipped| self.misplaced_cells(skipped)).unwrap_or(0)
    }

    /// Counts where the background differs from the input's, if this many rows are `skipped`.
    fn misplaced_cells(&self, skipped: usize) -> usize {
        let rows = self.queue[skipped..].iter().zip(self.input.chunks(self.width));
        rows.map(|(row, input_row)| misplaced_in_row(&row.cells, input_row)).sum()
    }

    /// Whether the queued rows are all of one symbol, and cannot be the last row of a layout.
    fn has_only_rulers_left(&self) -> bool {
        let last_input_row = &self.input[self.input.len() - self.width..];
        self.queue.iter().flat_map(|row| &row.cells).all_equal()
            && self.queue.iter().all(|row| misplaced_in_row(&row.cells, last_input_row) > 0)
    }

    /// Adds the layout that these rows make to the series.
    fn record(&mut self, rows: &[Row]) {
        let cells = rows.iter().map(|row| row.cells.as_slice()).collect_vec().concat();
        let value = fingerprint(&cells);
        if self.cells.len() * self.input.len() < MAX_KEPT_CELLS {
            self.cells.insert(value, cells);
        }
        // Drop the repeats of the previous layout if this one differs from it. A layout that really
        // stays the same for a round never changes again, so the repeats were one round printed
        // twice.
        let records = &mut self.series.records;
        while let [.., before, last] = &records[..]
            && last.value == before.value
            && last.value != value
        {
            records.pop();
        }
        records.push(Record {
            label: None,
            value,
            wording: Wording::Named,
            line: rows[0].line.clone(),
            line_number: rows[0].line_number,
        });
    }
}

/// Counts the cells that are background in one of two rows and not in the other.
fn misplaced_in_row(row: &[u8], input_row: &[u8]) -> usize {
    let pairs = row.iter().zip(input_row);
    pairs.filter(|&(&own, &input)| (own == BACKGROUND) != (input == BACKGROUND)).count()
}
