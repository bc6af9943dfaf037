//! Rates each number of a line by how clearly the words around it give it as the answer.
//!
//! ```text
//! Round 5: 37 alive of 71
//!       |  |           `- Plain
//!       |  `- Counted
//!       `- Aside
//! ```

use itertools::Itertools;
use puzzle_core::Style;

use super::sentence::{ROUND_WORDS, Sentence, is_among};

/// What programs call their answer.
pub(super) const ANSWER_WORDS: &str = "answer result solution";
/// A word goes with a number that is at most this many words away.
const REACH: usize = 2;

/// How clearly a number is given as the answer, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    /// It is no answer. It counts rounds, as in `Day 11` and `5 rounds`, or is a remark in brackets,
    /// as the 5 in `37 (or 5)` is.
    Aside,
    /// No word says what it is.
    Plain,
    /// It is said to be what the puzzle counts, as in `37 alive`.
    Counted,
    /// It is called the answer.
    Answer,
    /// Its line names a part, but may be only a title, as `Part 1, CS 101` is.
    NamesPart,
    /// It directly follows the name of its part.
    Labelled,
}

/// A whole number in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) value: i128,
    pub(crate) emphasis: Emphasis,
}

/// Returns the numbers of a sentence. `style` has the day's word for what is counted.
pub(crate) fn numbers_in(sentence: &Sentence, style: Option<&Style>) -> Vec<Number> {
    let words = &sentence.words;
    // Among a sentence's words, `#` stands for each number.
    let indices = words.iter().positions(|word| word == "#").collect_vec();
    let rounds = indices.iter().copied().filter(|&at| counts_rounds(sentence, at)).collect_vec();
    let named_by = |list: &str| {
        let names = words.iter().positions(|word| is_among(list, word));
        names.filter_map(|name| sentence.number_beside(name, REACH, &rounds)).collect_vec()
    };
    let answers = named_by(ANSWER_WORDS);
    let counts = named_by(style.map_or("", |style| style.counted));

    let mut numbers = Vec::new();
    for (column, at) in indices.iter().enumerate() {
        let surroundings = sentence.surroundings[column];
        let emphasis = if rounds.contains(at) {
            Emphasis::Aside
        } else if surroundings.follows_label {
            Emphasis::Labelled
        } else if answers.contains(at) {
            Emphasis::Answer
        } else if counts.contains(at) {
            Emphasis::Counted
        } else if surroundings.is_in_parenthesis {
            Emphasis::Aside
        } else {
            Emphasis::Plain
        };
        numbers.push(Number { value: sentence.numbers[column], emphasis });
    }
    numbers
}

/// Whether the number at this index of the words counts rounds.
///
/// A line with only such numbers is passed over, so a mistake here could pass a wrong program.
/// That is why the 31 in `Alive at the end of the day: 31` must not count as one.
fn counts_rounds(sentence: &Sentence, at: usize) -> bool {
    follows_round_word(sentence, at) || precedes_round_word(sentence, at)
}

/// Whether the number at word `at` belongs to a word for a round just before it, as the 5 does in
/// `Round 5: 37`, `stable at round 5` and `Number of rounds: 5`.
fn follows_round_word(sentence: &Sentence, at: usize) -> bool {
    let Sentence { words, marks, .. } = sentence;
    let phrase = sentence.phrase_around(at);
    let [lead @ .., word] = &words[phrase.start..at] else { return false };
    if !is_among(ROUND_WORDS, word) {
        return false;
    }
    // With punctuation before the number, the whole phrase has to be like `total rounds:`.
    if marks[at] != ' ' {
        return lead.iter().all(|word| is_among("total number of", word));
    }
    match lead {
        [] => true,
        // In `after 5 rounds 37`, the word belongs to the number before it.
        [.., before, last] if last == "#" && before == "after" => false,
        [.., last] if last == "#" || is_among("after at in on", last) => true,
        _ => words[at + 1..].iter().any(|word| word == "#"),
    }
}

/// Whether the number at word `at` belongs to a word for a round just after it. That is true of the 5
/// in `5 rounds` and `after 5 rounds: 37`, but not of the 37 in `37 rounds: 5`.
fn precedes_round_word(Sentence { words, marks, .. }: &Sentence, at: usize) -> bool {
    let Some(word) = words.get(at + 1) else { return false };
    let has_own_number = words.get(at + 2).is_some_and(|next| next == "#")
        && (":=".contains(marks[at + 2]) || (marks[at + 2] == ' ' && at > 0));
    let follows_after = words[..at].last().is_some_and(|word| word == "after");
    is_among(ROUND_WORDS, word) && marks[at + 1] == ' ' && (follows_after || !has_own_number)
}
