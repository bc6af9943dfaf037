//! Finds which number in its output a failing program most likely means as its answer. The marker
//! asks this so that the report quotes that number, and the search for a cause tries to explain it.
//!
//! Say that the right answer is 37, and a program ends with `46 of 71 are taken`. Its last number, 71,
//! is read as its answer at first. But 46 is closer to 37, and a known mistake gives 46. So 46 is read
//! instead, and the student is told of that mistake.
//!
//! The result is a [`Place`], such as "the second number from the end", which can be read in every
//! run. The program fails whichever number is read, so this choice cannot make it pass.

use std::cmp::Reverse;

use itertools::Itertools;
use puzzle_core::Day;

use super::source::{PartOfRuns, Source};
use crate::cause::Lookup;
use crate::transcript::places::Place;

/// How many of the closest places are considered. Each has to be checked against all the wrong rules.
const MAX_LOOKUPS: usize = 8;

/// The number that one place holds in each run.
type Numbers = Vec<Option<i128>>;

/// A place that fits better than `current`, where the answer is read now. A place that is mostly right
/// is preferred to one that is only close.
pub(super) fn best_fit(day: &Day, runs: PartOfRuns, current: Source) -> Option<Place> {
    if runs.is_always_right(current) {
        return None;
    }
    let current = runs.numbers(current);
    let places = distinct_places(runs);
    mostly_right_place(runs, &places, &current)
        .or_else(|| closer_place(day, runs, &places, &current))
}

/// The place that has the right answer most often, provided that it does in over half of the runs and
/// more often than `current`. A tie goes to the first of `places`.
fn mostly_right_place(
    runs: PartOfRuns,
    places: &[(Place, Numbers)],
    current: &Numbers,
) -> Option<Place> {
    let (place, numbers) =
        places.iter().min_by_key(|(_, numbers)| Reverse(times_right(runs, numbers)))?;
    let times = times_right(runs, numbers);
    (times > runs.runs.len() / 2 && times > times_right(runs, current)).then_some(*place)
}

/// A place whose numbers are closer to the right answers than `current`, and are not the program's
/// answers to the other part. Only the [`MAX_LOOKUPS`] closest are considered.
///
/// A *starting count* is the count of round 0 or 1, such as the number of seats. It only describes the
/// input, so a place that holds one is dropped. Of the rest, the result is:
///
/// 1. The closest whose numbers the puzzle's rule would give if it had one mistake.
/// 2. Failing that, the closest of all, but only if `current` is itself a starting count.
fn closer_place(
    day: &Day,
    runs: PartOfRuns,
    places: &[(Place, Numbers)],
    current: &Numbers,
) -> Option<Place> {
    let other_parts_numbers =
        PartOfRuns { part: runs.part.other(), ..runs }.numbers(Source::Stated);
    let is_closer = |numbers: &Numbers| distance(runs, numbers) < distance(runs, current);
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

    let mut lookup = Lookup::new(day, runs.part, runs.runs.iter().map(|run| run.text.as_str()));
    closer.retain(|(_, numbers)| !lookup.is_starting_count(numbers));
    if let Some((place, _)) =
        closer.iter().find(|(_, numbers)| lookup.is_given_by_one_change(numbers))
    {
        return Some(*place);
    }
    let (closest, _) = closer.first()?;
    lookup.is_starting_count(current).then_some(*closest)
}

/// The first run's places whose number varies between runs, each with its number in every run. They
/// are sorted so that "the last number" comes before "the second from the end", and so on. Of places
/// with the same numbers, only the first is kept.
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

/// How far the numbers are from the right answers, summed over the runs. It goes by ratio, so half the
/// answer is about as far as twice the answer, and a missing number is infinitely far. A run with a
/// larger right answer has more weight, since on a small case all numbers are close.
fn distance(runs: PartOfRuns, numbers: &Numbers) -> f64 {
    let logarithm = |number: i128| (number.unsigned_abs() as f64).ln_1p();
    let in_run = |(expected, number): (Option<i128>, &Option<i128>)| match expected.zip(*number) {
        Some((expected, number)) => {
            let weight = logarithm(expected);
            weight * (logarithm(number) - logarithm(expected)).abs()
        }
        None => f64::INFINITY,
    };
    runs.runs.iter().map(|run| run.case.expected_number(runs.part)).zip(numbers).map(in_run).sum()
}
