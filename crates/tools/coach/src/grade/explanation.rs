//! Tests whether one explanation, of the kind that `why` gives, fits a number in every run.

use std::panic::catch_unwind;

use itertools::Itertools;
use puzzle_core::{Answer, Day, Options, Part, Text};

use crate::case_run::CaseRun;
use crate::solutions::{answer_on, mistakes_in, outcome};

/// How many rounds before and after the last a program is thought to stop by mistake.
const ROUNDS_OFF: usize = 5;
/// The latest round at which a program is thought to stop, whatever its input.
const LAST_FIXED_ROUND: usize = 110;

/// The number that one run has in some place.
pub(super) struct Sighting<'a> {
    pub(super) run: &'a CaseRun,
    pub(super) value: i128,
}

/// A round, named in a way that means something on every input.
#[derive(Clone, Copy)]
enum Round {
    Numbered(usize),
    BeforeLast(usize),
}

/// Whether the numbers are a miscalculation of the part's answer.
pub(super) fn is_a_wrong_answer(day: &Day, part: Part, sightings: &[Sighting]) -> bool {
    is_often_right(part, sightings)
        || is_at_a_fixed_distance(part, sightings)
        || is_a_mistakes(day, part, sightings)
        || is_another_rounds(day, part, sightings)
}

pub(super) fn is_at_a_fixed_distance(part: Part, sightings: &[Sighting]) -> bool {
    let distance = |seen: &Sighting| seen.value.checked_sub(seen.run.case.expected_number(part)?);
    sightings.iter().map(distance).all_equal()
}

pub(super) fn is_the_other_parts(day: &Day, part: Part, sightings: &[Sighting]) -> bool {
    sightings.iter().all(|seen| seen.is(answer_on(day, &seen.run.text, part.other())))
}

pub(super) fn is_the_examples(day: &Day, part: Part, sightings: &[Sighting]) -> bool {
    sightings.iter().all(|seen| seen.is(answer_on(day, day.example, part)))
}

/// An unrelated number is seldom the right answer, and one with a rare bug mostly is.
fn is_often_right(part: Part, sightings: &[Sighting]) -> bool {
    let is_right = |seen: &&Sighting| seen.run.case.expected_number(part) == Some(seen.value);
    3 * sightings.iter().filter(is_right).count() > sightings.len()
}

fn is_a_mistakes(day: &Day, part: Part, sightings: &[Sighting]) -> bool {
    mistakes_in(day, part).any(|mistake| {
        sightings.iter().all(|seen| {
            let text = Text::new(&seen.run.text).ok();
            seen.is(text.and_then(|text| outcome(mistake, &text, part).ok()))
        })
    })
}

fn is_another_rounds(day: &Day, part: Part, sightings: &[Sighting]) -> bool {
    let numbered = (0..=LAST_FIXED_ROUND).map(Round::Numbered);
    let mut fitting = numbered.chain((1..=ROUNDS_OFF).map(Round::BeforeLast)).collect_vec();
    for seen in sightings {
        let input = &seen.run.text;
        let Ok(Some((counts, last))) = catch_unwind(|| counts(day, input, part)) else {
            return false;
        };
        fitting.retain(|round| {
            let index = match *round {
                Round::Numbered(number) => number,
                Round::BeforeLast(back) => last.saturating_sub(back),
            };
            counts.get(index).or(counts.last()) == Some(&seen.value)
        });
        if fitting.is_empty() {
            return false;
        }
    }
    true
}

/// The count in each round, some past the end included, and the round that gives the answer.
fn counts(day: &Day, input: &str, part: Part) -> Option<(Vec<i128>, usize)> {
    let puzzle = (day.parse)(&Text::new(input).ok()?, &mut Vec::new()).ok()?;
    let mut options = Options::default();
    let last = puzzle.last_round(part, &options).ok()?;
    options.rounds = Some(last.max(LAST_FIXED_ROUND as u64));
    let frames = puzzle.frames(part, &options).ok()?;
    Some((frames.map(|frame| frame.count().into()).collect(), last as usize))
}

impl Sighting<'_> {
    fn is(&self, answer: Option<Answer>) -> bool {
        answer == Some(Answer::Number(self.value))
    }
}
