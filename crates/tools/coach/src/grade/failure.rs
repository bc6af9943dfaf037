//! Picks the failures that are easiest to work through, and makes them small.
//!
//! At most two failures are reported: part 1's, and then part 2's unless the first shows part 2
//! failing too. Each is cut down if it is large.

use std::time::{Duration, Instant};

use itertools::Itertools;
use launcher::NotRun;
use puzzle_core::Part;

use super::forms::Graded;
use super::key;
use super::report::{CaseResult, Failure, Origin};
use super::shrink::{fails_alike, shrink};
use super::tester::{Results, Tester};
use crate::case::Privacy;
use crate::case_run::{CaseRun, Mark};

/// How many of a program's last lines are kept.
const LAST_LINES: usize = 8;
/// The time for finding smaller cases, in both parts together.
const SEARCH_TIME: Duration = Duration::from_secs(20);

/// The failures to report, part 1's first.
pub(super) fn clearest(tester: &mut Tester, graded: &Graded) -> Result<Vec<Failure>, NotRun> {
    let results = &graded.results;
    let deadline = Instant::now() + SEARCH_TIME;
    // A run that was stopped before it gave an answer does not show which part is at fault.
    let failures_in = |part: Part| {
        let shows_fault =
            |run: &&CaseRun| run.mark != Mark::OutOfTime || run.answer(part).is_some();
        let failures = results.failures().filter(|run| !run.is_right_in(part));
        failures.filter(shows_fault).filter(|_| results.marker.parts.contains(&part)).collect_vec()
    };
    let [mut first_runs, second_runs] = Part::BOTH.map(failures_in);
    let mut first_part = Some(Part::One);
    // If no run shows a fault in part 1, any failure will do.
    if first_runs.is_empty() {
        (first_runs, first_part) = (results.failures().collect(), None);
    }
    let Some(first) = clearest_of(tester, graded, &first_runs, first_part, deadline)? else {
        return Ok(Vec::new());
    };
    let mut second = None;
    if first.result.is_right_in(Part::Two) {
        second = clearest_of(tester, graded, &second_runs, Some(Part::Two), deadline)?;
    }
    Ok([first].into_iter().chain(second).collect())
}

/// Picks the clearest of some failed runs, and shrinks its case if that is allowed. The failure is
/// about `part`, or if that is `None`, about the first part that the smallest suitable run fails.
fn clearest_of(
    tester: &mut Tester,
    graded: &Graded,
    runs: &[&CaseRun],
    part: Option<Part>,
    deadline: Instant,
) -> Result<Option<Failure>, NotRun> {
    let results = &graded.results;
    let Some(&smallest) = runs.first() else { return Ok(None) };
    // Each try at shrinking a time-out costs a whole time-out, so any other failure is better.
    let is_cheap = |run: &&CaseRun| run.case.is_small() || run.mark != Mark::OutOfTime;
    let mut cheap = runs.iter().copied().filter(is_cheap);
    let smallest_cheap = cheap.clone().next().unwrap_or(smallest);
    let part = part.or(smallest_cheap.failed_part).unwrap_or(results.marker.parts[0]);

    // A case that shows a wrong round says more than a smaller one that does not.
    let usual_start = usual_first_round(results, part);
    let has_usual_numbering =
        |run: &CaseRun| usual_start.is_some() && first_round(run, part) == usual_start;
    let shows_round = |run: &CaseRun| {
        !run.is_right_in(part) && has_usual_numbering(run) && run.has_wrong_round(part)
    };
    let with_round = cheap.find(|run| shows_round(run));
    let chosen = with_round.unwrap_or(smallest_cheap);
    let is_useful = |run: &CaseRun| {
        fails_alike(run, chosen, part) && (with_round.is_none() || shows_round(run))
    };

    let policy = tester.exam.policy;
    let may_search =
        policy.shrinks && !tester.is_without_input() && (is_cheap(&chosen) || chosen.is_hang());
    let (mut public, mut shrunk) = (None, None);
    if may_search {
        // A student may not see the teacher's cases, so look for a public case that fails alike.
        if policy.writes_feedback && chosen.case.privacy == Privacy::Key {
            public = key::first_public_run(tester, graded, deadline, |run| {
                Some(results.marker.mark(run)).filter(is_useful)
            })?;
        }
        shrunk = shrink(tester, graded, public.as_ref().unwrap_or(chosen), deadline, &is_useful)?;
    }
    let is_smallest = results.failures().next().is_some_and(|run| std::ptr::eq(run, chosen));
    let (run, origin) = match (&shrunk, &public) {
        (Some(run), _) => (run, Origin::CutDown),
        (None, Some(run)) => (run, Origin::Clearest),
        (None, None) => (chosen, if is_smallest { Origin::Smallest } else { Origin::Clearest }),
    };

    let lines = run.run.output.lines().filter(|line| !line.trim().is_empty());
    let mut result = CaseResult::of(run);
    result.parts.retain(|result| results.marker.parts.contains(&result.part));
    Ok(Some(Failure {
        result,
        input: run.case.input.clone(),
        origin,
        part,
        exit: run.run.exit.clone(),
        time_limit: run.time_out.map(|time_out| time_out.limit),
        message: run.run.message.clone(),
        last_lines: Some(lines.tail(LAST_LINES).map_into().collect()),
        rounds: run.rounds(part).filter(|_| has_usual_numbering(run)).cloned(),
    }))
}

/// The round that the program most often prints first, over all the cases. One small case is not
/// enough to tell, since another numbering may fit it by chance.
///
/// The result is `None` if the program prints no rounds. It is also `None` if its rounds are wrong on
/// all the cases that it answers rightly, since the printed numbers then count something else.
pub(super) fn usual_first_round(results: &Results, part: Part) -> Option<u64> {
    let with_rounds = results.runs.iter().filter(|run| run.rounds(part).is_some());
    let right = with_rounds.clone().filter(|run| run.is_right_in(part)).collect_vec();
    if !right.is_empty() && right.iter().all(|run| run.has_wrong_round(part)) {
        return None;
    }
    let starts = with_rounds.filter_map(|run| first_round(run, part));
    let (_, commonest) = starts.sorted().dedup_with_count().max()?;
    Some(commonest)
}

fn first_round(run: &CaseRun, part: Part) -> Option<u64> {
    Some(run.rounds(part)?.values.first().map_or(0, |&(round, _)| round))
}
