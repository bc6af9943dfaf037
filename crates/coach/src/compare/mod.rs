//! Where a program's printed rounds depart from the rules.
//!
//! Each series in the output is read in every way that a right program might have meant it
//! (`reading`), by following it along the true run (`walk`, `run`). `policy` says which reading to
//! believe, and `judge` makes a [`Verdict`] of that. This file decides when to stop listening.

mod finals;
mod flaw;
mod judge;
mod policy;
mod reading;
mod run;
mod verdict;
mod walk;

use std::io::Read;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use puzzle_core::{Error, Part};

pub use crate::transcript::series::Kind;
use crate::{Subject, solutions::mistakes_in, transcript::lines::batches};
use judge::{Judge, Standing};
pub use verdict::{Difference, End, Flaw, Rounds, Unreadable, Verdict};
pub use walk::Numbering;

/// The most lines that are read with no new round, beyond what a few layouts take.
pub const MAX_IDLE_LINES: usize = 1_000_000;
/// The same in bytes.
pub const MAX_IDLE_BYTES: usize = 32 << 20;

/// The output is judged after this long or this many lines. A verdict that is decided twice running
/// ends the reading.
const SPELL: Duration = Duration::from_secs(1);
const SPELL_LINES: usize = 10_000;

/// Judges `output` as the rounds of `part`. It need not end.
pub fn compare(
    subject: &Subject,
    part: Part,
    output: impl Read + Send + 'static,
) -> Result<Verdict, Error> {
    let input = subject.puzzle.frames(part, &subject.options)?.next();
    let (style, input) = subject.day.style.zip(input).ok_or("the run has no rounds")?;
    let mistaken = mistakes_in(subject.day, part)
        .map(|mistake| (mistake.parse)(subject.text).map(|puzzle| (mistake, puzzle)));
    // An input that is too large for the mistakes is compared all the same.
    let mistaken: Vec<_> = mistaken.try_collect().unwrap_or_default();
    let mut judge = Judge::new(subject, part, style, &*input, &mistaken);

    let (width, height) = input.size().unwrap_or_default();
    let (spell_lines, spell_bytes) =
        (SPELL_LINES + 4 * height, MAX_IDLE_BYTES + 16 * width * height);
    // A thread of its own lets the wait for output time out.
    let (sender, receiver) = sync_channel(4);
    thread::Builder::new().spawn(move || {
        batches(output, spell_bytes).try_for_each(|batch| sender.send(batch).ok())
    })?;

    let (mut before, mut idle_lines, mut idle_bytes) = (Standing::default(), 0, 0);
    loop {
        let (deadline, mut lines, mut bytes) = (Instant::now() + SPELL, 0, 0);
        while lines < spell_lines && bytes < spell_bytes {
            match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(batch) => {
                    for line in batch.map_err(|error| format!("cannot read the output: {error}"))? {
                        (lines, bytes) = (lines + 1, bytes + line.len());
                        judge.read(&line);
                    }
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return judge.verdict(true),
            }
        }
        let now = judge.standing();
        (idle_lines, idle_bytes) = if now.rounds > before.rounds {
            (0, 0)
        } else {
            (idle_lines + lines, idle_bytes + bytes)
        };
        if now.is_decided && before.is_decided {
            return judge.verdict(false);
        }
        if !now.is_decided
            && (idle_lines > MAX_IDLE_LINES + spell_lines || idle_bytes >= spell_bytes)
        {
            return Ok(Verdict::Unreadable(Unreadable::Idle));
        }
        before = now;
    }
}
