//! Picking layouts and counts out of whatever a program prints.

use itertools::Itertools;
use puzzle_core::{Frame, Part, Style};

use super::track::layout;
use crate::input::Subject;

/// What a round may be called, besides the day's own word. Plurals count too.
const ROUND_WORDS: &str = "day round step generation gen iteration iter turn tick pass i t";
/// What else a numbered count may say. With any other word, it may be a time or some other tally.
const FILLERS: &str =
    "after at on of end there are is has count total number seat tile alive population taken n";

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    /// The states of a layout's cells in reading order, perhaps some rows short.
    Layout(Vec<u8>),
    Numbered {
        label: u64,
        count: u64,
        /// Whether a word such as `day` says what the label is.
        worded: bool,
    },
    Bare(u64),
}

pub(super) struct Recogniser {
    style: &'static Style,
    part: Part,
    /// The width and height of a layout, if this day's can be compared.
    size: Option<(usize, usize)>,
    /// The input's first row.
    first_row: Vec<u8>,
    layout: Vec<u8>,
    rows_since_blank: usize,
    /// A row of one symbol above the layout, such as `##########`, that could not be its first.
    ruler: Option<Vec<u8>>,
    /// The length of the longest line of cells, for when none was a row.
    longest_line: usize,
}

impl Recogniser {
    /// `start` is the input, if layouts can be compared.
    pub(super) fn new(subject: &Subject, start: Option<&dyn Frame>) -> Self {
        let size = start.and_then(Frame::size);
        let mut first_row = start.map(layout).unwrap_or_default();
        first_row.truncate(size.unwrap_or_default().0);
        Self {
            style: subject.style,
            part: subject.part,
            size,
            first_row,
            layout: Vec::new(),
            rows_since_blank: 0,
            ruler: None,
            longest_line: 0,
        }
    }

    pub(super) fn expected(&self) -> String {
        let counts = format!("one count a line, or lines such as `{} 3: 51`", self.style.round);
        let Some((width, height)) = self.size else { return counts };
        let symbols = self.style.states.iter().map(|state| state.symbol).format("`, `");
        let expected = format!("layouts of {height} rows of {width} cells (`{symbols}`), {counts}");
        match self.longest_line {
            yours if yours < 4 || yours == width => expected,
            yours => {
                format!("{expected}; your rows have {yours} cells, so is this the same input?")
            }
        }
    }

    pub(super) fn is_within_layout(&self) -> bool {
        self.rows_since_blank > 0
    }

    pub(super) fn read(&mut self, line: &str) -> Option<Item> {
        let Some((width, height)) = self.size else { return self.count(line) };
        // `print("Round 1:", layout)` puts the first row on the heading's line.
        let after_heading = || {
            let row = self.cells(line.rsplit_once([':', ' '])?.1)?;
            (self.layout.is_empty() && row.len() == width).then_some(row)
        };
        if let Some(cells) = self.cells(line).or_else(after_heading) {
            self.longest_line = self.longest_line.max(cells.len());
            if cells.len() == width && self.is_ruler(&cells) {
                self.ruler = Some(cells);
                return None;
            }
            if cells.len() == width || (cells.len() == width * height && self.layout.is_empty()) {
                self.layout.extend(cells);
                self.rows_since_blank += 1;
                let is_whole = self.layout.len() == width * height;
                return is_whole.then(|| self.take_layout());
            }
            // Rows printed with their own line end have a blank line after each.
            if cells.is_empty() && std::mem::take(&mut self.rows_since_blank) <= 1 {
                return None;
            }
        }
        self.finish().or_else(|| self.count(line))
    }

    fn is_ruler(&self, row: &[u8]) -> bool {
        let moves_background = |(&own, &input): (&u8, &u8)| (own == 0) != (input == 0);
        self.layout.is_empty()
            && self.ruler.is_none()
            && row.iter().all_equal()
            && row.iter().zip(&self.first_row).any(moves_background)
    }

    /// A layout that was cut short. A row on its own is more likely a ruler.
    pub(super) fn finish(&mut self) -> Option<Item> {
        let (width, height) = self.size?;
        let rows = self.layout.len() / width;
        if let Some(first_row) = self.ruler.take().filter(|_| rows + 1 == height) {
            self.layout.splice(..0, first_row);
        }
        Some(self.take_layout()).filter(|_| rows > 1)
    }

    fn take_layout(&mut self) -> Item {
        (self.rows_since_blank, self.ruler) = (0, None);
        Item::Layout(std::mem::take(&mut self.layout))
    }

    /// The states in a line of nothing but cells, even if it is printed as a list.
    fn cells(&self, line: &str) -> Option<Vec<u8>> {
        let state = |c: char| {
            self.style.states.iter().position(|state| state.symbol.eq_ignore_ascii_case(&c))
        };
        let symbols = line.chars().filter(|&c| !c.is_whitespace() && !",;'\"[]()|".contains(c));
        symbols.map(|c| state(c).map(|state| state as u8)).collect()
    }

    fn count(&self, line: &str) -> Option<Item> {
        let line = line.trim().to_lowercase();
        if let Some(count) = number(&line) {
            return Some(Item::Bare(count));
        }
        let tokens = tokens(&line);
        let tokens = match tokens.as_slice() {
            ["part", part, rest @ ..] if number(part) == Some(self.part as u64) => rest,
            all => all,
        };
        let is_one_of = |words: &str, token: &str| {
            words.split(' ').any(|word| token == word || token.strip_suffix('s') == Some(word))
        };
        let is_round =
            |token: &&str| is_one_of(ROUND_WORDS, token) || is_one_of(self.style.round, token);
        let is_filler =
            |token: &&str| is_one_of(FILLERS, token) || is_one_of(self.style.counted, token);
        let numbers =
            tokens.iter().enumerate().filter_map(|(at, token)| Some((at, number(token)?)));
        let ((at, label), (_, count)) = numbers.collect_tuple()?;
        let worded = tokens[at.saturating_sub(1)..=at + 1].iter().any(is_round);
        // Without a word, `3 51` and `3: 51` are counts, but `0.5`, `12:30` and `10, 10` may not be.
        let is_plain = tokens.len() == 2
            && line.starts_with(tokens[0])
            && line.contains([' ', '\t'])
            && !line.contains(", ");
        let is_known = tokens
            .iter()
            .all(|token| number(token).is_some() || is_round(token) || is_filler(token));
        (is_known && (worded || is_plain)).then_some(Item::Numbered { label, count, worded })
    }
}

/// Words and numbers. A number keeps the punctuation between its digits, as in `2,208` or `0.5`.
fn tokens(line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let end = if rest.starts_with(|c: char| c.is_ascii_digit()) {
            rest.find(|c: char| !c.is_ascii_digit() && c != ',' && c != '.')
        } else {
            rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit())
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        tokens.push(token.trim_end_matches([',', '.']));
        rest = after;
    }
    tokens
}

fn number(token: &str) -> Option<u64> {
    token
        .split(',')
        .skip(1)
        .all(|thousands| thousands.len() == 3)
        .then(|| token.replace(',', "").parse().ok())?
}
