//! Picks the failing cases that a report shows, so that a student has something small to work through.
//!
//! At most two are shown: one for part 1, and one for part 2 unless the first fails part 2 as well.
//! Each is found in three steps:
//!
//! 1. Choose the clearest failed run, which is a small one and if possible prints a wrong round.
//! 2. Look for a better input that fails in the same way: a public one in place of a teacher's secret
//!    case, and a smaller one in place of a large one.
//! 3. Copy what the report needs into a [`Failure`].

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

/// The failed run that was chosen to be shown.
struct Choice<'a> {
    run: &'a CaseRun,
    /// The part whose fault it shows.
    part: Part,
    /// The program's [`usual_first_round`] in that part.
    usual_start: Option<u64>,
    /// Whether it was chosen because it prints a wrong round.
    is_for_wrong_round: bool,
}

/// The failures to report, part 1's first.
pub(super) fn clearest(tester: &mut Tester, graded: &Graded) -> Result<Vec<Failure>, NotRun> {
    let results = &graded.results;
    let deadline = Instant::now() + SEARCH_TIME;
    let choose_in = |part| choose(results, &failures_in(results, part), Some(part));
    let choose_any = || choose(results, &results.failures().collect_vec(), None);

    let Some(first) = choose_in(Part::One).or_else(choose_any) else { return Ok(Vec::new()) };
    let mut failures = vec![improved(tester, graded, &first, deadline)?];
    if failures[0].result.is_right_in(Part::Two)
        && let Some(second) = choose_in(Part::Two)
    {
        failures.push(improved(tester, graded, &second, deadline)?);
    }
    Ok(failures)
}

/// The runs that show a fault in `part`. There are none if the program does not attempt that part.
fn failures_in(results: &Results, part: Part) -> Vec<&CaseRun> {
    if !results.marker.parts.contains(&part) {
        return Vec::new();
    }
    // A run that was stopped before it gave an answer does not show which part is at fault.
    let shows_fault = |run: &&CaseRun| run.mark != Mark::OutOfTime || run.answer(part).is_some();
    results.failures().filter(|run| !run.is_right_in(part)).filter(shows_fault).collect()
}

/// Chooses among some failed `runs`, which are in order of size. It takes the smallest that prints a
/// wrong round, or else the smallest. A large time-out is the last resort.
///
/// If `part` is `None`, the failure is about the first part that the smallest run fails.
fn choose<'a>(results: &Results, runs: &[&'a CaseRun], part: Option<Part>) -> Option<Choice<'a>> {
    let last_resort = *runs.first()?;
    let mut preferred = runs.iter().copied().filter(|run| !is_large_time_out(run));
    let smallest = preferred.clone().next().unwrap_or(last_resort);
    let part = part.or(smallest.failed_part).unwrap_or(results.marker.parts[0]);

    let usual_start = usual_first_round(results, part);
    let with_wrong_round = preferred.find(|run| shows_wrong_round(run, part, usual_start));
    let run = with_wrong_round.unwrap_or(smallest);
    Some(Choice { run, part, usual_start, is_for_wrong_round: with_wrong_round.is_some() })
}

/// Such a run is costly to shrink, since each try may take a whole time limit.
fn is_large_time_out(run: &CaseRun) -> bool {
    run.mark == Mark::OutOfTime && !run.case.is_small()
}

/// The failure on the best input that can be found by the deadline, starting from the chosen run.
fn improved(
    tester: &mut Tester,
    graded: &Graded,
    choice: &Choice,
    deadline: Instant,
) -> Result<Failure, NotRun> {
    let (results, chosen, policy) = (&graded.results, choice.run, tester.exam.policy);
    // A slow program would finish on a smaller input, but one that hangs may well hang there too.
    let is_only_slow = is_large_time_out(chosen) && !chosen.is_hang();
    if policy.shrinks && !tester.is_without_input() && !is_only_slow {
        let is_useful = |run: &CaseRun| choice.can_be_replaced_by(run);
        let mut public = None;
        if policy.writes_feedback && chosen.case.privacy == Privacy::Key {
            public = key::first_public_run(tester, graded, deadline, |run| {
                Some(results.marker.mark(run)).filter(is_useful)
            })?;
        }
        let to_shrink = public.as_ref().unwrap_or(chosen);
        if let Some(shrunk) = shrink(tester, graded, to_shrink, deadline, &is_useful)? {
            return Ok(choice.to_failure(results, &shrunk, Origin::CutDown));
        }
        if let Some(public) = public {
            return Ok(choice.to_failure(results, &public, Origin::Clearest));
        }
    }
    let is_smallest = results.failures().next().is_some_and(|run| std::ptr::eq(run, chosen));
    let origin = if is_smallest { Origin::Smallest } else { Origin::Clearest };
    Ok(choice.to_failure(results, chosen, origin))
}

impl Choice<'_> {
    /// Whether `other` fails in the same way, and prints a wrong round if that decided the choice.
    fn can_be_replaced_by(&self, other: &CaseRun) -> bool {
        if !fails_alike(other, self.run, self.part) {
            return false;
        }
        !self.is_for_wrong_round || shows_wrong_round(other, self.part, self.usual_start)
    }

    /// What the report shows of `run`, which is the chosen run or its replacement.
    fn to_failure(&self, results: &Results, run: &CaseRun, origin: Origin) -> Failure {
        let Self { part, usual_start, .. } = *self;
        let lines = run.run.output.lines().filter(|line| !line.trim().is_empty());
        let mut result = CaseResult::of(run);
        result.parts.retain(|result| results.marker.parts.contains(&result.part));
        Failure {
            result,
            input: run.case.input.clone(),
            origin,
            part,
            exit: run.run.exit.clone(),
            time_limit: run.time_out.map(|time_out| time_out.limit),
            message: run.run.message.clone(),
            last_lines: Some(lines.tail(LAST_LINES).map_into().collect()),
            rounds: run.rounds(part).filter(|_| starts_as_usual(run, part, usual_start)).cloned(),
        }
    }
}

fn shows_wrong_round(run: &CaseRun, part: Part, usual_start: Option<u64>) -> bool {
    !run.is_right_in(part) && starts_as_usual(run, part, usual_start) && run.has_wrong_round(part)
}

/// Whether a run's printed rounds start at the usual round. If not, they may have been misread.
fn starts_as_usual(run: &CaseRun, part: Part, usual_start: Option<u64>) -> bool {
    usual_start.is_some() && first_round(run, part) == usual_start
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
