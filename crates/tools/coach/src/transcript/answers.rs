//! Finds the answers that a program states, which are the ones that `grade` marks. It goes by the
//! words, and never sees a right answer.
//!
//! A part's answer is on the last line that is labelled with the part. Without a label, it is on the
//! last line under the part's heading. Without a heading either, it is on the last line of all, or on
//! one of the last two lines if both parts are answered. Lines with no possible answer do not count.
//!
//! ```text
//! Part 1: 37          labelled, so this is part 1's answer
//! --- Part 2 ---      a heading
//! Answer: 26          called the answer but not last, so it is a *rival*
//! Total: 71           the last line under the heading, so this is part 2's answer
//! Rounds: 6           passed over, since it only counts rounds
//! ```
//!
//! A program that gives an answer and a rival has not said clearly which it means. How clearly the
//! words give a number as the answer is its [`Emphasis`], which is `Aside` for a number that cannot
//! be one.

use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_core::{Part, Style};

use super::emphasis::{ANSWER_WORDS, Emphasis, Number, numbers_in};
use super::sentence::{Sentence, abridged, is_among, sentences};

/// What programming languages print in place of a number that they do not have.
const NO_VALUES: &str = "none null nil nan undefined";

/// A line that holds an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    /// The line, which may not be safe to print.
    pub line: String,
    /// The number of the line, counted from 1.
    pub line_number: usize,
    /// The number that it gives as the answer.
    pub number: Option<i128>,
    /// Whether it is labelled with its part.
    pub is_labelled: bool,
    /// How clearly the line gives `number` as the answer.
    pub(crate) emphasis: Emphasis,
    /// All its numbers.
    pub(crate) numbers: Vec<Number>,
}

impl Printed {
    /// A line whose answer is the number that its words mark most clearly, or else its last.
    fn new(line: &str, line_number: usize, numbers: Vec<Number>) -> Self {
        let clearest = numbers.iter().max_by_key(|number| number.emphasis);
        Self {
            line: line.trim().into(),
            line_number,
            number: clearest.map(|number| number.value),
            is_labelled: false,
            emphasis: clearest.map_or(Emphasis::Plain, |number| number.emphasis),
            numbers,
        }
    }

    /// A line whose answer is `value`, whatever its words say.
    pub(super) fn with_value(line: &str, line_number: usize, value: i128) -> Self {
        Self::new(line, line_number, vec![Number { value, emphasis: Emphasis::Plain }])
    }

    /// What a function has returned. It has to be the number itself, and not a list or a sentence
    /// that ends in it. Anything else is an answer only if the puzzle `takes_text` as its answer.
    pub(crate) fn returned(value: &str, takes_text: bool) -> Option<Self> {
        let value = value.trim();
        let line_number = 1;
        match value.strip_suffix(".0").unwrap_or(value).parse() {
            Ok(number) => Some(Self::with_value(value, line_number, number)),
            Err(_) => takes_text.then(|| Self::new(value, line_number, Vec::new())),
        }
    }

    /// Whether this answer is `expected`. A number has to be equal, and a text has to end the line.
    pub fn gives(&self, expected: &str) -> bool {
        match expected.parse() {
            Ok(number) => self.number == Some(number),
            Err(_) => self
                .line
                .strip_suffix(expected)
                .is_some_and(|label| !label.ends_with(char::is_alphanumeric)),
        }
    }

    /// Whether the label is directly followed by the line's only answer, as in `Part 1: 37`. The
    /// dash in `Part 1 -37` may be no sign, so a negative number does not count.
    pub(crate) fn has_plain_label(&self) -> bool {
        self.emphasis == Emphasis::Labelled
            && self.possible_answers().count() == 1
            && self.number >= Some(0)
    }

    /// Whether the line has one number, and no label.
    pub(crate) fn is_lone_number(&self) -> bool {
        self.numbers.len() == 1 && !self.is_labelled
    }

    fn possible_answers(&self) -> impl Iterator<Item = &Number> {
        self.numbers.iter().filter(|number| number.emphasis != Emphasis::Aside)
    }

    /// The line as two answers, if it has two possible answers and its words mark both equally
    /// clearly.
    fn as_two_answers(&self) -> Option<[Self; 2]> {
        let pair = self.possible_answers().collect_array::<2>()?;
        let with_number = |number: &Number| Self { number: Some(number.value), ..self.clone() };
        (pair[0].emphasis == pair[1].emphasis).then(|| pair.map(with_number))
    }
}

/// A line that may be a final answer.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) answer: Printed,
    /// The earlier lines whose words mark a number more clearly, the clearest last.
    pub(crate) rivals: Vec<Printed>,
}

/// The lines under one part's heading, or those under none.
#[derive(Clone, Debug, Default)]
struct Section {
    /// The last two lines with a possible answer, in order.
    last_two: Vec<Statement>,
    /// The last line with each emphasis above `Plain`. These are the rivals of later, less clear lines.
    marked: BTreeMap<Emphasis, Printed>,
}

impl Section {
    fn add(&mut self, answer: Printed) {
        let clearer = self.marked.values().filter(|other| other.emphasis > answer.emphasis);
        let rivals = clearer.cloned().collect();
        if answer.emphasis > Emphasis::Plain {
            self.marked.insert(answer.emphasis, answer.clone());
        }
        if self.last_two.len() == Part::BOTH.len() {
            self.last_two.remove(0);
        }
        self.last_two.push(Statement { answer, rivals });
    }

    /// The last two lines as the answers to both parts, or the one line as one or both of them.
    fn both_answers(&self) -> [Option<Statement>; 2] {
        match &self.last_two[..] {
            [first, second] => {
                // The lines up to part 1's answer are not about part 2.
                let mut second = second.clone();
                second.rivals.retain(|rival| rival.line_number > first.answer.line_number);
                [Some(first.clone()), Some(second)]
            }
            [lone] => match lone.answer.as_two_answers() {
                Some(answers) => {
                    answers.map(|answer| Some(Statement { answer, rivals: Vec::new() }))
                }
                None => [Some(lone.clone()), None],
            },
            _ => [None, None],
        }
    }
}

/// The lines so far that could be the final answers.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    /// The day's words, such as `occupied` for what it counts.
    style: Option<&'static Style>,
    /// Whether the answer may be text, so that a line needs no number to be an answer.
    takes_text: bool,
    /// The last line that is labelled with each part.
    labelled: [Option<Statement>; 2],
    /// The part whose heading the lines are now under.
    heading: Option<Part>,
    /// The lines under each part's heading.
    headed: [Section; 2],
    unheaded: Section,
}

impl Answers {
    pub(crate) fn new(style: Option<&'static Style>, takes_text: bool) -> Self {
        Self {
            style,
            takes_text,
            labelled: [None, None],
            heading: None,
            headed: Default::default(),
            unheaded: Section::default(),
        }
    }

    /// Reads a program's whole output.
    pub(crate) fn in_output(output: &str, style: Option<&'static Style>, takes_text: bool) -> Self {
        let mut answers = Self::new(style, takes_text);
        for (line, line_number) in output.lines().zip(1..) {
            let line = &abridged(line);
            for sentence in sentences(line) {
                if reports_no_number(line, &sentence, style) {
                    answers.add_answer(sentence.part, Printed::new(line, line_number, Vec::new()));
                } else {
                    answers.add(line, line_number, &sentence);
                }
            }
        }
        answers
    }

    /// Reads the next sentence, which is all or some of `line`.
    pub(crate) fn add(&mut self, line: &str, line_number: usize, sentence: &Sentence) {
        let is_text = self.takes_text && !sentence.words.is_empty();
        if !is_text && sentence.numbers.is_empty() {
            return self.add_heading(sentence.part);
        }
        let printed = Printed::new(line, line_number, numbers_in(sentence, self.style));
        if is_text {
            self.add_answer(sentence.part, printed);
        } else if printed.emphasis == Emphasis::Aside {
            self.add_heading(sentence.part);
        } else if let Some(part) = sentence.part
            && !is_tied_to_label(&printed, sentence)
        {
            self.add_possible_title(part, printed);
        } else {
            self.add_answer(sentence.part, printed);
        }
    }

    /// Takes a line with no possible answer as the heading of the part that it names, if any.
    fn add_heading(&mut self, named_part: Option<Part>) {
        // After `Part 1: 37`, a line such as `Part 1 took 5 ms` is no heading.
        if let Some(part) = named_part
            && self.labelled[part.index()].is_none()
        {
            self.heading = Some(part);
        }
    }

    fn add_answer(&mut self, label: Option<Part>, printed: Printed) {
        match label {
            Some(part) => self.add_labelled(part, printed),
            None => self.current_section().add(printed),
        }
    }

    fn add_labelled(&mut self, part: Part, printed: Printed) {
        let answer = Printed { is_labelled: true, ..printed };
        self.labelled[part.index()] = Some(Statement { answer, rivals: Vec::new() });
        match part {
            // Unlabelled lines after part 1's answer may hold part 2's, so they go under no heading.
            // Earlier ones cannot, so they are forgotten.
            Part::One => {
                self.heading = None;
                self.unheaded = Section::default();
            }
            Part::Two => self.heading = Some(Part::Two),
        }
    }

    /// Takes a line such as `Part 1 gives 37` or `Part 1, CS 101` both as a heading and as the first
    /// line under that heading, since its number may or may not be the answer. It is also a rival to
    /// an earlier labelled answer.
    fn add_possible_title(&mut self, part: Part, printed: Printed) {
        let printed = Printed { emphasis: Emphasis::NamesPart, ..printed };
        if let Some(labelled) = &mut self.labelled[part.index()] {
            labelled.rivals = vec![printed.clone()];
        }
        self.heading = Some(part);
        self.current_section().add(printed);
    }

    fn current_section(&mut self) -> &mut Section {
        match self.heading {
            Some(part) => &mut self.headed[part.index()],
            None => &mut self.unheaded,
        }
    }

    /// The answer that the program itself assigns to a part, by a label or a heading.
    pub(crate) fn named(&self, part: Part) -> Option<&Statement> {
        self.labelled[part.index()].as_ref().or(self.headed[part.index()].last_two.last())
    }

    /// The answer to each part, by its index, if the program answers `parts`.
    pub(crate) fn stated(&self, parts: &[Part]) -> [Option<Statement>; 2] {
        if parts.len() == Part::BOTH.len() && self.named(Part::Two).is_none() {
            if self.named(Part::One).is_none() {
                return self.unheaded.both_answers();
            }
            // A lone heading such as `Parts 1 and 2` may have both answers under it.
            if self.labelled[Part::One.index()].is_none() {
                return self.headed[Part::One.index()].both_answers();
            }
        }
        Part::BOTH.map(|part| {
            if !parts.contains(&part) {
                return None;
            }
            self.named(part).or(self.unheaded.last_two.last()).cloned()
        })
    }

    /// The answers of [`Self::stated`], in the order of their parts and without their rivals.
    pub(crate) fn of(&self, parts: &[Part]) -> Vec<(Part, Printed)> {
        let stated = Part::BOTH.into_iter().zip(self.stated(parts));
        stated.filter_map(|(part, statement)| Some((part, statement?.answer))).collect()
    }
}

/// Whether a line is like `Total: None` or `Answer: []`. That is a stated answer too, or else a
/// program that loses its result would pass on the count of its last round.
fn reports_no_number(line: &str, sentence: &Sentence, style: Option<&Style>) -> bool {
    let line = line.to_lowercase();
    let Some((name, value)) = line.rsplit_once([':', '=']) else { return false };
    let name = name.split_whitespace().last().unwrap_or_default();
    let value = value.trim();
    let is_named = is_among(ANSWER_WORDS, name) || style.is_some_and(|style| style.counted == name);
    let is_no_value = is_among(NO_VALUES, value.trim_matches(|c: char| !c.is_alphabetic()));
    sentence.numbers.is_empty() && !value.is_empty() && (is_named || is_no_value)
}

/// Whether a sentence that names a part gives its number as that part's answer. `Part 1: 37` and
/// `Part 1 total: 37` do. The title `Part 1, CS 101` and the round `Part 1, round 2: 20` do not.
fn is_tied_to_label(printed: &Printed, sentence: &Sentence) -> bool {
    let numbers = printed.numbers.iter().zip(&sentence.surroundings);
    let mut after_label = numbers.filter(|(_, surroundings)| surroundings.is_after_label);
    after_label.next().is_some_and(|(first, surroundings)| match first.emphasis {
        Emphasis::Aside => false,
        // A number that no word names needs a colon or an equals sign before it.
        Emphasis::Plain => surroundings.is_introduced,
        _ => true,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(output: &str, parts: &[Part]) -> Vec<Option<i128>> {
        let stated = Answers::in_output(output, day11_seats::DAY.style, false).stated(parts);
        parts.iter().map(|part| stated[part.index()].as_ref()?.answer.number).collect()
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
            "Part1-2037\n[3 ms] Part2-26\nTime taken: 3",
            "No change this time, occupied: 2037\n12 ms: 26",
            "Part 1: 2037\nPart 1 took 5 seconds\n26\n0:00:01\n9e-05\n3µs",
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
            ("Part 1: 37 (12,34 ms)\nTime: 1,5\n0.000", Some(37)),
            ("The answer I got is 26\n37", Some(37)),
            ("first 5 second 37", Some(37)),
            ("37 (or 5)", Some(37)),
            ("37 occupied 34 empty", Some(37)),
            ("occupied=37 empty=34", Some(37)),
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
        let printed = Answers::in_output("Part 1: ab,cd", None, true).of(&[Part::One]).remove(0).1;
        assert_eq!(["ab,cd", "b,cd", "ab"].map(|text| printed.gives(text)), [true, false, false]);
    }
}
