//! Parses the walks, such as `esenee`, into the tiles where they end.
//!
//! Clean text is read 64 bytes at a time: [`scan`] gives a mask of where each letter is, and the steps
//! in each direction are counted from those. Other text is first tidied by [`Format::tidy`], which
//! removes titles and separators or says what is wrong.

use std::str::FromStr;

use grid_core::{Plane, Point, scan};
use puzzle_core::{Fault, Format, InputError, Note, Text};

use crate::Floor;

pub(crate) const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

/// Less than the average length of a real line, so that the list of ends seldom has to grow.
const BYTES_PER_WALK: usize = 24;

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
    let mut ends = Vec::with_capacity(text.len() / BYTES_PER_WALK);
    let start =
        Walker { ends: &mut ends, at: Point::default(), valid_bytes: 0, carries: [0, 0, 1] };
    let Walker { at, valid_bytes, .. } = scan(
        text,
        *b"ewns\n",
        start,
        #[inline(always)]
        |walker, masks| walker.read_block(masks),
    );
    // The last walk has no line end, and so has not been added yet.
    ends.push(at);
    let ends_with_whole_step = matches!(text.last(), Some(b'e' | b'w'));
    (valid_bytes == text.len() && ends_with_whole_step).then_some(ends)
}

/// Follows the walks through the text, 64 bytes at a time.
struct Walker<'a> {
    /// Where each walk ended.
    ends: &'a mut Vec<Point>,
    /// The position of the walk that is still being read.
    at: Point,
    /// The number of bytes so far that were a letter or a line end in a legal position.
    valid_bytes: usize,
    /// Three flags, for whether the previous block ended in `n`, in `s` or in a line end. The text
    /// starts as if after a line end.
    carries: [u64; 3],
}

impl Walker<'_> {
    /// Follows the steps in 64 bytes, given a mask for each letter and for the line ends.
    ///
    /// With `x` to the east and `y` to the south-east, every `s` adds one to `y` and every `n`
    /// takes one away. Every `e` adds one to `x` unless it follows `s`, and every `w` takes one
    /// away unless it follows `n`.
    #[inline(always)]
    fn read_block(&mut self, [e, w, n, s, mut line_ends]: [u64; 5]) {
        let [n_carry, s_carry, line_end_carry] =
            std::mem::replace(&mut self.carries, [n >> 63, s >> 63, line_ends >> 63]);
        let (after_n, after_s) = (n << 1 | n_carry, s << 1 | s_carry);
        let blank_lines = line_ends & (line_ends << 1 | line_end_carry);
        // Only `e` or `w` may follow `n` or `s`, and no line may be blank.
        let valid = e | w | (n | s | line_ends) & !(after_n | after_s | blank_lines);
        self.valid_bytes += valid.count_ones() as usize;

        let (east, west) = (e & !after_s, w & !after_n);
        // The steps in the mask `bytes` move by (forward steps inside it) - (backward steps inside it).
        // This counts (forward steps inside) + (backward steps outside) instead, with one popcount.
        // That is too large by all of the block's backward steps, which cancel between two offsets.
        let offset_over = |bytes: u64| {
            let count =
                |forward: u64, back: u64| (forward & bytes | back & !bytes).count_ones() as i32;
            Point { x: count(east, west), y: count(s, n) }
        };
        let mut before = offset_over(0);
        // This moves `at` by the steps between the offset of the previous call and the offset `now`.
        let mut walk_to = |at: Point, now: Point| {
            let before = std::mem::replace(&mut before, now);
            Point { x: at.x + now.x - before.x, y: at.y + now.y - before.y }
        };
        while line_ends != 0 {
            let through_next_line_end = line_ends ^ (line_ends - 1);
            self.ends.push(walk_to(self.at, offset_over(through_next_line_end)));
            self.at = Point::default();
            line_ends &= line_ends - 1;
        }
        // The rest of the block belongs to a walk that may go on in the next.
        self.at = walk_to(self.at, offset_over(u64::MAX));
    }
}
