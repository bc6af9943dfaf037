//! Rates each number of a line by how clearly the words around it give it as the answer.

use itertools::Itertools;
use puzzle_core::Style;

use super::sentence::{ROUND_WORDS, Sentence, is_among};

const ANSWER_WORDS: &str = "answer result solution";
/// Words that leave open what a number counts.
const PLAIN_WORDS: &str = "count total number final is are seat tile cell taken";
/// Words for the cells that are not the counted ones.
const OTHER_TALLY_WORDS: &str = "empty free vacant unoccupied white";
/// Words that a title puts before the year.
const TITLE_WORDS: &str = "aoc code";
const DEBUG_WORDS: &str = "debug dbg";
/// A word goes with a number that is at most this many words away.
const REACH: usize = 2;

/// How clearly a number is given as the answer, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    /// It is said to be something else, as in `Day 11`, `5 rounds`, `34 empty` or `debug 37`.
    Aside,
    /// It follows a word that says nothing to us, as in `changes: 5`.
    Other,
    /// It stands alone, or after a word such as `total`.
    Plain,
    /// It is said to be what the puzzle counts, as in `37 occupied` or `{'#': 37}`.
    Counted,
    /// It is called the answer.
    Answer,
    /// It directly follows the name of its part.
    Labelled,
}

/// A whole number in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) value: i128,
    pub(crate) emphasis: Emphasis,
}

/// Returns the numbers of one sentence of `line`. `style` has the day's own words and symbols.
pub(crate) fn numbers_in(line: &str, sentence: &Sentence, style: Option<&Style>) -> Vec<Number> {
    let words = &sentence.words;
    let indices = words.iter().positions(|word| word == "#").collect_vec();
    let rounds = indices.iter().copied().filter(|&at| is_round(sentence, at)).collect_vec();
    let named_by = |list: &str| {
        let names = words.iter().positions(|word| is_among(list, word));
        names.filter_map(|name| sentence.number_beside(name, REACH, &rounds)).collect_vec()
    };
    let answers = named_by(ANSWER_WORDS);
    let counts = named_by(style.map_or("", |style| style.counted));
    let other_tallies = named_by(OTHER_TALLY_WORDS);
    let is_heading = sentence.part.is_some() && line.trim_end().ends_with(':');
    let debugging_from = words.iter().position(|word| is_among(DEBUG_WORDS, word));

    let mut numbers = Vec::new();
    for (column, &at) in indices.iter().enumerate() {
        let surroundings = sentence.surroundings[column];
        let by_symbol = surroundings.symbol.zip(style).and_then(|(key, style)| keyed(key, style));
        let is_debugging = debugging_from.is_some_and(|start| start < at);
        let emphasis = if is_heading || is_debugging || rounds.contains(&at) {
            Emphasis::Aside
        } else if answers.contains(&at) {
            Emphasis::Answer
        } else if other_tallies.contains(&at) && !counts.contains(&at) {
            Emphasis::Aside
        } else if surroundings.follows_label {
            Emphasis::Labelled
        } else if counts.contains(&at) {
            Emphasis::Counted
        } else if let Some(emphasis) = by_symbol {
            emphasis
        } else if surroundings.is_in_parenthesis {
            Emphasis::Aside
        } else if words[..at].last().is_none_or(|word| word == "#" || is_among(PLAIN_WORDS, word)) {
            Emphasis::Plain
        } else {
            Emphasis::Other
        };
        numbers.push(Number { value: sentence.numbers[column], emphasis });
    }
    numbers
}

/// Whether the number at this index numbers a round or the puzzle, as in `round 5`, `5 rounds` and
/// `AoC 2020`. Neither number in `37 rounds: 5` does.
fn is_round(sentence: &Sentence, at: usize) -> bool {
    let Sentence { words, marks, .. } = sentence;
    let is_word = |index: usize, list| words.get(index).is_some_and(|word| is_among(list, word));
    let is_spaced = |index: usize| marks.get(index) == Some(&' ');
    let follows = |list, back| at.checked_sub(back).is_some_and(|index| is_word(index, list));

    // In `5 rounds 37`, the word belongs to the number before it.
    let word_is_taken = at >= 2 && words[at - 2] == "#" && follows("after", 3);
    let follows_its_word = is_spaced(at) && (follows(ROUND_WORDS, 1) || follows(TITLE_WORDS, 1));
    let word_has_own_number = words.get(at + 2).is_some_and(|word| word == "#")
        && (":=".contains(marks[at + 2]) || (is_spaced(at + 2) && at > 0));
    let precedes_its_word = is_word(at + 1, ROUND_WORDS)
        && is_spaced(at + 1)
        && (follows("after", 1) || !word_has_own_number);
    (follows_its_word && !word_is_taken) || precedes_its_word
}

/// The emphasis of a number whose key is a cell's symbol. A day counts the last of its states.
fn keyed(key: char, style: &Style) -> Option<Emphasis> {
    let state = style.states.iter().position(|state| state.symbol.eq_ignore_ascii_case(&key))?;
    Some(if state + 1 == style.states.len() { Emphasis::Counted } else { Emphasis::Aside })
}
