//! Keeps the teacher's cases, the *key*, out of what a student is told.
//!
//! A program can echo its input in any text that it produces: a crash's message, a returned value or
//! the name of a file. So a student sees no text from a run on the key, and none of its cases' names or
//! answers. [`Report::for_student`] takes these out of a finished report.
//!
//! A student still needs a failing input to work on, and may be shown one of two kinds:
//!
//! - A public input on which the program fails too ([`first_public_run`]).
//! - A *piece*, which is what is left when a failing case is cut down. It has to be small enough to
//!   work through by hand, and at most half of that case ([`privacy_of_piece`]).
//!
//! Neither is shown if it has most of the lines of any case in the key.

use std::time::Instant;

use itertools::{Itertools, chain};
use launcher::{InputFault, NotRun, plain_text};
use puzzle_core::Case;

use super::exam::Exam;
use super::forms::Graded;
use super::report::{Cause, Report};
use super::tester::Tester;
use crate::case::{Privacy, TestCase};
use crate::case_run::UnmarkedRun;
use crate::cause::{MAX_SMALL_BYTES, fresh_inputs};

/// The most public inputs that a program is tried on.
const MAX_TRIES: usize = 30;

impl Report {
    /// The report without what could give the key away. Text that is withheld is empty. The program's
    /// text in `method.refusal` and `method.source` is kept, so the caller must not quote it.
    pub fn for_student(&self) -> Self {
        let mut report = self.clone();
        if !self.has_key() {
            return report;
        }
        for case in report.cases.iter_mut().filter(|case| case.privacy == Privacy::Key) {
            case.name.clear();
            case.remove_answers();
        }
        report.failures.retain(|failure| failure.result.privacy != Privacy::Key);
        // A piece may be shown, but it still has the name of the case that it was cut from.
        let key_cases = self.cases.iter().filter(|case| case.privacy == Privacy::Key);
        let key_names = key_cases.map(|case| &case.name).collect_vec();
        for failure in &mut report.failures {
            if key_names.contains(&&failure.result.name) {
                failure.result.name.clear();
            }
        }
        for ambiguity in &mut report.ambiguities {
            ambiguity.quotes.take_if(|quotes| quotes.privacy == Privacy::Key);
        }
        // The program chose this file's name and printed these lines, so either could quote the key.
        report.method.opened = None;
        report.method.answers_read_elsewhere.clear();
        report.causes.iter_mut().for_each(withhold_text);
        report
    }

    /// Whether any case is in the key.
    pub fn has_key(&self) -> bool {
        self.cases.iter().any(|case| case.privacy == Privacy::Key)
    }
}

/// Empties any text in a cause that came from the program. The match lists every cause, so that a new
/// one cannot be forgotten.
fn withhold_text(cause: &mut Cause) {
    match cause {
        Cause::Crash(text) | Cause::ReturnsOther(text) => text.clear(),
        // A program can put a number of its choice in its status.
        Cause::SilentCrash(_) => *cause = Cause::Crash(String::new()),
        Cause::Input { fault, .. } => match fault {
            InputFault::CannotOpen(text) | InputFault::AbsolutePath(text) => text.clear(),
            InputFault::IgnoresParameter(file) => file.clear(),
            InputFault::SameOutput => {}
        },
        Cause::ReturnsNothing { .. }
        | Cause::BadStatus
        | Cause::PartsSwapped
        | Cause::OtherPart
        | Cause::OnePart { .. }
        | Cause::WrongRule { .. }
        | Cause::NeedsForm { .. }
        | Cause::OnlyOwnInput
        | Cause::Hangs(_)
        | Cause::TooSlow
        | Cause::FinishesNoCase(_)
        | Cause::NoAnswer => {}
    }
}

/// Runs the program on small public inputs until `wanted` returns `Some` for a run, and returns that.
/// It gives up at the deadline, or after [`MAX_TRIES`] inputs.
pub(super) fn first_public_run<Found>(
    tester: &mut Tester,
    graded: &Graded,
    deadline: Instant,
    wanted: impl Fn(UnmarkedRun) -> Option<Found>,
) -> Result<Option<Found>, NotRun> {
    let exam = tester.exam;
    for case in public_cases(exam).take(MAX_TRIES) {
        let Some(time_left) = deadline.checked_duration_since(Instant::now()) else { break };
        if let Some(found) = wanted(tester.run(case.saved_as(graded.form), time_left)?) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Small inputs that a student may see: the day's built-in cases from the smallest, and then newly
/// generated inputs. Any that is like a case in the key is left out. So are the `strict-` cases, which
/// a right program may fail.
fn public_cases(exam: &Exam) -> impl Iterator<Item = TestCase> {
    let ordinary = exam.day.cases.iter().filter(|case| !Case::is_strict(case.name));
    let built_in =
        ordinary.sorted_by_key(|case| case.text.len()).map(|case| (case.name, case.text.into()));
    let generated = fresh_inputs(*exam.day, exam.parts[0], Vec::new()).map(|text| ("", text));
    let is_short = |(_, text): &(&str, String)| text.len() <= MAX_SMALL_BYTES;
    chain!(built_in.filter(is_short), generated.take_while(is_short))
        .filter_map(|(name, text)| TestCase::solved(exam.day, exam.parts, name, text.into()))
        .filter(|case| !is_like_the_key(exam, case))
}

/// Who may see a `piece` that was cut from the case `whole`. A piece of the user's own input is a
/// spoiler only if it is too large to work through by hand.
pub(super) fn privacy_of_piece(exam: &Exam, piece: &TestCase, whole: &TestCase) -> Privacy {
    if is_like_the_key(exam, piece) {
        return Privacy::Key;
    }
    let is_over_half = 2 * piece.size() > whole.size();
    match whole.privacy {
        Privacy::Key if !piece.is_small() || is_over_half => Privacy::Key,
        Privacy::Own if !piece.is_small() => Privacy::Own,
        _ => Privacy::Public,
    }
}

/// Whether `case` has most of the lines of some case in the key, as when the teacher has copied one
/// of the day's cases into the key.
fn is_like_the_key(exam: &Exam, case: &TestCase) -> bool {
    let text = plain_text(&case.input);
    exam.cases.iter().filter(|other| other.privacy == Privacy::Key).any(|key_case| {
        let key_text = plain_text(&key_case.input);
        let shared = key_text.lines().filter(|line| text.lines().contains(line));
        2 * shared.count() > key_text.lines().count()
    })
}
