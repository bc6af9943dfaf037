//! How long a run may take, and whether one that was stopped is taken to be slow or to hang.
//!
//! A right program must never be failed for want of time, and a wrong one should not keep anybody
//! waiting. So limits are generous until the program has failed a case. A *light* case, with a few
//! cells and a few rounds, takes any program about as long as its other small cases do.
//!
//! A program that takes 50 ms on small cases gets 8 seconds for the next light case, or 2 seconds
//! once it has failed. If it runs out of time on a light case, it is taken to hang. If it does so on
//! a large case, it is taken to be slow.

use std::panic::catch_unwind;
use std::time::Duration;

use launcher::{Exit, Run, plain_text};
use puzzle_core::{Answer, Day, Options, Part, Text};

use crate::case::TestCase;
use crate::case_run::TimeOut;

/// The limit for most cases, and the most for a program that has failed.
pub(super) const USUAL_LIMIT: Duration = Duration::from_secs(20);
/// The limit for a case as large as a real input, on which a right program may take a minute.
const LONGEST_LIMIT: Duration = Duration::from_secs(90);
/// An input of this many bytes or more counts as being as large as a real one.
pub(super) const REAL_SIZE_BYTES: usize = 4000;
/// The shortest limit for a light case before any failure, which leaves room for a busy machine.
const LIGHT_LIMIT: Duration = Duration::from_secs(8);
/// The shortest limit for a light case after a failure.
const SHORTEST_LIMIT: Duration = Duration::from_secs(2);
/// The most [`work`] in a light case. That is about three times the work of day 11's example.
const LIGHT_WORK: u64 = 5000;
/// The cap on the [`work`] that is estimated from a case's rounds.
const MAX_WORK: u64 = u32::MAX as u64;
/// A run is overdue once it has taken this many times as long as the slowest finished small case.
const MARGIN: u32 = 20;

/// What a program's runs so far say about its speed.
pub(super) struct Limits {
    day: Day,
    /// The user's own limit, which holds for every case.
    fixed: Option<Duration>,
    finished: Vec<Timing>,
    /// Whether the program is sure not to pass.
    pub(super) has_failed: bool,
}

/// A run that exited successfully, on an input smaller than a real one.
struct Timing {
    work: u64,
    time: Duration,
    /// Whether all the right answers appear in its output.
    is_right: bool,
}

impl Limits {
    pub(super) fn new(day: &Day, fixed: Option<Duration>) -> Self {
        Self { day: *day, fixed, finished: Vec::new(), has_failed: false }
    }

    /// The time limit for a case. It is mostly the time at which the run would be overdue, kept within
    /// bounds that depend on the case and on whether the program has failed.
    pub(super) fn for_case(&self, case: &TestCase) -> Duration {
        if let Some(fixed) = self.fixed {
            return fixed;
        }
        if !self.has_failed && case.input.len() >= REAL_SIZE_BYTES {
            return LONGEST_LIMIT;
        }
        let slowest = self.finished.iter().map(|run| run.time).max();
        let overdue = MARGIN * slowest.unwrap_or_default();
        let is_light = work(&self.day, case) <= LIGHT_WORK;
        if self.has_failed {
            return if is_light { overdue.clamp(SHORTEST_LIMIT, USUAL_LIMIT) } else { USUAL_LIMIT };
        }
        let is_speed_known = slowest.is_some();
        let at_least = if is_light && is_speed_known { LIGHT_LIMIT } else { USUAL_LIMIT };
        overdue.clamp(at_least, LONGEST_LIMIT)
    }

    pub(super) fn record(&mut self, case: &TestCase, run: &Run) {
        if run.succeeded() && case.input.len() < REAL_SIZE_BYTES {
            let is_right = case.answers_shown_in(run) == case.expected.iter().flatten().count();
            self.finished.push(Timing { work: work(&self.day, case), time: run.time, is_right });
        }
    }

    /// How a run that was given `limit` ran out of time, if it did.
    pub(super) fn time_out(&self, case: &TestCase, run: &Run, limit: Duration) -> Option<TimeOut> {
        (run.exit == Exit::OutOfTime)
            .then(|| TimeOut { limit, is_hang: self.is_hang(case, run.time) })
    }

    /// Whether a run was stopped long after it should have ended.
    ///
    /// Another run is *much faster* if it was so by half the [`MARGIN`], which is ten times.
    ///
    /// - On a light case, it is a hang if some finished run was much faster, or if none has finished.
    /// - On a case of real size that is not light, it is never a hang.
    /// - In between, it is a hang if a right run with at least half the work was much faster.
    fn is_hang(&self, case: &TestCase, time: Duration) -> bool {
        // A run that a deadline or the user's own limit has cut this short shows nothing.
        if time < SHORTEST_LIMIT {
            return false;
        }
        let work = work(&self.day, case);
        let is_much_faster = |other: &Timing| other.time * MARGIN / 2 <= time;
        if work <= LIGHT_WORK {
            return self.finished.is_empty() || self.finished.iter().any(is_much_faster);
        }
        let mut comparable =
            self.finished.iter().filter(|other| other.is_right && 2 * other.work >= work);
        case.input.len() < REAL_SIZE_BYTES && comparable.any(is_much_faster)
    }
}

/// Estimates how many cells a solution visits, as rounds × (input bytes + answer). The answer counts
/// live cells, so it stands for the size of a floor that grows beyond its input. Both parts are
/// included, since a program may solve both whichever is graded.
fn work(day: &Day, case: &TestCase) -> u64 {
    let in_part = |part: Part| {
        let text = Text::new(&plain_text(&case.input)).ok()?;
        let puzzle = (day.parse)(&text, &mut Vec::new()).ok()?;
        let rounds = puzzle.last_round(part, &Options::default()).ok()?;
        let counted = match puzzle.solve(part, &Options::default()).ok()? {
            Answer::Number(count) => u64::try_from(count).ok()?,
            _ => 0,
        };
        (rounds + 1).checked_mul(counted.checked_add(case.input.len() as u64)?)
    };
    let works = Part::BOTH.map(|part| catch_unwind(|| in_part(part)).ok().flatten());
    match works {
        [Some(first), Some(second)] => first.saturating_add(second).min(MAX_WORK),
        // There is no estimate, as in a day without rounds. Such a case is never light, and compares
        // with others by its size.
        _ => MAX_WORK * case.input.len() as u64,
    }
}
