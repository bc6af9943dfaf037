//! Rates each number of a line by how clearly the words around it give it as the answer.
//!
//! ```text
//! Round 5: 37 alive of 71
//!       |  |           `- Plain
//!       |  `- Counted
//!       `- Aside
//! ```
//!
//! `answers` takes the number with the highest rating as a line's answer, and passes over a line whose
//! numbers are all `Aside`.

use itertools::Itertools;
use puzzle_core::Style;

use super::sentence::{NUMBER, ROUND_WORDS, Sentence, is_among};

/// What programs call their answer.
pub(super) const ANSWER_WORDS: &str = "answer result solution";
/// A word goes with a number that is at most this many words away.
const REACH: usize = 2;

/// How clearly a number is given as the answer, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    /// It is no answer. It counts rounds, as in `Day 11` and `5 rounds`. Or no word says what it is,
    /// and it is in brackets after another number, as the 5 in `37 (or 5)` is.
    Aside,
    /// No word says what it is.
    Plain,
    /// It is said to be what the puzzle counts, as in `37 alive`.
    Counted,
    /// It is called the answer.
    Answer,
    /// Its line names a part, but may be only a title, as `Part 1, CS 101` is. `answers` gives this
    /// rating to a whole line, and no number gets it here.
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

/// Rates the numbers of a sentence. `style` has the day's word for what is counted.
pub(crate) fn numbers_in(sentence: &Sentence, style: Option<&Style>) -> Vec<Number> {
    // A sentence's words include a `NUMBER` for each number. These lists are of indices into the words.
    let words = &sentence.words;
    let all_numbers = words.iter().positions(|word| word == NUMBER).collect_vec();
    let round_numbers =
        all_numbers.iter().copied().filter(|&at| counts_rounds(sentence, at)).collect_vec();
    let numbers_beside = |word_list: &str| {
        let names = words.iter().positions(|word| is_among(word_list, word));
        names.filter_map(|name| sentence.number_beside(name, REACH, &round_numbers)).collect_vec()
    };
    let called_answer = numbers_beside(ANSWER_WORDS);
    let called_count = numbers_beside(style.map_or("", |style| style.counted));

    let mut rated = Vec::new();
    for (nth, at) in all_numbers.iter().enumerate() {
        let surroundings = sentence.surroundings[nth];
        let emphasis = if round_numbers.contains(at) {
            Emphasis::Aside
        } else if surroundings.follows_label {
            Emphasis::Labelled
        } else if called_answer.contains(at) {
            Emphasis::Answer
        } else if called_count.contains(at) {
            Emphasis::Counted
        } else if surroundings.is_in_remark {
            Emphasis::Aside
        } else {
            Emphasis::Plain
        };
        rated.push(Number { value: sentence.numbers[nth], emphasis });
    }
    rated
}

/// Whether the number at this index of the words counts rounds.
///
/// In doubt it does not. If the wrong answer in `Alive at the end of the day: 31` were taken for a day,
/// its line would be passed over, and a right number on an earlier line would pass the program.
fn counts_rounds(sentence: &Sentence, at: usize) -> bool {
    follows_round_word(sentence, at) || precedes_round_word(sentence, at)
}

/// Whether the number at word `at` belongs to a word for a round just before it, as the 5 does in
/// `Round 5: 37`, `stable at round 5` and `Number of rounds: 5`.
fn follows_round_word(sentence: &Sentence, at: usize) -> bool {
    let Sentence { words, mark_before, .. } = sentence;
    // A phrase ends at a comma, a bracket or the like.
    let phrase = sentence.phrase_around(at);
    let [earlier_words @ .., word] = &words[phrase.start..at] else { return false };
    if !is_among(ROUND_WORDS, word) {
        return false;
    }
    // With punctuation before the number, the whole phrase has to be like `total rounds:`.
    if mark_before[at] != ' ' {
        return earlier_words.iter().all(|word| is_among("total number of", word));
    }
    match earlier_words {
        [] => true,
        // In `after 5 rounds 37`, the word belongs to the number before it.
        [.., before, last] if last == NUMBER && before == "after" => false,
        // These are like `37 round 5` and `stable at round 5`.
        [.., last] if last == NUMBER || is_among("after at in on", last) => true,
        // Otherwise another number has to follow: `grid round 5: 37`, but not `last day 31`.
        _ => words[at + 1..].iter().any(|word| word == NUMBER),
    }
}

/// Whether the number at word `at` belongs to a word for a round just after it. That is true of the 5
/// in `5 rounds` and `after 5 rounds: 37`, but not of the 37 in `37 rounds: 5`.
fn precedes_round_word(Sentence { words, mark_before, .. }: &Sentence, at: usize) -> bool {
    let (word_at, next_at) = (at + 1, at + 2);
    let Some(word) = words.get(word_at) else { return false };
    if !is_among(ROUND_WORDS, word) || mark_before[word_at] != ' ' {
        return false;
    }
    let follows_after = words[..at].last().is_some_and(|word| word == "after");
    let has_next_number = words.get(next_at).is_some_and(|next| next == NUMBER);
    if follows_after || !has_next_number {
        return true;
    }
    // The word stands between two numbers, and has to go with one of them.
    match mark_before[next_at] {
        ':' | '=' => false,
        // It goes with a number that opens the sentence: `5 rounds 37`, but `alive 37 round 5`.
        ' ' => at == 0,
        _ => true,
    }
}
