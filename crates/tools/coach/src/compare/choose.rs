//! Chooses which of a program's lines are its rounds, for `judge` to compare with the true ones.
//!
//! A *series* is all the lines of one shape, or all the printed grids. It has a *record* for each,
//! whose *label* is the program's own number for the round.
//!
//! 1. Each series is cut into *runs*, each of which is one pass through the puzzle. A program may print
//!    both parts, or two inputs, with the same statement. The run that follows the part in
//!    question best stands for the series.
//! 2. Of the series, the one that looks most like rounds is chosen, by its [`Rank`]. Whether its
//!    values are right has no say in the rank, or a wrong program would be judged by some other lines
//!    that fit.
//!
//! So if a program prints both `Round 3: 51` and `changed: 14` in each round, the numbered lines are
//! its rounds. If their numbers start again from 1, what follows is another run.

use itertools::Itertools;
use puzzle_core::Part;

use super::align::{Alignment, MIN_MATCHES};
use super::solver_run::{KEPT_ROUNDS, SolverRun, TrueRuns};
use super::verdict::Unreadable;
use crate::transcript::Transcript;
use crate::transcript::series::{Notation, Record, Series, Wording};

/// The most runs that one series is taken to hold, such as two parts on two inputs.
const MAX_RUNS: usize = 4;
/// In noisy output, such as a dump of data, this many rounds have to agree unless they are numbered
/// like rounds.
const MIN_MATCHES_IN_NOISE: usize = 3;

/// One run of a series, lined up with the true rounds of the part in question and of the other part.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) series: &'a Series,
    pub(super) own: Alignment<'a>,
    pub(super) other: Alignment<'a>,
}

/// How much a series looks like rounds. The least is chosen, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether the series may be only the input and each part's last round.
    is_summary: bool,
    /// Grids come before numbered lines, and those before bare counts.
    notation: Notation,
    is_short: bool,
    /// Lines that name the count, as `alive: 5` does, come first.
    wording: Wording,
    names_other_part: bool,
}

/// How well a run stands for its series. The greatest is chosen, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Whether the run agrees with the part in question for at least as long as with the other.
    suits_own_part: bool,
    last_right_round: Option<u64>,
    /// Whether more records follow the right ones. Of two runs that get equally far, the one that
    /// then goes wrong has more to tell.
    goes_on: bool,
}

/// Picks the rounds of `part`. Of series with the same rank it takes the longest, but that is ambiguous
/// if another has several records and is more than half as long.
pub(super) fn choose<'a>(
    transcript: &'a Transcript,
    truth: &TrueRuns,
    part: Part,
) -> Result<Candidate<'a>, Unreadable> {
    let mut candidates = Vec::new();
    for series in transcript.series() {
        // If the user has given a pattern for the rounds' lines, no other series can be the rounds.
        let is_allowed = (series.notation == Notation::Pattern) == transcript.has_pattern();
        if !is_allowed || is_both_answers(series, truth) {
            continue;
        }
        let Some(candidate) = best_run(series, truth, part) else { continue };
        if !transcript.is_noisy() || stands_out_from_noise(&candidate) {
            candidates.push(candidate);
        }
    }
    let mut best = candidates.into_iter().min_set_by_key(|Candidate { series, .. }| Rank {
        is_summary: transcript.is_summary(series),
        notation: series.notation,
        is_short: !series.is_long(),
        wording: series.records[0].wording,
        names_other_part: series.part == Some(part.other()),
    });
    let length = |candidate: &Candidate| candidate.series.records.len();
    best.sort_by_key(length);
    match &best[..] {
        // Grids of the wrong width are the likeliest reason for finding nothing.
        [] => Err(transcript.other_width().map_or(Unreadable::NoRounds, Unreadable::OtherWidth)),
        [.., rival, longest] if length(rival) > 1 && 2 * length(rival) > length(longest) => {
            let lines = [rival, longest].map(|each| each.series.records[0].line.clone());
            Err(Unreadable::Ambiguous(lines.into()))
        }
        [.., longest] => Ok(*longest),
    }
}

/// Whether a series is two lone numbers, of which the first is part 1's answer. They are then taken
/// for the two answers, and not for rounds.
fn is_both_answers(series: &Series, truth: &TrueRuns) -> bool {
    series.notation == Notation::Counts
        && series.records.len() == Part::BOTH.len()
        && Some(series.records[0].value) == truth.answer(Part::One)
}

/// Whether a run in noisy output is unlikely to be chance: it is grids or the user's pattern, its
/// labels rise evenly from the start, as 1, 2, 3 and 10, 20, 30 do, or enough of its rounds agree.
fn stands_out_from_noise(Candidate { series, own, other }: &Candidate) -> bool {
    let counts_from_the_start = match first_labels(own.records)[..] {
        [first, second, third] => second - first == third - second && first <= second - first,
        _ => false,
    };
    matches!(series.notation, Notation::Pattern | Notation::Layouts)
        || counts_from_the_start
        || own.agreed.max(other.agreed) >= MIN_MATCHES_IN_NOISE
}

/// Finds the run of `part` in a series, or returns `None` if the series does not look like rounds.
fn best_run<'a>(series: &'a Series, truth: &TrueRuns, part: Part) -> Option<Candidate<'a>> {
    let own_truth = truth.of(part, series.notation);
    let other_truth = truth.of(part.other(), series.notation);
    let runs = match series.records[0].label {
        Some(_) => numbered_runs(series),
        None => unnumbered_runs(series, own_truth),
    };
    let candidates = runs.into_iter().map(|run| Candidate {
        series,
        own: Alignment::new(run, own_truth),
        other: Alignment::new(run, other_truth),
    });
    let best = candidates.max_set_by_key(|Candidate { own, other, .. }| Fit {
        suits_own_part: own.agreed >= other.agreed,
        last_right_round: own.reached().max(other.reached()),
        goes_on: !own.rest().is_empty(),
    });
    // Where two runs fit equally, the second is part 2's, unless part 1 has no rounds to print.
    let prefers_last = part == Part::Two && other_truth.last() > 0;
    if prefers_last { best.last().copied() } else { best.first().copied() }
}

/// Cuts a numbered series into runs wherever the label does not rise. Returns no runs if the series
/// does not look like rounds.
fn numbered_runs(series: &Series) -> Vec<&[Record]> {
    let mut runs = series.records.chunk_by(|a, b| a.label < b.label).collect_vec();
    let looks_like_rounds = if series.notation == Notation::Pairs {
        // Pairs are lines such as `3 51`. Coordinates look the same, so all but one stray line have to
        // rise like round numbers.
        runs.retain(|run| rises_evenly(run));
        let lines_in_runs: usize = runs.iter().map(|run| run.len()).sum();
        lines_in_runs + 1 >= series.records.len()
    } else {
        // A lone line such as `Day 24: 2208` names the puzzle, and is not round 24.
        runs.retain(|run| run.len() > 1 || run[0].label != series.title_number);
        // Lines that come several times in one round are about something smaller, such as rows.
        let repeats_a_round = runs
            .iter()
            .tuple_windows()
            .any(|(run, next)| run[run.len() - 1].label == next[0].label);
        series.notation == Notation::Pattern || (runs.len() <= MAX_RUNS && !repeats_a_round)
    };
    if looks_like_rounds { runs } else { Vec::new() }
}

/// Whether a run's first three labels are evenly spaced. A run of two has to be 0, 1 or 1, 2.
fn rises_evenly(run: &[Record]) -> bool {
    match first_labels(run)[..] {
        [first, second, third] => second - first == third - second,
        [first, second] => first <= 1 && second == first + 1,
        _ => false,
    }
}

fn first_labels(run: &[Record]) -> Vec<u64> {
    run.iter().take(3).filter_map(|record| record.label).collect()
}

/// Lists the possible runs of an unnumbered series. A run starts at the first record, or at a later
/// record that has the value of round 0 or round 1.
fn unnumbered_runs<'a>(series: &'a Series, truth: &SolverRun) -> Vec<&'a [Record]> {
    let records = &series.records[..];
    let is_lone_numbers = series.notation == Notation::Counts;
    // Lone numbers that go up by one are round numbers and not counts. This test also rejects a
    // single number, which is an answer.
    let counts_up = records.iter().tuple_windows().all(|(a, b)| b.value.wrapping_sub(a.value) == 1);
    if is_lone_numbers && counts_up {
        return Vec::new();
    }

    let mut runs = Vec::new();
    let whole = Alignment::new(records, truth);
    // Lone numbers could be anything, so they are taken for counts only if some are right.
    if has_right_values(&whole, truth) || !is_lone_numbers {
        runs.push(records);
    }

    // If the series starts right, one agreeing round is enough to mark a later run. Otherwise a
    // single match may be chance.
    let needed = if whole.agreed > 0 { 1 } else { MIN_MATCHES };
    let opening_values = [truth.value(0), truth.value(1)];
    let starts = (1..records.len()).filter(|&at| opening_values.contains(&Some(records[at].value)));
    // Each run may have both of the opening values.
    for start in starts.take(opening_values.len() * MAX_RUNS) {
        if Alignment::new(&records[start..], truth).agreed >= needed {
            runs.push(&records[start..]);
        }
    }
    runs
}

/// Whether a run starts right, or is right in several of its early rounds. Many other tallies are 0
/// too, so a right 0 counts only at the start, and only if its line names the count.
fn has_right_values(run: &Alignment, truth: &SolverRun) -> bool {
    let early = run.rounds().take(KEPT_ROUNDS as usize);
    let right_anywhere =
        early.filter(|each| each.value > 0 && truth.value(each.round) == Some(each.value)).count();
    let is_named = run.records[0].wording == Wording::Named;
    let starts_right = run.records[..run.agreed].iter().any(|record| is_named || record.value > 0);
    starts_right || right_anywhere >= MIN_MATCHES
}
