//! Finds the number that a wrong program most likely means as its answer, so that the search for a
//! cause starts from the right numbers. The result is a [`Place`], which locates it in every run.
//!
//! In `46 of 71 are taken`, the last number is 71. That is the count of round 1, so the cause would be
//! that the run stops there. But 46 is closer to the right answer, 37, and a known mistake gives it.
//!
//! The program fails whichever number is read, so this choice cannot make it pass.

use itertools::Itertools;
use puzzle_core::Day;

use super::source::{PartOfRuns, Source};
use crate::cause::Lookup;
use crate::transcript::places::Place;

/// How many of the closest places are looked up among the wrong rules.
const MAX_LOOKUPS: usize = 8;

/// The number in one place in each run.
type Numbers = Vec<Option<i128>>;

/// A place that fits better than `current`. It is the first of these that there is:
///
/// 1. The place that is right most often, if that is in most runs and more often than `current`.
/// 2. Of the places whose numbers a rule with one change gives, the closest to the right answers.
/// 3. The closest place of all, if `current` only holds the count of round 0 or round 1.
pub(super) fn best_fit(day: &Day, runs: PartOfRuns, current: Source) -> Option<Place> {
    if runs.is_always_right(current) {
        return None;
    }
    let current = runs.numbers(current);
    let places = distinct_places(runs);
    let needed = 1 + times_right(runs, &current).max(runs.runs.len() / 2);
    let most_often_right =
        places.iter().rev().max_by_key(|(_, numbers)| times_right(runs, numbers));
    if let Some((place, numbers)) = most_often_right
        && times_right(runs, numbers) >= needed
    {
        return Some(*place);
    }

    let other_parts_numbers =
        PartOfRuns { part: runs.part.other(), ..runs }.numbers(Source::Stated);
    let is_closer = |numbers: &Numbers| distance(runs, numbers) < distance(runs, &current);
    let mut closer = places
        .iter()
        .filter(|(_, numbers)| is_closer(numbers) && *numbers != other_parts_numbers)
        .collect_vec();
    if closer.is_empty() {
        return None;
    }
    closer.sort_by(|(_, first), (_, second)| {
        distance(runs, first).total_cmp(&distance(runs, second))
    });
    closer.truncate(MAX_LOOKUPS);

    // The count of round 0 or 1, such as the number of all the cells, describes the input and is no
    // answer.
    let mut lookup = Lookup::new(day, runs.part, runs.runs.iter().map(|run| run.text.as_str()));
    closer.retain(|(_, numbers)| !lookup.is_starting_count(numbers));
    let explained = closer.iter().find(|(_, numbers)| lookup.has_one_change(numbers));
    let fallback = closer.first().filter(|_| lookup.is_starting_count(&current));
    explained.or(fallback).map(|(place, _)| *place)
}

/// The places whose number varies between runs, each with its number in every run. Of places with the
/// same numbers, only the one with the fewest similar numbers before or after it is kept.
fn distinct_places(runs: PartOfRuns) -> Vec<(Place, Numbers)> {
    let places = runs.runs.first().into_iter().flat_map(|run| run.places().all());
    let places = places.map(|(place, _)| place).sorted();
    places
        .map(|place| (place, runs.numbers(Source::At(place))))
        .filter(|(_, numbers)| !numbers.iter().flatten().all_equal())
        .unique_by(|(_, numbers)| numbers.clone())
        .collect()
}

fn times_right(runs: PartOfRuns, numbers: &Numbers) -> usize {
    let expected = runs.runs.iter().map(|run| run.case.expected_number(runs.part));
    expected
        .zip(numbers)
        .filter(|(expected, number)| number.is_some() && expected == *number)
        .count()
}

/// How far the numbers are from the right answers: the sum of their ratios to them, on a logarithmic
/// scale. A larger right answer counts for more, since on a small case all numbers are close.
fn distance(runs: PartOfRuns, numbers: &Numbers) -> f64 {
    let logarithm = |number: i128| (number.unsigned_abs() as f64).ln_1p();
    let in_run = |(expected, number): (Option<i128>, &Option<i128>)| match expected.zip(*number) {
        Some((expected, number)) => {
            logarithm(expected) * (logarithm(number) - logarithm(expected)).abs()
        }
        None => f64::INFINITY,
    };
    runs.runs.iter().map(|run| run.case.expected_number(runs.part)).zip(numbers).map(in_run).sum()
}
