//! Chooses where a part's answer is read, if the place that the output states is not meant.
//!
//! This is the only step of marking that may look at right answers, so it is where a wrong program
//! could pass. Programs print `(37, 5)`, or `Rounds: 5` after the answer, and those have to pass.
//! But `seats 37` and then `Total: 34` must not. So another place is taken only if
//!
//! 1. it is the same place in every run,
//! 2. it has the right answer in most runs, and in more than the stated place has, and
//! 3. no number that is passed over for it is an attempt at the answer.
//!
//! A place that is right in most runs but not in all only decides what the report says, since the
//! program fails by it as well. `Reading` never offers a line in place of a labelled one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_core::{Day, Part};

use super::explanation::{self, Sighting};
use crate::case_run::CaseRun;
use crate::transcript::answers::Printed;
use crate::transcript::emphasis::Emphasis;
use crate::transcript::reading::Place;

/// All that the choice of one part's place depends on.
pub(super) struct PlaceChoice<'a> {
    pub(super) day: &'a Day,
    pub(super) part: Part,
    /// All the parts that the program answers.
    pub(super) parts: &'a [Part],
    /// The runs that ended well, the smallest first.
    pub(super) runs: &'a [&'a CaseRun],
    /// When part 1's place is chosen, the place of part 2's answer.
    pub(super) second: Option<Place>,
}

/// What stands in one of the places that are passed over.
#[derive(Default)]
struct PassedOver<'a> {
    sightings: Vec<Sighting<'a>>,
    /// In one of the runs, the chosen answer and the number that is passed over for it.
    example: Option<(Printed, Printed)>,
}

impl PlaceChoice<'_> {
    pub(super) fn choose(&self) -> Place {
        let needed = 1 + self.right_runs(&Place::STATED).len().max(self.runs.len() / 2);
        if needed > self.runs.len() {
            return Place::STATED;
        }
        let mut rated = Vec::new();
        for place in self.places_with_a_right_answer() {
            let right = self.right_runs(&place);
            // A constant may be right by chance.
            let varies = !right.iter().map(|run| self.expected(run)).all_equal();
            if right.len() >= needed && varies {
                rated.push((Reverse(right.len()), place));
            }
        }
        let mut best_first = rated.into_iter().sorted().map(|(_, place)| place);
        best_first.find(|place| !self.passes_over_an_attempt(place)).unwrap_or(Place::STATED)
    }

    fn expected(&self, run: &CaseRun) -> Option<i128> {
        run.case.expected_number(self.part)
    }

    fn places_with_a_right_answer(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for run in self.runs {
            if let Some(expected) = self.expected(run) {
                places.extend(run.reading.places_of(expected, self.part, self.parts));
            }
        }
        places.into_iter().sorted().dedup().collect()
    }

    fn right_runs(&self, place: &Place) -> Vec<&CaseRun> {
        let is_right = |run: &&CaseRun| {
            self.read(run, place).is_some_and(|answer| answer.number == self.expected(run))
        };
        self.runs.iter().copied().filter(is_right).collect()
    }

    fn read(&self, run: &CaseRun, place: &Place) -> Option<Printed> {
        let answer = run.reading.answer(place, self.part, self.parts);
        answer.filter(|answer| self.is_before_part_2(run, answer))
    }

    /// Answers that do not name their parts have to come in order.
    fn is_before_part_2(&self, run: &CaseRun, number: &Printed) -> bool {
        let second = self.second.as_ref().filter(|_| self.parts.len() == 2);
        let second = second.and_then(|place| run.reading.answer(place, Part::Two, self.parts));
        let is_named = Part::BOTH.iter().any(|&part| run.reading.names(part));
        is_named || second.is_none_or(|second| number.position() < second.position())
    }

    fn passes_over_an_attempt(&self, place: &Place) -> bool {
        let mut by_place: BTreeMap<Place, PassedOver> = BTreeMap::new();
        for run in self.runs {
            let Some(chosen) = self.read(run, place) else { continue };
            for (other_place, other) in run.reading.passed_over(&chosen, self.part, self.parts) {
                let Some(value) = other.number else { continue };
                if self.is_before_part_2(run, &other) {
                    let entry = by_place.entry(other_place).or_default();
                    entry.sightings.push(Sighting { run, value });
                    entry.example = Some((chosen.clone(), other));
                }
            }
        }
        by_place.values().any(|passed_over| self.is_attempt(passed_over))
    }

    /// Whether the program means these numbers as its answer, by their words or by their values.
    fn is_attempt(&self, PassedOver { sightings, example }: &PassedOver) -> bool {
        let Some((chosen, other)) = example else { return false };
        let (day, part) = (self.day, self.part);
        let is_same_line = chosen.line_number == other.line_number;
        let is_usual = 2 * sightings.len() > self.runs.len();
        if other.emphasis() == Emphasis::Labelled {
            return true;
        }
        if other.line_number < chosen.line_number {
            // A program may test itself on the example first.
            return !(is_usual && explanation::is_the_examples(day, part, sightings));
        }
        if is_usual && explanation::is_the_other_parts(day, part, sightings) {
            // A program that solves both parts gives part 2 after part 1, and no more plainly.
            let is_graded_too = self.parts.len() == 2 && !is_same_line;
            return part == Part::Two || (other.emphasis() > chosen.emphasis() && !is_graded_too);
        }
        if other.emphasis() >= chosen.emphasis().max(Emphasis::Counted) {
            return true;
        }
        if is_same_line && other.emphasis() == chosen.emphasis() {
            // Nothing says which number of a tuple such as `(37, 34)` is meant.
            return explanation::is_at_a_fixed_distance(part, sightings);
        }
        is_usual && explanation::is_a_wrong_answer(day, part, sightings)
    }
}
