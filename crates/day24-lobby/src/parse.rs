//! From walks to a floor.

use std::str::FromStr;

use grid_core::{Plane, Point, scan};
use puzzle_core::{Fault, Format, InputError, Note, Text};

use crate::Floor;

pub(crate) const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

const FORMAT: Format =
    Format::list("step", &STEPS, "`e`, `se`, `sw`, `w`, `nw` or `ne`").mistaken_for(11, "L.#");

impl Floor {
    /// Reads walks however they were saved, and adds a note for anything skipped.
    pub fn parse(text: &Text, notes: &mut Vec<Note>) -> Result<Self, InputError> {
        let ends = match walk_ends(text.as_str()) {
            Some(ends) => ends,
            None => walk_ends(&FORMAT.tidy(text, notes)?).ok_or(Fault::Empty)?,
        };
        Ok(Self(Plane::from_flips(ends)))
    }
}

impl FromStr for Floor {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(&Text::new(text)?, &mut Vec::new())
    }
}

/// Where each walk ends, if the text is one or more walks and nothing else.
///
/// With `x` to the east and `y` to the south-east, every `s` adds one to `y` and every `n` takes
/// one away. Every `e` adds one to `x` unless it follows `s`, and every `w` takes one away unless
/// it follows `n`.
fn walk_ends(text: &str) -> Option<Vec<Point>> {
    let text = text.trim_end_matches('\n').as_bytes();
    // At first each entry is the sum of all the steps up to that line's end.
    let mut ends = Vec::with_capacity(text.len() / 24);
    let mut sum = Point::default();
    let (mut known, mut misplaced) = (0, 0);
    // The previous block's masks. The text starts as if after a line end.
    let (mut last_n, mut last_s, mut last_newline) = (0, 0, 1 << 63);
    scan(
        text,
        *b"ewns\n",
        #[inline(always)]
        |[e, w, n, s, newline]| {
            let after = |mask: u64, last: u64| mask << 1 | last >> 63;
            let (after_n, after_s) = (after(n, last_n), after(s, last_s));
            known += (e | w | n | s | newline).count_ones() as usize;
            misplaced |= (after_n | after_s) & !(e | w) | after(newline, last_newline) & newline;
            (last_n, last_s, last_newline) = (n, s, newline);

            let (east, west) = (e & !after_s, w & !after_n);
            let sum_within = |bits: u64| {
                let count = |mask: u64| (mask & bits).count_ones() as i32;
                Point { x: sum.x + count(east) - count(west), y: sum.y + count(s) - count(n) }
            };
            let mut newlines = newline;
            while newlines != 0 {
                ends.push(sum_within(newlines ^ (newlines - 1)));
                newlines &= newlines - 1;
            }
            sum = sum_within(u64::MAX);
        },
    );
    if known != text.len() || misplaced != 0 || !matches!(text.last(), Some(b'e' | b'w')) {
        return None;
    }
    ends.push(sum);
    let mut start = Point::default();
    for end in &mut ends {
        (*end, start) = (Point { x: end.x - start.x, y: end.y - start.y }, *end);
    }
    Some(ends)
}
