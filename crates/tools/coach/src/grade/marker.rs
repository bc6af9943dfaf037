//! Decides where a program's answers are read, from all of its runs, and marks each run by that.
//!
//! The *stated* answer is the number that the output itself gives as the answer, by a label or by
//! printing it last. A label is *plain* if its line's only answer directly follows it: `Part 1: 37`.
//!
//! ```text
//! if the stated answers are right on every case                  the program is right
//! else if other numbers are, and the answer has no plain label   it is ambiguous, and is not graded
//! else                                                           it is wrong
//! ```
//!
//! So if 37 is right, `Total: 71` and then `37` passes, and `37` and then `Total: 71` is ambiguous.
//! Knowing the right answers never helps a program to pass. They are used only to look for reasons to
//! doubt the stated answers, and to choose what the report on a wrong program quotes.

use itertools::Itertools;
use puzzle_core::{Day, Part};

use super::best_fit::best_fit;
use super::source::{PartOfRuns, Source};
use crate::case_run::{CaseRun, UnmarkedRun};
use crate::transcript::answers::Printed;

/// Takes the answers out of a program's runs.
pub(crate) struct Marker {
    /// The parts that the program answers. If both are graded and it answers one, it does not pass.
    pub(crate) parts: Vec<Part>,
    /// Where each part's answer is read.
    sources: [Source; 2],
    /// For each part that is ambiguous, the other source, which is right on every case.
    alternatives: [Option<Source>; 2],
}

impl Marker {
    /// The marker for a function, whose answer is what it returns.
    pub(crate) fn for_function(parts: &[Part], runs: &[UnmarkedRun]) -> Self {
        let mut marker = Self::reading(parts, Source::Returned);
        if let Some(part) = marker.only_part(&finished(runs)) {
            marker.parts = vec![part];
        }
        marker
    }

    /// The marker for a program that prints its answers. `has_every_case` is false if any was skipped.
    pub(crate) fn for_output(
        day: &Day,
        parts: &[Part],
        runs: &[UnmarkedRun],
        has_every_case: bool,
    ) -> Self {
        let finished = &finished(runs);
        let mut marker = Self::as_claimed(parts, finished);
        let has_finished_every_case = has_every_case && finished.len() == runs.len();
        if has_finished_every_case
            && let Some(alternatives) = marker.alternatives_that_pass(finished)
        {
            // The program is right if it needs no alternative, and ambiguous if it does.
            return Self { alternatives, ..marker };
        }
        // The program is wrong whichever numbers it means, so the rest only improves its report.
        marker.move_to_best_fit(day, finished);
        if let Some(part) = marker.only_part(finished) {
            marker = Self::as_claimed(&[part], finished);
            marker.move_to_best_fit(day, finished);
        }
        marker
    }

    pub(crate) fn mark(&self, run: UnmarkedRun) -> CaseRun {
        let [mut first, second] = Part::BOTH.map(|part| self.answer(&run, part));
        // A number with no label is stated as part 1's answer. If the other runs have shown it to be
        // part 2's, it is not part 1's as well.
        if self.has_moved(Part::Two)
            && let Some(second) = &second
        {
            first
                .take_if(|first| first.line_number == second.line_number && first.is_lone_number());
        }
        run.marked(&self.parts, [first, second])
    }

    /// The parts whose answer is ambiguous. If there is one, the program cannot be graded.
    pub(crate) fn ambiguous_parts(&self) -> impl Iterator<Item = Part> {
        Part::BOTH.into_iter().filter(|part| self.alternatives[part.index()].is_some())
    }

    /// The answer to a part that a run is marked on.
    pub(super) fn answer(&self, run: &UnmarkedRun, part: Part) -> Option<Printed> {
        if !self.parts.contains(&part) {
            return None;
        }
        self.sources[part.index()].read(run, part, &self.parts)
    }

    /// The other number that may be a run's answer to an ambiguous part.
    pub(super) fn alternative(&self, run: &UnmarkedRun, part: Part) -> Option<Printed> {
        self.alternatives[part.index()]?.read(run, part, &self.parts)
    }

    /// Whether a part's answer is read from a place that the output does not give as the answer.
    pub(super) fn has_moved(&self, part: Part) -> bool {
        matches!(self.sources[part.index()], Source::At(_))
    }

    fn reading(parts: &[Part], source: Source) -> Self {
        Self { parts: parts.into(), sources: [source; 2], alternatives: [None; 2] }
    }

    /// Reads the stated answers, unless a *rival* is wrong. A rival is a number on another line whose
    /// words mark it more clearly as the answer, such as the 36 in `Answer: 36` before a last line of
    /// `37`. The program has then claimed both numbers, so it is marked on the rival if that is wrong.
    fn as_claimed(parts: &[Part], runs: &[&UnmarkedRun]) -> Self {
        let mut marker = Self::reading(parts, Source::Stated);
        for &part in parts {
            let runs = PartOfRuns { runs, part, parts };
            if let Some(rival) = runs.disputing_rivals().find(|&rival| !runs.is_always_right(rival))
            {
                marker.sources[part.index()] = rival;
            }
        }
        marker
    }

    /// For each part whose source is not right in every run, another source that is. The other parts
    /// need none. Returns `None` if the program is wrong: some part has no such source, or gives a
    /// wrong answer under a plain label.
    fn alternatives_that_pass(&self, runs: &[&UnmarkedRun]) -> Option<[Option<Source>; 2]> {
        let mut alternatives = [None; 2];
        for &part in &self.parts {
            let runs = PartOfRuns { runs, part, parts: &self.parts };
            if runs.is_always_right(self.sources[part.index()]) {
                continue;
            }
            let alternative = if runs.is_always_right(Source::Stated) {
                // Only a rival was wrong.
                Source::Stated
            } else if runs.has_plain_label() {
                return None;
            } else {
                Source::At(runs.place_of_right_answers()?)
            };
            alternatives[part.index()] = Some(alternative);
        }
        Some(alternatives)
    }

    /// Reads each answer of a wrong program where the program most likely means it to be.
    fn move_to_best_fit(&mut self, day: &Day, runs: &[&UnmarkedRun]) {
        for &part in &self.parts {
            let runs = PartOfRuns { runs, part, parts: &self.parts };
            let source = &mut self.sources[part.index()];
            if runs.has_plain_label() {
                *source = Source::Stated;
            } else if let Some(place) = best_fit(day, runs, *source) {
                *source = Source::At(place);
            }
        }
    }

    /// The one part that the program answers, if two are graded and it answers only one.
    fn only_part(&self, runs: &[&UnmarkedRun]) -> Option<Part> {
        let has_value = |run: &UnmarkedRun, part| {
            self.answer(run, part)
                .is_some_and(|answer| answer.number.is_some() || run.case.takes_text())
        };
        let is_given = |part| runs.iter().any(|run| has_value(run, part));
        if self.parts.len() == 1 || !Part::BOTH.into_iter().any(is_given) {
            return None;
        }
        let is_answered = |part| is_given(part) && !self.repeats_other_part(runs, part);
        if !is_answered(Part::One) {
            Some(Part::Two)
        } else if is_answered(Part::Two) {
            None
        } else {
            Some(self.part_of_only_answer(runs))
        }
    }

    /// The part that a program's only answer is meant for. It has been read as part 1's, but is taken
    /// for part 2's if it has no label and is right for part 2 more often.
    fn part_of_only_answer(&self, runs: &[&UnmarkedRun]) -> Part {
        let [as_first, as_second] = Part::BOTH.map(|part| self.times_right(runs, Part::One, part));
        if as_second > as_first && !self.is_named(runs, Part::One) { Part::Two } else { Part::One }
    }

    /// Whether what is read for `part` is only the other part's answer again. A program that solves one
    /// part may print its answer twice: as its last round's count, and then as the result.
    fn repeats_other_part(&self, runs: &[&UnmarkedRun], part: Part) -> bool {
        let is_always_answer_to_other =
            |read_for: Part| self.times_right(runs, read_for, read_for.other()) == runs.len();
        let has_other_parts_answer = is_always_answer_to_other(part);
        // If the reverse holds too, both parts are answered, and the two are only swapped.
        let is_swapped = is_always_answer_to_other(part.other());
        // A single wrong answer may equal the other part's by chance, so two are needed.
        let times_wrong = runs.len() - self.times_right(runs, part, part);
        has_other_parts_answer && times_wrong >= 2 && !is_swapped && !self.is_named(runs, part)
    }

    /// Counts the runs in which the number that is read as the answer to the part `read_for` is the
    /// right answer to the part `right_for`.
    fn times_right(&self, runs: &[&UnmarkedRun], read_for: Part, right_for: Part) -> usize {
        runs.iter()
            .filter(|run| run.case.is_right(right_for, self.answer(run, read_for).as_ref()))
            .count()
    }

    /// Whether the program says which of its answers is this part's.
    fn is_named(&self, runs: &[&UnmarkedRun], part: Part) -> bool {
        self.sources[part.index()] != Source::Returned
            && runs.iter().any(|run| run.answers.named(part).is_some())
    }
}

/// The runs that exited successfully.
fn finished(runs: &[UnmarkedRun]) -> Vec<&UnmarkedRun> {
    runs.iter().filter(|run| run.run.succeeded()).collect_vec()
}
