//! From walks to a floor.

use std::str::FromStr;

use grid_core::{Plane, Point, scan};
use puzzle_core::{Fault, Format, InputError, Note, Text};

use crate::Floor;

pub(crate) const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

pub(crate) const FORMAT: Format =
    Format::list("step", &STEPS, "`e`, `se`, `sw`, `w`, `nw` or `ne`");

impl Floor {
    /// Reads walks however they were saved, and adds a note for anything skipped.
    pub fn parse(text: &Text, notes: &mut Vec<Note>) -> Result<Self, InputError> {
        let ends = match walk_ends(text.as_str()) {
            Some(ends) => ends,
            None => walk_ends(&FORMAT.tidy(text, notes)?).ok_or(Fault::Empty)?,
        };
        let floor = Self(Plane::from_flips(ends));
        if floor.count() == 0 {
            notes.push(Note::Doubt("every flip was undone; was the input pasted twice?"));
        }
        Ok(floor)
    }
}

impl FromStr for Floor {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(&Text::new(text)?, &mut Vec::new())
    }
}

/// Where each walk ends, if the text is one or more walks and nothing else.
fn walk_ends(text: &str) -> Option<Vec<Point>> {
    let text = text.trim_end_matches('\n').as_bytes();
    let start = Walker {
        ends: Vec::with_capacity(text.len() / 24),
        last: [0, 0, 1 << 63],
        ..Walker::default()
    };
    let Walker { mut ends, at, known, misplaced, .. } = scan(
        text,
        *b"ewns\n",
        start,
        #[inline(always)]
        |walker, masks| walker.take(masks),
    );
    ends.push(at);
    let point = |end: i64| Point { x: end as i32, y: ((end + (1 << 31)) >> 32) as i32 };
    (known == text.len() && misplaced == 0 && matches!(text.last(), Some(b'e' | b'w')))
        .then(|| ends.into_iter().map(point).collect())
}

/// Follows the walks through the text, 64 bytes at a time.
#[derive(Default)]
struct Walker {
    /// Where each walk ended, as `x + (y << 32)`.
    ends: Vec<i64>,
    /// Where the unfinished walk has come to.
    at: i64,
    /// How many bytes were letters of steps or line ends.
    known: usize,
    /// Not zero once a step is cut short or a line is blank.
    misplaced: u64,
    /// The previous block's `n`, `s` and line ends. The text starts as if after a line end.
    last: [u64; 3],
}

impl Walker {
    /// With `x` to the east and `y` to the south-east, every `s` adds one to `y` and every `n` takes
    /// one away. Every `e` adds one to `x` unless it follows `s`, and every `w` takes one away
    /// unless it follows `n`.
    #[inline(always)]
    fn take(&mut self, [e, w, n, s, mut line_ends]: [u64; 5]) {
        let last = std::mem::replace(&mut self.last, [n, s, line_ends]);
        let (after_n, after_s) = (n << 1 | last[0] >> 63, s << 1 | last[1] >> 63);
        let blank_lines = line_ends & (line_ends << 1 | last[2] >> 63);
        self.misplaced |= (after_n | after_s) & !(e | w) | blank_lines;
        self.known += (e | w | n | s | line_ends).count_ones() as usize;

        let (east, west) = (e & !after_s, w & !after_n);
        // A walk's end is the sum of the block's steps up to its line end, less those before it.
        let sum = |bytes: u64| {
            let count = |mask: u64| i64::from((mask & bytes).count_ones());
            count(east) - count(west) + ((count(s) - count(n)) << 32)
        };
        while line_ends != 0 {
            let steps = sum(line_ends ^ (line_ends - 1));
            self.ends.push(self.at + steps);
            self.at = -steps;
            line_ends &= line_ends - 1;
        }
        self.at += sum(u64::MAX);
    }
}
