//! Which parts a program answers, and where. This is learnt once, and is the same for every case.

use itertools::Itertools;
use puzzle_core::{Day, Part};

use super::place::PlaceChoice;
use crate::case_run::CaseRun;
use crate::transcript::answers::Printed;
use crate::transcript::reading::Place;

/// Takes the answers out of a program's runs.
pub struct Marker {
    day: Day,
    /// The parts that the program answers. If that is one of two, it does not pass.
    pub parts: Vec<Part>,
    /// Where each part's answer stands in the output, or `None` if it is what a function returns.
    places: Option<[Place; 2]>,
}

impl Marker {
    /// Takes what the function returns if one `is_called`, or else the answers that the output states.
    pub fn as_stated(day: &Day, parts: &[Part], is_called: bool) -> Self {
        let places = (!is_called).then_some([Place::STATED, Place::STATED]);
        Self { day: *day, parts: parts.into(), places }
    }

    /// The marker that suits a program's runs on all the cases, which have the smallest first.
    pub fn learnt_from(mut self, runs: &[CaseRun]) -> Self {
        let finished = runs.iter().filter(|run| run.run.succeeded()).collect_vec();
        self.choose_places(&finished);
        if let Some(part) = self.only_part(&finished) {
            self.parts = vec![part];
            self.choose_places(&finished);
        }
        self
    }

    /// Gives a run the answers that it is marked on.
    pub fn mark(&self, run: &mut CaseRun) {
        run.set_answers(&self.parts, Part::BOTH.map(|part| self.answer(run, part)));
    }

    /// Whether a part's answer is read from a place other than the one that the output states.
    pub(super) fn is_unusual(&self, part: Part) -> bool {
        self.places.as_ref().is_some_and(|places| places[part.index()] != Place::STATED)
    }

    fn answer(&self, run: &CaseRun, part: Part) -> Option<Printed> {
        match &self.places {
            _ if !self.parts.contains(&part) => None,
            Some(places) => {
                let read =
                    |part: Part| run.reading.answer(&places[part.index()], part, &self.parts);
                let answer = read(part)?;
                // One number is one answer. Part 2's place was chosen first, so it keeps the number.
                let is_taken = part == Part::One
                    && !answer.is_labelled
                    && read(Part::Two).is_some_and(|second| second == answer);
                (!is_taken).then_some(answer)
            }
            // A function returns one answer.
            None if part != self.parts[0] => None,
            None => Printed::returned(run.run.returned.as_ref()?, run.case.takes_text()),
        }
    }

    fn choose_places(&mut self, runs: &[&CaseRun]) {
        let Some(places) = &mut self.places else { return };
        *places = [Place::STATED, Place::STATED];
        // Part 2 comes first, since part 1's answer has to stand before it.
        for &part in self.parts.iter().rev() {
            let second = (part == Part::One).then(|| places[Part::Two.index()].clone());
            let choice = PlaceChoice { day: &self.day, part, parts: &self.parts, runs, second };
            places[part.index()] = choice.choose();
        }
    }

    /// The one part that the program answers, if two are graded and it answers only one.
    fn only_part(&self, runs: &[&CaseRun]) -> Option<Part> {
        let is_given = |part| runs.iter().any(|run| self.answer(run, part).is_some());
        if self.parts.len() == 1 || !Part::BOTH.into_iter().any(is_given) {
            return None;
        }
        let is_answered = |part| is_given(part) && !self.repeats_other_part(runs, part);
        if !is_answered(Part::One) {
            return Some(Part::Two);
        }
        if is_answered(Part::Two) {
            return None;
        }
        // A lone answer without a label is read as part 1's, whichever part it is.
        let [as_first, as_second] = Part::BOTH.map(|part| self.matches(runs, Part::One, part));
        let is_second = as_second > as_first && !self.is_named(runs, Part::One);
        Some(if is_second { Part::Two } else { Part::One })
    }

    /// Whether what is read for `part` is only the other part's answer again, such as its last round.
    fn repeats_other_part(&self, runs: &[&CaseRun], part: Part) -> bool {
        let is_always = |read, right| self.matches(runs, read, right) == runs.len();
        let is_swapped = is_always(part.other(), part);
        // One wrong answer may equal the other part's by chance.
        let is_wrong_twice = self.matches(runs, part, part) + 2 <= runs.len();
        is_always(part, part.other()) && is_wrong_twice && !is_swapped && !self.is_named(runs, part)
    }

    /// Counts the runs in which what is `read` for one part is the answer that is `right` for another.
    fn matches(&self, runs: &[&CaseRun], read: Part, right: Part) -> usize {
        let is_match = |run: &CaseRun| match (self.answer(run, read), run.case.expected_in(right)) {
            (Some(answer), Some(expected)) => answer.gives(expected),
            _ => false,
        };
        runs.iter().filter(|run| is_match(run)).count()
    }

    /// Whether the program says which of its answers is this part's.
    fn is_named(&self, runs: &[&CaseRun], part: Part) -> bool {
        self.places.is_some() && runs.iter().any(|run| run.reading.names(part))
    }
}
