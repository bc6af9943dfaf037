//! Picks the failure that is easiest to work through, and makes it small.

use itertools::Itertools;
use launcher::NotRun;
use puzzle_core::Part;

use super::forms::Graded;
use super::report::{CaseResult, Failure, Origin};
use super::shrink::shrink;
use super::tester::{Results, Tester};
use crate::case_run::{CaseRun, Mark};

/// How many of a program's last lines are kept.
const LAST_LINES: usize = 8;

pub(super) fn clearest(tester: &mut Tester, graded: &Graded) -> Result<Option<Failure>, NotRun> {
    let results = &graded.results;
    let Some(smallest) = results.failures().next() else { return Ok(None) };
    // Each try at shrinking a time-out costs a whole time-out, so any other failure is better.
    let is_cheap = |run: &&CaseRun| run.case.is_small() || run.mark() != Mark::OutOfTime;
    let cheap = results.failures().filter(is_cheap);
    let first = cheap.clone().next().unwrap_or(smallest);
    let part = first.failed_part().unwrap_or(results.marker.parts[0]);

    // A case that shows a wrong round says more than a smaller one that does not.
    let usual_start = usual_first_round(results, part);
    let has_rounds = |run: &CaseRun| usual_start.is_some() && first_round(run, part) == usual_start;
    let shows_round = |run: &CaseRun| {
        run.failed_part() == Some(part) && has_rounds(run) && run.has_wrong_round(part)
    };
    let with_round = cheap.clone().find(|run| shows_round(run));
    let chosen = with_round.unwrap_or(first);

    let mut shrunk = None;
    let can_shrink = tester.exam.policy.shrinks && !tester.is_without_input();
    if can_shrink && (is_cheap(&chosen) || chosen.is_hang) {
        shrunk = shrink(tester, graded, chosen, &|run| with_round.is_none() || shows_round(run))?;
    }
    let origin = match shrunk {
        Some(_) => Origin::CutDown,
        None if std::ptr::eq(chosen, smallest) => Origin::Smallest,
        None => Origin::Clearest,
    };
    let run = shrunk.as_ref().unwrap_or(chosen);
    let lines = run.run.output.lines().filter(|line| !line.trim().is_empty());
    let mut result = CaseResult::of(run);
    result.parts.retain(|result| results.marker.parts.contains(&result.part));
    Ok(Some(Failure {
        result,
        input: run.case.input.clone(),
        origin,
        part,
        exit: run.run.exit.clone(),
        message: run.run.message.clone(),
        last_lines: Some(lines.tail(LAST_LINES).map_into().collect()),
        rounds: run.rounds(part).filter(|_| has_rounds(run)).cloned(),
    }))
}

/// The round with which the program's rounds are taken to start on most cases. On one small case,
/// another numbering may fit by chance. The result is `None` if the printed numbers are wrong even
/// on the cases that the program gets right, since they then count something else.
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
