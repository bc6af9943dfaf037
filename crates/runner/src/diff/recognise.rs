//! Picking layouts and counts out of whatever a program prints.

use itertools::Itertools;
use puzzle_core::{Part, Shape, Style};

/// What a round may be called, besides the day's own word. Plurals count too.
const ROUND_WORDS: [&str; 12] = [
    "day",
    "round",
    "step",
    "generation",
    "gen",
    "iteration",
    "iter",
    "turn",
    "tick",
    "pass",
    "i",
    "t",
];
/// What else a numbered count may say. With any other word, it may be a time or some other tally.
const FILLERS: [&str; 18] = [
    "after",
    "at",
    "on",
    "of",
    "end",
    "there",
    "are",
    "is",
    "has",
    "count",
    "total",
    "number",
    "seat",
    "tile",
    "alive",
    "population",
    "taken",
    "n",
];

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    /// The states of a layout's cells in reading order, perhaps some rows short.
    Layout(Vec<u8>),
    Numbered {
        label: u64,
        count: u64,
    },
    Bare(u64),
}

pub(super) struct Recogniser {
    style: &'static Style,
    part: Part,
    /// The width and height of a layout, if this day's can be compared.
    size: Option<(usize, usize)>,
    layout: Vec<u8>,
    rows_since_blank: usize,
}

impl Recogniser {
    pub(super) fn new(style: &'static Style, size: Option<(usize, usize)>, part: Part) -> Self {
        let size = size.filter(|_| style.shape == Shape::Square);
        Self { style, part, size, layout: Vec::new(), rows_since_blank: 0 }
    }

    pub(super) fn expected(&self) -> String {
        let counts = format!("one count a line, or lines such as `{} 3: 51`", self.style.round);
        let Some((width, height)) = self.size else { return counts };
        let symbols = self.style.states.iter().map(|state| state.symbol).format("`, `");
        format!("layouts of {height} rows of {width} cells (`{symbols}`), {counts}")
    }

    pub(super) fn is_within_layout(&self) -> bool {
        self.rows_since_blank > 0
    }

    pub(super) fn read(&mut self, line: &str) -> Option<Item> {
        if let Some((width, height)) = self.size
            && let Some(cells) = self.cells(line)
        {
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

    /// A layout that was cut short. A row on its own is more likely a ruler, such as `##########`.
    pub(super) fn finish(&mut self) -> Option<Item> {
        let rows = self.layout.len() / self.size?.0;
        Some(self.take_layout()).filter(|_| rows > 1)
    }

    fn take_layout(&mut self) -> Item {
        self.rows_since_blank = 0;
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
        let is_one_of = |words: &[&str], token: &str| {
            words.contains(&token)
                || token.strip_suffix('s').is_some_and(|single| words.contains(&single))
        };
        let is_round =
            |token: &&str| is_one_of(&ROUND_WORDS, token) || is_one_of(&[self.style.round], token);
        let is_filler = |token: &&str| {
            is_one_of(&FILLERS, token) || self.style.counted.split(' ').contains(token)
        };
        let numbers =
            tokens.iter().enumerate().filter_map(|(at, token)| Some((at, number(token)?)));
        let ((at, label), (_, count)) = numbers.collect_tuple()?;
        let is_labelled = tokens[at.saturating_sub(1)..=at + 1].iter().any(is_round);
        // Without a word, `3 51` and `3: 51` are counts, but `0.5`, `12:30` and `10, 10` may not be.
        let is_plain = tokens.len() == 2
            && line.starts_with(tokens[0])
            && line.contains([' ', '\t'])
            && !line.contains(", ");
        let is_known = tokens
            .iter()
            .all(|token| number(token).is_some() || is_round(token) || is_filler(token));
        (is_known && (is_labelled || is_plain)).then_some(Item::Numbered { label, count })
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
