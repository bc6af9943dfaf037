//! Takes a program's output line by line, and gives a verdict at any time.
//!
//! After `Round 1: 71`, the verdict so far is that the output is cut off. If it ends there, the final
//! verdict is that it stops early. Each verdict is worked out anew from all the lines.

use puzzle_core::{Error, Part};

use super::judge::{PartChoice, judge};
use super::solver_run::TrueRuns;
use super::verdict::Verdict;
use crate::solutions::Subject;
use crate::transcript::Transcript;
use crate::transcript::pattern::LinePattern;

/// The output so far, and the true runs to compare it with.
pub(super) struct Reader<'a> {
    transcript: Transcript,
    truth: TrueRuns<'a>,
    choice: PartChoice,
    /// The input's width and height, or zeros if it is no grid.
    pub(super) input_size: (usize, usize),
}

impl<'a> Reader<'a> {
    /// Without a `part`, the day's usual one is compared unless the other agrees for longer.
    pub(super) fn new(
        subject: &Subject<'a>,
        part: Option<Part>,
        pattern: Option<&LinePattern>,
    ) -> Result<Self, Error> {
        let Subject { day, number, puzzle, options, .. } = *subject;
        let style = day.style.ok_or("this day has no rounds")?;
        let choice =
            PartChoice { part: part.unwrap_or(style.default_part), may_change: part.is_none() };
        let input = puzzle.frames(choice.part, &options)?.next().ok_or("the run has no rounds")?;
        Ok(Self {
            transcript: Transcript::new(style, day.cell_name, number, &*input, pattern.cloned()),
            truth: TrueRuns::new(puzzle, options),
            choice,
            input_size: input.size().unwrap_or_default(),
        })
    }

    pub(super) fn read(&mut self, line: &str) {
        self.transcript.read(line);
    }

    /// The verdict on output that was cut off or is still arriving.
    pub(super) fn verdict_so_far(&self) -> Verdict {
        let has_ended = false;
        judge(&self.transcript, &self.truth, self.choice, has_ended)
    }

    /// The verdict on output that has ended.
    pub(super) fn final_verdict(mut self) -> Verdict {
        self.transcript.finish();
        let has_ended = true;
        judge(&self.transcript, &self.truth, self.choice, has_ended)
    }
}
