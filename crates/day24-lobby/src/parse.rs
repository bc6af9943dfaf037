//! Parses the walks. Clean text is read 64 bytes at a time, and other text is tidied first.

use std::str::FromStr;

use grid_core::{Plane, Point, scan};
use puzzle_core::{Fault, Format, InputError, Note, Text};

use crate::Floor;

pub(crate) const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

/// The forms in which walks are accepted.
pub const FORMAT: Format = Format::list("step", &STEPS, "`e`, `se`, `sw`, `w`, `nw` or `ne`");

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

/// Returns where each walk ends, if the text is one or more walks and nothing else.
fn walk_ends(text: &str) -> Option<Vec<Point>> {
    let text = text.trim_end_matches('\n').as_bytes();
    let mut ends = Vec::with_capacity(text.len() / 24);
    let start = Walker { ends: &mut ends, at: Point::default(), valid: 0, last: [0, 0, 1] };
    let Walker { at, valid, .. } = scan(
        text,
        *b"ewns\n",
        start,
        #[inline(always)]
        |walker, masks| walker.read_block(masks),
    );
    ends.push(at);
    (valid == text.len() && matches!(text.last(), Some(b'e' | b'w'))).then_some(ends)
}

/// Follows the walks through the text, 64 bytes at a time.
struct Walker<'a> {
    /// Where each walk ended.
    ends: &'a mut Vec<Point>,
    /// The position of the walk that is still being read.
    at: Point,
    /// The number of bytes so far that were a letter or a line end in a legal position.
    valid: usize,
    /// Three flags, for whether the previous block ended in `n`, in `s` or in a line end. The text
    /// starts as if after a line end.
    last: [u64; 3],
}

impl Walker<'_> {
    /// Follows the steps in 64 bytes, given a mask for each letter and for the line ends.
    ///
    /// With `x` to the east and `y` to the south-east, every `s` adds one to `y` and every `n`
    /// takes one away. Every `e` adds one to `x` unless it follows `s`, and every `w` takes one
    /// away unless it follows `n`.
    #[inline(always)]
    fn read_block(&mut self, [e, w, n, s, mut line_ends]: [u64; 5]) {
        let last = std::mem::replace(&mut self.last, [n >> 63, s >> 63, line_ends >> 63]);
        let (after_n, after_s) = (n << 1 | last[0], s << 1 | last[1]);
        let blank_lines = line_ends & (line_ends << 1 | last[2]);
        // Only `e` or `w` may follow `n` or `s`, and no line may be blank.
        let valid = e | w | (n | s | line_ends) & !(after_n | after_s | blank_lines);
        self.valid += valid.count_ones() as usize;

        let (east, west) = (e & !after_s, w & !after_n);
        // `offset_over` gives how far the steps in the mask `bytes` move, plus a constant. It counts
        // the forward steps inside the mask and the backward steps outside it, so each axis needs only
        // one popcount. The constant cancels in `walk_to`, which subtracts the previous offset.
        let offset_over = |bytes: u64| {
            let count =
                |forward: u64, back: u64| (forward & bytes | back & !bytes).count_ones() as i32;
            Point { x: count(east, west), y: count(s, n) }
        };
        let mut before = offset_over(0);
        let mut walk_to = |at: Point, now: Point| {
            let before = std::mem::replace(&mut before, now);
            Point { x: at.x + now.x - before.x, y: at.y + now.y - before.y }
        };
        while line_ends != 0 {
            // The mask covers the bytes up to and including the next line end.
            self.ends.push(walk_to(self.at, offset_over(line_ends ^ (line_ends - 1))));
            self.at = Point::default();
            line_ends &= line_ends - 1;
        }
        self.at = walk_to(self.at, offset_over(u64::MAX));
    }
}
