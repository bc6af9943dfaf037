//! Cuts a failing case down for as long as it fails in the same way.

use std::time::{Duration, Instant};

use launcher::NotRun;
use puzzle_core::Progress;

use super::forms::Graded;
use super::tester::Tester;
use crate::case_run::{CaseRun, TestCase};

const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Takes the first of the day's smaller inputs that still fails and `is_useful`, again and again,
/// until the case is small, none fails or time is up. It returns `None` if no smaller one fails.
pub(super) fn shrink(
    tester: &mut Tester,
    graded: &Graded,
    original: &CaseRun,
    is_useful: &dyn Fn(&CaseRun) -> bool,
) -> Result<Option<CaseRun>, NotRun> {
    let exam = tester.exam;
    let start = Instant::now();
    let mut smallest: Option<CaseRun> = None;
    'shrinking: loop {
        let current = smallest.as_ref().unwrap_or(original);
        if current.case.is_small() {
            break;
        }
        for candidate in (exam.day.shrink)(&current.text) {
            let Some(time_left) = TIME_LIMIT.checked_sub(start.elapsed()) else { break };
            let (done, total) = (start.elapsed().as_secs(), TIME_LIMIT.as_secs());
            (exam.progress)("Shrinking the failing case", Progress { done, total });

            let input = graded.form.apply(candidate.as_bytes());
            let Some(mut case) = TestCase::solved(exam.day, exam.parts, &original.case.name, input)
            else {
                continue;
            };
            case.is_own = original.case.is_own && !case.is_small();
            let mut run = tester.run(case, time_left)?;
            graded.results.marker.mark(&mut run);
            if fails_alike(&run, original) && is_useful(&run) {
                smallest = Some(run);
                continue 'shrinking;
            }
        }
        break;
    }
    Ok(smallest)
}

fn fails_alike(first: &CaseRun, second: &CaseRun) -> bool {
    first.mark() == second.mark()
        && first.is_hang == second.is_hang
        && first.failed_part() == second.failed_part()
        && type_of_error(first) == type_of_error(second)
}

/// The start of a crash's message, such as `IndexError`.
fn type_of_error(run: &CaseRun) -> Option<&str> {
    run.run.message.as_ref().filter(|_| !run.run.succeeded())?.split([':', '(']).next()
}
