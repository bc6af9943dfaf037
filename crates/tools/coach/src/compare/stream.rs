//! Judges output as it arrives from a program that may never end, such as one piped into `diff`.
//!
//! ```text
//! repeat:
//!     read for a while
//!     judge what has arrived
//! until the output ends, or two checks in a row find a verdict that is unlikely to change
//! ```
//!
//! Output that goes on and on with no verdict and no new round is *idle*, and is given up on.

use std::io::Read;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use launcher::output::lines::{Batch, batches};
use puzzle_core::{Error, Part};

use super::reader::Reader;
use super::verdict::{Agreement, Unreadable, Verdict};
use crate::solutions::Subject;
use crate::transcript::pattern::LinePattern;

/// The most that is read from a pipe without a new round. Room for a few layouts is added to it.
pub const MAX_IDLE_BYTES: usize = 32 << 20;
/// Towards [`MAX_IDLE_BYTES`], lines count as at least this many bytes each.
pub const MIN_LINE_BYTES: usize = 32;
/// A pipe is judged each time that this many lines, and a few layouts, have arrived.
const CHECK_LINES: usize = 10_000;
/// How many printed grids, or *layouts*, there is room for, and the bytes that a cell may take when
/// printed in a list.
const SPARE_LAYOUTS: usize = 4;
const BYTES_PER_CELL: usize = 4;
/// How many batches of lines may wait to be read.
const QUEUED_BATCHES: usize = 4;

/// Judges `output` as it arrives, at least once in every `check_interval`. If that is `None`, the
/// output is a file, and is read to its end.
pub fn compare_stream(
    subject: &Subject,
    part: Option<Part>,
    pattern: Option<&LinePattern>,
    mut output: Box<dyn Read + Send>,
    check_interval: Option<Duration>,
) -> Result<Verdict, Error> {
    let mut reader = Reader::new(subject, part, pattern)?;
    let (width, height) = reader.input_size;
    let check_lines = CHECK_LINES + SPARE_LAYOUTS * height;
    let max_idle_bytes = MAX_IDLE_BYTES + SPARE_LAYOUTS * BYTES_PER_CELL * width * height;

    // A read cannot time out, so another thread reads and this one waits on a channel.
    let (sender, receiver) = sync_channel(QUEUED_BATCHES);
    thread::spawn(move || {
        batches(&mut output, max_idle_bytes).try_for_each(|batch| sender.send(batch).ok())
    });

    let is_file = check_interval.is_none();
    let mut was_firm = false;
    let mut furthest_round = None;
    let mut idle_bytes = 0;
    loop {
        let start = Instant::now();
        let mut new_lines = 0;
        while is_file || (new_lines < check_lines && idle_bytes < max_idle_bytes) {
            let wait = check_interval.unwrap_or(Duration::MAX).saturating_sub(start.elapsed());
            let Batch { lines, bytes } = match receiver.recv_timeout(wait) {
                Ok(batch) => batch.map_err(|error| format!("cannot read the output: {error}"))?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Ok(reader.final_verdict()),
            };
            lines.iter().for_each(|line| reader.read(line));
            idle_bytes += bytes.max(lines.len() * MIN_LINE_BYTES);
            new_lines += lines.len();
        }

        let verdict = reader.verdict_so_far();
        // A new right round of the part in question shows that the program is not idle.
        if let Verdict::Rounds(rounds) = &verdict
            && !rounds.fits_other_part
            && rounds.agreed > furthest_round
        {
            furthest_round = rounds.agreed;
            idle_bytes = 0;
        }
        let is_idle = idle_bytes >= max_idle_bytes;
        let is_firm = is_firm(&verdict, is_idle, new_lines);
        if is_firm && was_firm {
            return Ok(verdict);
        }
        if is_idle && !is_firm {
            return Ok(Verdict::Unreadable(Unreadable::Idle));
        }
        was_firm = is_firm;
    }
}

/// Whether more output is unlikely to change a verdict. `new_lines` have come since the last check.
fn is_firm(verdict: &Verdict, is_idle: bool, new_lines: usize) -> bool {
    match verdict {
        // After the other part's rounds, this part's may be still to come.
        Verdict::Rounds(rounds) if rounds.fits_other_part => is_idle,
        Verdict::Rounds(rounds) => !matches!(rounds.agreement, Agreement::CutOff),
        Verdict::Unreadable(Unreadable::NoRounds) => false,
        // Other output is unreadable for good only if more lines have not helped.
        _ => new_lines > 0,
    }
}
