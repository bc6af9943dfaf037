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
    let mut ends = Vec::with_capacity(text.len() / 24);
    let start = Walker { ends: &mut ends, at: Point::default(), in_place: 0, last: [0, 0, 1] };
    let Walker { at, in_place, .. } = scan(
        text,
        *b"ewns\n",
        start,
        #[inline(always)]
        |walker, masks| walker.take(masks),
    );
    ends.push(at);
    (in_place == text.len() && matches!(text.last(), Some(b'e' | b'w'))).then_some(ends)
}

/// Follows the walks through the text, 64 bytes at a time.
struct Walker<'a> {
    /// Where each walk ended.
    ends: &'a mut Vec<Point>,
    /// Where the unfinished walk has come to.
    at: Point,
    /// How many bytes were letters or line ends, in a place where they may stand.
    in_place: usize,
    /// Whether the last byte was `n`, `s` or a line end. The text starts as if after a line end.
    last: [u64; 3],
}

impl Walker<'_> {
    /// With `x` to the east and `y` to the south-east, every `s` adds one to `y` and every `n` takes
    /// one away. Every `e` adds one to `x` unless it follows `s`, and every `w` takes one away
    /// unless it follows `n`.
    #[inline(always)]
    fn take(&mut self, [e, w, n, s, mut line_ends]: [u64; 5]) {
        let last = std::mem::replace(&mut self.last, [n >> 63, s >> 63, line_ends >> 63]);
        let (after_n, after_s) = (n << 1 | last[0], s << 1 | last[1]);
        let blank_lines = line_ends & (line_ends << 1 | last[2]);
        let in_place = e | w | (n | s | line_ends) & !(after_n | after_s | blank_lines);
        self.in_place += in_place.count_ones() as usize;

        let (east, west) = (e & !after_s, w & !after_n);
        // Counting the steps forth among `bytes` and the steps back after them takes one count an
        // axis. It gives the way covered in `bytes` plus a constant, which differences cancel.
        let odometer = |bytes: u64| {
            let count = |forth: u64, back: u64| (forth & bytes | back & !bytes).count_ones() as i32;
            Point { x: count(east, west), y: count(s, n) }
        };
        let mut before = odometer(0);
        let mut walk_to = |at: Point, now: Point| {
            let before = std::mem::replace(&mut before, now);
            Point { x: at.x + now.x - before.x, y: at.y + now.y - before.y }
        };
        while line_ends != 0 {
            self.ends.push(walk_to(self.at, odometer(line_ends ^ (line_ends - 1))));
            self.at = Point::default();
            line_ends &= line_ends - 1;
        }
        self.at = walk_to(self.at, odometer(u64::MAX));
    }
}
