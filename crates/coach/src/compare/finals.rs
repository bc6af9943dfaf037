//! The final answers in output that may also have rounds.

use puzzle_core::Part;

use crate::transcript::answers::{Answers, Printed};
use crate::transcript::sentence::Sentence;

#[derive(Default)]
pub(super) struct Finals {
    answers: Answers,
    numbered_lines: usize,
    /// Whether any line has had several numbers, besides the day's own in front.
    has_tuples: bool,
}

impl Finals {
    pub(super) fn add(&mut self, line: &str, sentence: &Sentence, day: u8) {
        self.numbered_lines += usize::from(!sentence.numbers.is_empty());
        self.has_tuples |= matches!(sentence.numbers[..], [first, _, ..] if first != day.into());
        self.answers.add(line, sentence);
    }

    /// Whether `number` is the answer to `part`, if the program solves that alone or both.
    pub(super) fn has(&self, part: Part, number: Option<u64>) -> bool {
        let readings =
            [self.answers.of(&[part]).remove(0), self.answers.of(&Part::BOTH).remove(part.index())];
        readings.iter().flatten().any(|printed| printed.number == number.map(i128::from))
    }

    pub(super) fn labelled(&self, part: Part) -> Option<Printed> {
        self.answers.of(&[part]).remove(0).filter(|printed| printed.is_labelled)
    }

    /// The labelled answers, and the others too if the output has no further numbers. A lone one is
    /// for `part`, and so is a last one that is part 1's right answer.
    pub(super) fn sure(&self, part: Part, first_answer: Option<u64>) -> Vec<(Part, Printed)> {
        let both = self.answers.of(&Part::BOTH);
        let last = both.iter().flatten().last().and_then(|printed| printed.number);
        let is_one_answer = both.contains(&None) || last == first_answer.map(i128::from);
        let has_labels = both.iter().flatten().any(|printed| printed.is_labelled);
        let parts = if is_one_answer && !has_labels { &[part][..] } else { &Part::BOTH };
        let has_only_answers = self.numbered_lines <= 2 && !self.has_tuples;
        let found =
            parts.iter().zip(self.answers.of(parts)).filter_map(|(&part, it)| Some((part, it?)));
        found.filter(|(_, printed)| printed.is_labelled || has_only_answers).collect()
    }
}
