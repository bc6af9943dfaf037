//! The one reader of final answers. It goes by what a program says, and never sees a right answer.
//!
//! A part's answer is on the last line that is labelled with the part, or else on the last line
//! under its heading, or else on the last line of all, or of the last two for both parts. Of the
//! numbers on that line, it is the one that the words mark as the answer (`emphasis`), or the last.

use itertools::Itertools;
use puzzle_core::{Part, Style};

use super::emphasis::{Emphasis, Number, numbers_in};
use super::sentence::Sentence;

/// A line that holds an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    /// The line, which may not be safe to print.
    pub line: String,
    /// The number of the line, counted from 1.
    pub line_number: usize,
    /// The number that it gives as the answer.
    pub number: Option<i128>,
    /// Whether it names its part.
    pub is_labelled: bool,
    /// All its numbers, and the index of `number` among them.
    pub(crate) numbers: Vec<Number>,
    pub(crate) column: usize,
}

impl Printed {
    fn new(line: &str, line_number: usize, numbers: Vec<Number>) -> Self {
        // Only a word such as `answer` or `occupied` puts a number before a later one.
        let column = numbers.iter().position_max_by_key(|number| match number.emphasis {
            Emphasis::Other => Emphasis::Plain,
            emphasis => emphasis,
        });
        Self {
            line: line.trim().into(),
            line_number,
            number: column.map(|column| numbers[column].value),
            is_labelled: false,
            numbers,
            column: column.unwrap_or(0),
        }
    }

    /// What a function has returned. It has to be the number itself, and not a list or a sentence
    /// that ends in it.
    pub(crate) fn returned(value: &str, takes_text: bool) -> Option<Self> {
        let value = value.trim();
        let number = value.strip_suffix(".0").unwrap_or(value).parse().ok();
        let number = number.map(|value| Number { value, emphasis: Emphasis::Labelled });
        (takes_text || number.is_some()).then(|| Self::new(value, 1, Vec::from_iter(number)))
    }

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

    /// How clearly the line gives its number as the answer.
    pub(crate) fn emphasis(&self) -> Emphasis {
        self.numbers.get(self.column).map_or(Emphasis::Plain, |number| number.emphasis)
    }

    /// The same line, with another of its numbers as the answer.
    pub(crate) fn with_column(&self, column: usize) -> Self {
        Self { number: Some(self.numbers[column].value), column, ..self.clone() }
    }

    /// The indices of the numbers that are not said to be something else.
    pub(crate) fn answer_columns(&self) -> impl Iterator<Item = usize> {
        self.numbers.iter().positions(|number| number.emphasis != Emphasis::Aside)
    }

    /// A key that orders answers as they were printed.
    pub(crate) fn position(&self) -> (usize, usize) {
        (self.line_number, self.column)
    }

    /// Whether this line takes the place of an earlier one as the program's last word.
    fn supersedes(&self, earlier: &Self) -> bool {
        self.emphasis() > Emphasis::Other || earlier.emphasis() < Emphasis::Answer
    }
}

/// The lines so far that could be the final answers.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    style: Option<&'static Style>,
    /// Whether the answer may be text, so that a line needs no number to be an answer.
    takes_text: bool,
    labelled: [Option<Printed>; 2],
    /// The part whose heading was the latest, and the last answer under each heading.
    heading: Option<Part>,
    headed: [Option<Printed>; 2],
    /// The last two answers without a label, in order.
    unlabelled: Vec<Printed>,
    /// The last line whose numbers are all said to be something else.
    aside: Option<Printed>,
}

impl Answers {
    pub(crate) fn new(style: Option<&'static Style>, takes_text: bool) -> Self {
        Self {
            style,
            takes_text,
            labelled: [None, None],
            heading: None,
            headed: [None, None],
            unlabelled: Vec::new(),
            aside: None,
        }
    }

    /// Reads the next sentence. If that could be an answer and has no label, it is returned.
    pub(crate) fn add(
        &mut self,
        line: &str,
        line_number: usize,
        sentence: &Sentence,
    ) -> Option<Printed> {
        if sentence.numbers.is_empty() && (sentence.words.is_empty() || !self.takes_text) {
            self.heading = sentence.part.or(self.heading);
            return None;
        }
        let printed = Printed::new(line, line_number, numbers_in(line, sentence, self.style));
        if printed.emphasis() == Emphasis::Aside && !self.takes_text {
            match sentence.part {
                Some(part) => self.heading = Some(part),
                None => self.aside = Some(printed),
            }
            return None;
        }
        if let Some(part) = sentence.part {
            self.labelled[part.index()] = Some(Printed { is_labelled: true, ..printed });
            return None;
        }
        if let Some(part) = self.heading {
            let last = &mut self.headed[part.index()];
            if last.as_ref().is_none_or(|last| printed.supersedes(last)) {
                *last = Some(printed.clone());
            }
        }
        if self.unlabelled.last().is_none_or(|last| printed.supersedes(last)) {
            self.unlabelled.drain(..self.unlabelled.len().saturating_sub(1));
            self.unlabelled.push(printed.clone());
        }
        Some(printed)
    }

    /// The part whose heading was the latest.
    pub(crate) fn heading(&self) -> Option<Part> {
        self.heading
    }

    /// Whether each part has a heading with an answer under it. A lone heading may be a title, with
    /// both answers under it.
    pub(crate) fn has_headings(&self) -> bool {
        self.headed.iter().all(Option::is_some)
    }

    /// The answer that the program itself assigns to a part, by a label or a heading.
    pub(crate) fn named(&self, part: Part) -> Option<&Printed> {
        let headed = self.headed[part.index()].as_ref().filter(|_| self.has_headings());
        self.labelled[part.index()].as_ref().or(headed)
    }

    /// Returns the answer to each of `parts`. Those that are not named take the last lines, in order.
    pub(crate) fn of(&self, parts: &[Part]) -> Vec<Option<Printed>> {
        let mut lines = self.unlabelled.iter().collect_vec();
        if let Some(first) = self.named(Part::One) {
            // What comes before part 1's answer is not part 2's.
            lines.retain(|line| line.line_number > first.line_number);
        } else if lines.is_empty() && self.named(Part::Two).is_none() {
            lines.extend(&self.aside);
        }
        let unnamed = parts.iter().filter(|&&part| self.named(part).is_none()).count();
        let mut last = lines.into_iter().tail(unnamed);
        parts.iter().map(|&part| self.named(part).or_else(|| last.next()).cloned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use puzzle_core::{Shape, State};

    use super::*;
    use crate::transcript::sentence::sentences;

    const STYLE: Style = Style {
        shape: Shape::Square,
        round: "round",
        counted: "occupied",
        default_part: Part::One,
        states: &[State { symbol: 'L', colour: [0; 3] }, State { symbol: '#', colour: [0; 3] }],
        blinks: false,
        golly_rule: None,
    };

    fn read(output: &str, takes_text: bool) -> Answers {
        let mut answers = Answers::new(Some(&STYLE), takes_text);
        for (line, line_number) in output.lines().zip(1..) {
            for sentence in sentences(line) {
                answers.add(line, line_number, &sentence);
            }
        }
        answers
    }

    fn numbers(output: &str, parts: &[Part]) -> Vec<Option<i128>> {
        let answers = read(output, false);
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
            "First: 2037 Second: 26",
            "Second star 26\nFirst star 2037",
            "AoC 2020 day 11, part 1\n2037\n2020 Day 11 Part 2 (limit 5):\n26",
            "Part 1: 2037 after 5 tries\nPart 2: 6 rounds, 26 seats\nPart 1 took 5 rounds",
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
            ("first 5 second 37", Some(37)),
            ("37 (or 5)", Some(37)),
            ("37\ndebug 5", Some(37)),
            ("Answer: 37\nchanges 5", Some(37)),
            ("Occupied: 37\nEmpty: 34", Some(37)),
            ("37 occupied 34 empty", Some(37)),
            ("occupied=37 empty=34", Some(37)),
            ("Counter({'#': 37, 'L': 34})", Some(37)),
            ("Empty seats: 34", Some(34)),
            ("Part 2: 26", None),
            ("Part 1", None),
            ("0.5\n12 ms", None),
        ] {
            assert_eq!(numbers(output, &[Part::One]), [expected], "{output}");
        }
    }

    #[test]
    fn a_text_answer_is_the_end_of_its_line() {
        let printed = read("Part 1: ab,cd", true).of(&[Part::One]).remove(0).unwrap();
        assert_eq!(["ab,cd", "b,cd", "ab"].map(|text| printed.gives(text)), [true, false, false]);
    }
}
