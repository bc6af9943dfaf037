//! A program's run on one case, before and after it is marked.
//!
//! Which number is a program's answer is decided from all of its runs together. So each run is first
//! an [`UnmarkedRun`], which holds what was read in its output, and is then marked once to become a
//! [`CaseRun`].
//!
//! ```text
//! UnmarkedRun   on the example, it printed `Part 1: 37` and `Part 2: 25`, and ended well
//! CaseRun       its answers are 37 and 25, its mark is `Wrong`, and it has failed part 2
//! ```

use std::cell::OnceCell;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::time::Duration;

use launcher::{Exit, Run, plain_text};
use puzzle_core::{Day, Options, Part, Text};

use crate::case::TestCase;
use crate::compare::{Agreement, Rounds, Verdict, compare};
use crate::solutions::Subject;
use crate::transcript::answers::{Answers, Printed};
use crate::transcript::places::Places;

/// The result of one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Every answer is right.
    Right,
    /// An answer is wrong.
    Wrong,
    /// The program ended with a status other than 0.
    Crashed,
    /// An answer is missing.
    NoAnswer,
    /// The program had to be stopped.
    OutOfTime,
    /// The program was not run, since that would have taken long and shown nothing new.
    Skipped,
}

/// How a run that had to be stopped ran out of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeOut {
    /// The time that it was given.
    pub(crate) limit: Duration,
    /// Whether the run took so much longer than the case should that the program is taken to hang.
    pub(crate) is_hang: bool,
}

/// A run, and what was read in its output.
pub(crate) struct UnmarkedRun {
    pub(crate) case: TestCase,
    pub(crate) run: Arc<Run>,
    pub(crate) time_out: Option<TimeOut>,
    /// The case's input as text, with LF line ends and one final newline.
    pub(crate) text: String,
    /// The answers that the output states.
    pub(crate) answers: Answers,
    places: OnceCell<Places>,
    day: Day,
    day_number: u8,
}

/// A run, and the answers that it is marked on.
pub(crate) struct CaseRun {
    pub(crate) case: TestCase,
    pub(crate) run: Arc<Run>,
    pub(crate) time_out: Option<TimeOut>,
    /// The case's input as text, with LF line ends and one final newline.
    pub(crate) text: String,
    pub(crate) mark: Mark,
    /// The first part whose answer is wrong or missing.
    pub(crate) failed_part: Option<Part>,
    answers: [Option<Printed>; 2],
    day: Day,
    day_number: u8,
    /// Each part's [`Self::rounds`], once they have been asked for.
    rounds: [OnceCell<Option<Arc<Rounds>>>; 2],
}

impl UnmarkedRun {
    pub(crate) fn new(
        day: &Day,
        day_number: u8,
        case: TestCase,
        run: Arc<Run>,
        time_out: Option<TimeOut>,
    ) -> Self {
        let answers = Answers::in_output(&run.output, day.style, case.takes_text());
        let text = plain_text(&case.input);
        Self { case, run, time_out, text, answers, places: OnceCell::new(), day: *day, day_number }
    }

    /// All the numbers in the output. They are indexed on demand, since a right program needs no
    /// index.
    pub(crate) fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::in_output(&self.run.output))
    }

    /// Marks the run on `parts`. `answers` has what was read as its answer to part 1 and to part 2.
    pub(crate) fn marked(self, parts: &[Part], mut answers: [Option<Printed>; 2]) -> CaseRun {
        let Self { case, run, time_out, text, day, day_number, .. } = self;
        let mut failed_part = None;
        for &part in parts {
            let answer = &mut answers[part.index()];
            if !case.is_right(part, answer.as_ref()) {
                failed_part = failed_part.or(Some(part));
                // A run that crashed or was stopped may have printed anything last, so a wrong number
                // counts as its answer only if it is labelled with the part.
                if !run.succeeded() {
                    answer.take_if(|answer| !answer.is_labelled);
                }
            }
        }
        let mark = match run.exit {
            Exit::OutOfTime => Mark::OutOfTime,
            Exit::Failure(_) => Mark::Crashed,
            _ if parts.iter().any(|part| answers[part.index()].is_none()) => Mark::NoAnswer,
            _ if failed_part.is_some() => Mark::Wrong,
            _ => Mark::Right,
        };
        let rounds = Default::default();
        CaseRun { case, run, time_out, text, mark, failed_part, answers, day, day_number, rounds }
    }
}

impl CaseRun {
    /// The answer that was read for a part.
    pub(crate) fn answer(&self, part: Part) -> Option<&Printed> {
        self.answers[part.index()].as_ref()
    }

    pub(crate) fn is_right_in(&self, part: Part) -> bool {
        self.case.is_right(part, self.answer(part))
    }

    pub(crate) fn is_hang(&self) -> bool {
        self.time_out.is_some_and(|time_out| time_out.is_hang)
    }

    /// How the printed rounds compare with the true rounds of `part`. It is `None` if the program has
    /// printed no rounds that can be read as that part's.
    pub(crate) fn rounds(&self, part: Part) -> Option<&Arc<Rounds>> {
        let (day, number, text, run) = (&self.day, self.day_number, &self.text, &*self.run);
        // The day's own code may panic on an input that its author never tried.
        let compared = || catch_unwind(|| compare_rounds(day, number, text, run, part)).ok()?;
        self.rounds[part.index()].get_or_init(|| compared().map(Arc::new)).as_ref()
    }

    pub(crate) fn has_wrong_round(&self, part: Part) -> bool {
        self.rounds(part).is_some_and(|rounds| matches!(rounds.agreement, Agreement::Differs(_)))
    }
}

/// Compares the rounds in a run's output with the true rounds of `part` on this input.
fn compare_rounds(day: &Day, number: u8, input: &str, run: &Run, part: Part) -> Option<Rounds> {
    let day_has_rounds = day.style.is_some();
    if !day_has_rounds {
        return None;
    }
    let text = &Text::new(input).ok()?;
    let puzzle = &*(day.parse)(text, &mut Vec::new()).ok()?;
    let options = Options::default();
    // A part that ends at round 0 has no rounds to print, so the program's numbers are not rounds.
    if puzzle.last_round(part, &options).ok()? == 0 {
        return None;
    }
    let subject = Subject { day, number, text, puzzle, options };
    let (output, is_whole) = run.first_output();
    match compare(&subject, Some(part), output.as_bytes(), !is_whole).ok()? {
        Verdict::Rounds(rounds) if !rounds.fits_other_part => Some(rounds),
        _ => None,
    }
}
