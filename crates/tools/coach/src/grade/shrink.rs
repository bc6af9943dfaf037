//! Cuts a failing case down for as long as it fails in the same way, so that the report can show
//! an input that a student can work through by hand. The day supplies the smaller inputs to try.
//!
//! Say that a program crashes with an `IndexError` on 90 rows. If it does so on the first 45 rows
//! too, those rows become the case. If it only gives a wrong answer there, the next smaller input is
//! tried.

use std::time::Instant;

use launcher::NotRun;
use puzzle_core::{Part, Progress};

use super::forms::Graded;
use super::key;
use super::tester::Tester;
use crate::case::{Privacy, TestCase};
use crate::case_run::CaseRun;

/// Repeatedly replaces the case with the first smaller input whose run `is_useful`. It stops when the
/// case is small and may be shown, when no smaller input is useful, or at the deadline. Returns the
/// run on the last replacement, or `None` if there was none.
pub(super) fn shrink(
    tester: &mut Tester,
    graded: &Graded,
    original: &CaseRun,
    deadline: Instant,
    is_useful: &dyn Fn(&CaseRun) -> bool,
) -> Result<Option<CaseRun>, NotRun> {
    let exam = tester.exam;
    // Students may not see the key, which is the teacher's own cases, or a large piece of one.
    let must_be_hidden =
        |case: &TestCase| exam.policy.writes_feedback && case.privacy == Privacy::Key;
    let start = Instant::now();
    let mut smallest: Option<CaseRun> = None;
    'shrinking: loop {
        let current = smallest.as_ref().unwrap_or(original);
        if current.case.is_small() && !must_be_hidden(&current.case) {
            break;
        }
        for candidate in (exam.day.shrink)(&current.text) {
            let Some(time_left) = deadline.checked_duration_since(Instant::now()) else {
                break 'shrinking;
            };
            let (done, total) = (start.elapsed().as_secs(), (deadline - start).as_secs());
            (exam.progress)("Shrinking the failing case", Progress { done, total });

            let input = graded.form.apply(candidate.as_bytes());
            let Some(mut case) = TestCase::solved(exam.day, exam.parts, &original.case.name, input)
            else {
                // This input has no right answer to compare with.
                continue;
            };
            case.privacy = key::privacy_of_piece(exam, &case, &original.case);
            // A case that a student may see is never replaced by one that has to be hidden.
            if must_be_hidden(&case) && !must_be_hidden(&current.case) {
                continue;
            }
            let run = graded.results.marker.mark(tester.run(case, time_left)?);
            if is_useful(&run) {
                smallest = Some(run);
                continue 'shrinking;
            }
        }
        // No smaller input was useful.
        break;
    }
    Ok(smallest)
}

/// Whether two runs end in the same way, and have the same fault in `part`.
pub(super) fn fails_alike(first: &CaseRun, second: &CaseRun, part: Part) -> bool {
    first.mark == second.mark
        && first.is_hang() == second.is_hang()
        && first.is_right_in(part) == second.is_right_in(part)
        && type_of_error(first) == type_of_error(second)
}

/// The start of a crash's message, such as `IndexError`.
fn type_of_error(run: &CaseRun) -> Option<&str> {
    if run.run.succeeded() {
        return None;
    }
    run.run.message.as_ref()?.split([':', '(']).next()
}
