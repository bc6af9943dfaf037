//! Picks the final answers out of whatever a program prints.

use itertools::Itertools;
use puzzle_core::Part;

use super::sentence::{Sentence, abridged, sentences};

/// A line that holds an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    /// The line, which may not be safe to print.
    pub line: String,
    /// The last whole number in it.
    pub number: Option<i128>,
    /// Whether it names its part.
    pub is_labelled: bool,
}

impl Printed {
    /// Whether this is `expected`: the same number, or for a text the end of the line.
    pub fn gives(&self, expected: &str) -> bool {
        match expected.parse() {
            Ok(number) => self.number == Some(number),
            Err(_) => self
                .line
                .strip_suffix(expected)
                .is_some_and(|label| !label.ends_with(char::is_alphanumeric)),
        }
    }
}

/// The lines so far that could be the final answers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answers {
    /// Whether the answer may be text, so that a line needs no number to be an answer.
    takes_text: bool,
    labelled: [Option<Printed>; 2],
    /// The part whose heading was the latest, and the last answer under each heading.
    heading: Option<Part>,
    headed: [Option<Printed>; 2],
    /// The last two answers without a label, in order.
    unlabelled: Vec<Printed>,
}

impl Answers {
    pub(crate) fn new(takes_text: bool) -> Self {
        Self { takes_text, ..Self::default() }
    }

    /// Reads the next line.
    pub(crate) fn read(&mut self, line: &str) {
        let line = &abridged(line);
        sentences(line).iter().for_each(|sentence| self.add(line, sentence));
    }

    pub(crate) fn add(&mut self, line: &str, Sentence { part, words, numbers, .. }: &Sentence) {
        if numbers.is_empty() && (words.is_empty() || !self.takes_text) {
            self.heading = part.or(self.heading);
            return;
        }
        let printed = Printed {
            line: line.trim().into(),
            number: numbers.last().copied(),
            is_labelled: part.is_some(),
        };
        if let Some(part) = part {
            self.labelled[part.index()] = Some(printed);
            return;
        }
        if let Some(part) = self.heading {
            self.headed[part.index()] = Some(printed.clone());
        }
        self.unlabelled.drain(..self.unlabelled.len().saturating_sub(1));
        self.unlabelled.push(printed);
    }

    /// Returns each part's labelled answer. Parts without one take the last lines, in order.
    pub(crate) fn of(&self, parts: &[Part]) -> Vec<Option<Printed>> {
        // A lone heading may be a title, with both answers under it.
        let has_headings = self.headed.iter().all(Option::is_some);
        let named = |part: &Part| {
            self.labelled[part.index()]
                .as_ref()
                .or(self.headed[part.index()].as_ref().filter(|_| has_headings))
        };
        let mut last =
            self.unlabelled.iter().tail(parts.iter().filter(|part| named(part).is_none()).count());
        parts.iter().map(|part| named(part).or_else(|| last.next()).cloned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(output: &str, parts: &[Part]) -> Vec<Option<i128>> {
        let mut answers = Answers::default();
        output.lines().for_each(|line| answers.read(line));
        answers.of(parts).into_iter().map(|printed| printed?.number).collect()
    }

    #[test]
    fn both_answers_are_found_however_they_are_printed() {
        for output in [
            "5\n2037\n26\ndone",
            "Puzzle 1: 2037\ndebug 7\nPuzzle 2: 26\n3",
            "Part 2 - occupied seats: 26 (12 ms)\nPART ONE:2,037 in 0.5",
            "Day 11, part1=2037, part2=26",
            "--- Part 1 ---\n2037\n--- Part 2 ---\nround 6\n26",
            "Part 1\n2037\n26",
            "Part1-2037\n[3 ms] Part2-26\nTime taken: 3\nTotal time for part 2: 4",
            "No change this time, occupied: 2037\n12 ms: 26",
            "Part 1: 2037\nPart 1 took 5 seconds\n26\nTime: 17\n0:00:01\n9e-05\n3µs",
        ] {
            assert_eq!(numbers(output, &Part::BOTH), [Some(2037), Some(26)], "{output}");
        }
    }

    #[test]
    fn one_answer_is_the_last_unless_it_is_labelled() {
        for (output, expected) in [
            ("7\n37", Some(37)),
            ("Part 1: 37\n26", Some(37)),
            ("Answer: 2", Some(2)),
            ("answer 1", Some(1)),
            ("x = -4.", Some(-4)),
            ("37.0", Some(37)),
            ("np.float64(37.0)", Some(37)),
            ("array([37], dtype=int64)", Some(37)),
            ("Part 1: 37 (12,34 ms)\nTime: 1,5\n0.000", Some(37)),
            ("The answer I got is 26\n37", Some(37)),
            ("Part 2: 26", None),
            ("Part 1", None),
            ("0.5\n12 ms", None),
        ] {
            assert_eq!(numbers(output, &[Part::One]), [expected], "{output}");
        }
    }

    #[test]
    fn a_text_answer_is_the_end_of_its_line() {
        let mut answers = Answers::new(true);
        answers.read("Part 1: ab,cd");
        let printed = answers.of(&[Part::One]).remove(0).unwrap();
        assert_eq!(["ab,cd", "b,cd", "ab"].map(|text| printed.gives(text)), [true, false, false]);
    }
}
