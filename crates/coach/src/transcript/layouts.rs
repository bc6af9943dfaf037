//! Putting rows together into layouts.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::{Itertools, iproduct};
use puzzle_core::{Frame, Style};

use super::series::{Item, Kind, Series};

/// What may stand between the cells of a row, as when it is printed as a list.
const PADDING: &str = " \t,;'\"[](){}|";

/// The states of a layout's cells in reading order, perhaps some rows short.
pub(crate) type Cells = Vec<u8>;

pub(crate) fn fingerprint(cells: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(cells)
}

/// Which rows of one symbol, such as `##########`, are rulers and not cells.
#[derive(Clone, Copy)]
enum Rulers {
    None,
    /// Those above a layout that would move its background.
    Misfits,
    AboveEach,
    BelowEach,
}

/// The layouts so far, under each guess at their size and their rulers.
pub(crate) struct Layouts {
    style: &'static Style,
    width: usize,
    input: Cells,
    guesses: Vec<Guess>,
    rows_since_blank: usize,
    /// The layouts by fingerprint.
    pub(crate) cells: HashMap<u64, Cells>,
    /// The width of rows that cannot be this input's, if there were some.
    pub(crate) other_width: Option<usize>,
}

struct Guess {
    /// The cells in a layout.
    size: usize,
    rulers: Rulers,
    rows: Cells,
    has_ruler: bool,
    series: Series,
}

impl Layouts {
    pub(crate) fn new(style: &'static Style, input: &dyn Frame) -> Option<Self> {
        let (width, _) = input.size().filter(|_| style.shape == puzzle_core::Shape::Square)?;
        let (input, cells) = (input.states()?, HashMap::new());
        let rulers = [Rulers::None, Rulers::Misfits, Rulers::AboveEach, Rulers::BelowEach];
        // A program that drops the last row may print nothing between its layouts to show it.
        let sizes = [input.len(), input.len() - width].into_iter().filter(|&size| size > 0);
        let guesses = iproduct!(sizes, rulers).map(|(size, rulers)| {
            let (kind, items) = (Kind::Layouts, Vec::new());
            let series =
                Series { kind, items, is_familiar: false, has_words: false, is_alone: true };
            Guess { size, rulers, rows: Cells::new(), has_ruler: false, series }
        });
        Some(Self {
            style,
            width,
            input,
            guesses: guesses.collect(),
            rows_since_blank: 0,
            cells,
            other_width: None,
        })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Series> {
        // The first layout of a right program is a short one with a row to spare.
        let is_open = |guess: &&Guess| {
            guess.size == self.input.len() || guess.rows.is_empty() || guess.series.items.len() > 1
        };
        self.guesses.iter().filter(is_open).map(|guess| &guess.series)
    }

    /// Reads the next line, and returns whether it was a row or a whole layout.
    pub(crate) fn read(&mut self, line: &str) -> bool {
        let cells = self.cells_in(line);
        if cells.len() == self.width || self.guesses.iter().any(|guess| guess.size == cells.len()) {
            cells.chunks(self.width).for_each(|row| self.add(row));
            return true;
        }
        if cells.len() > 3 && !cells.iter().all_equal() {
            self.other_width = Some(cells.len());
        }
        // Rows that are printed with their own line ends have a blank line after each.
        if std::mem::take(&mut self.rows_since_blank) > 1 || !line.trim().is_empty() {
            self.interrupt();
        }
        false
    }

    /// The cells that end a line, after any label such as `Round 1:`.
    fn cells_in(&self, line: &str) -> Cells {
        let state = |c: char| {
            self.style.states.iter().position(|state| state.symbol.eq_ignore_ascii_case(&c))
        };
        let label = line.trim_end_matches(|c| PADDING.contains(c) || state(c).is_some());
        let rest = &line[label.len()..];
        let row = if label.ends_with(char::is_alphabetic) {
            rest.trim_start_matches(|c| state(c).is_some())
        } else {
            rest
        };
        row.chars().filter_map(state).map(|state| state as u8).collect()
    }

    fn add(&mut self, row: &[u8]) {
        self.rows_since_blank += 1;
        let could_be_ruler = row.iter().all_equal();
        for guess in &mut self.guesses {
            let is_ruler = match guess.rulers {
                Rulers::None => false,
                Rulers::Misfits => !has_background(row, &self.input),
                Rulers::AboveEach => !guess.has_ruler,
                Rulers::BelowEach => !guess.has_ruler && !guess.series.items.is_empty(),
            };
            if is_ruler && could_be_ruler && guess.rows.is_empty() {
                guess.has_ruler = true;
            } else {
                guess.rows.extend(row);
            }
            if guess.rows.len() == guess.size {
                guess.finish(&self.input, &mut self.cells);
            }
        }
    }

    /// Ends a layout that was cut short. A row on its own is more likely a ruler.
    pub(crate) fn interrupt(&mut self) {
        self.guesses.retain(|guess| guess.size == self.input.len() || guess.rows.is_empty());
        for guess in &mut self.guesses {
            if guess.rows.len() > self.width {
                guess.finish(&self.input, &mut self.cells);
            }
            guess.rows.clear();
        }
    }
}

impl Guess {
    fn finish(&mut self, input: &[u8], known: &mut HashMap<u64, Cells>) {
        let (cells, series) = (std::mem::take(&mut self.rows), &mut self.series);
        let (is_first, is_whole) = (series.items.is_empty(), self.size == input.len());
        series.is_familiar |= is_first && is_whole && has_background(&cells, input);
        let value = fingerprint(&cells);
        series.items.push(Item { label: None, value });
        // Short layouts are wrong from the first, so no later one is ever shown.
        known.extend((is_first || is_whole).then_some((value, cells)));
        self.has_ruler = false;
    }
}

/// Whether the background is where the input has it.
fn has_background(cells: &[u8], input: &[u8]) -> bool {
    cells.iter().zip(input).all(|(&own, &input)| (own == 0) == (input == 0))
}
