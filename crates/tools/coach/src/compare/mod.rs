//! Finds the first round in which a program's output departs from the rules.
//!
//! `verdict` has the types of the result. `choose` picks the lines that are the rounds, `align`
//! numbers them, and `matcher` compares them with a `solver_run`. `judge` then gives the verdict from
//! what follows the rounds that agree, and asks `answers` for any final answer. `reader` takes the
//! output line by line, and `stream` feeds it output that may never end.
//!
//! No known mistake has a say in the verdict. Only afterwards does `mistakes` look for one that
//! gives the same rounds, and `difference` work out what is wrong in the first wrong round.

mod align;
mod answers;
mod choose;
mod difference;
mod judge;
pub(crate) mod matcher;
mod mistakes;
mod reader;
mod solver_run;
mod stream;
mod verdict;

use launcher::output::lines;
use puzzle_core::{Error, Part};

use crate::solutions::Subject;
pub use crate::transcript::{pattern::LinePattern, series::Notation};
pub use difference::{Difference, Doubt, Mismatch, Step, WrongCell};
pub use mistakes::matching_mistakes;
use reader::Reader;
pub use stream::{MAX_IDLE_BYTES, MIN_LINE_BYTES, compare_stream};
pub use verdict::{Agreement, QuotedLine, Rounds, Unreadable, Verdict};

/// Judges a program's whole `output` as the rounds of `part`, or if that is `None`, of the part that
/// fits. If the output `was_cut_off`, as by a time-out, an unfinished last line or grid is left out.
pub fn compare(
    subject: &Subject,
    part: Option<Part>,
    output: &[u8],
    was_cut_off: bool,
) -> Result<Verdict, Error> {
    let line_pattern = None;
    let mut reader = Reader::new(subject, part, line_pattern)?;
    let last_line_end = output.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let output = if was_cut_off { &output[..last_line_end] } else { output };
    for line in lines::decode(output, &[]).lines() {
        reader.read(line);
    }
    Ok(if was_cut_off { reader.verdict_so_far() } else { reader.final_verdict() })
}
