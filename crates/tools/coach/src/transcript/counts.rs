//! Finds the round and the count in each line, and groups the lines of one shape into a *series*.
//!
//! ```text
//! Round 3: 51 alive         Numbered: a word such as `round` stands beside one of the numbers
//! 3 51                      Pairs: there is no such word, but there are two numbers
//! alive: 51                 Counts: there is one number, or one that is called the count
//! ```
//!
//! The comparison later chooses one series as the program's rounds, so a line that can be read in two
//! ways joins two series. A line's *shape* is its words and punctuation, whatever its numbers are. A
//! *position* is an index into its sentence's words, among which `NUMBER` stands for each number.

use itertools::Itertools;
use puzzle_core::Style;

use super::sentence::{NUMBER, ROUND_WORDS, Sentence, is_among};
use super::series::{Notation, Record, Series, Wording, fingerprint};

/// Words that do not suggest that a number is anything other than the count.
const NEUTRAL_WORDS: &str =
    "count total number of after at in on is are there we have now cell taken";
/// How many words away from its number a word for a round, and for what is counted, may be.
const ROUND_REACH: usize = 1;
const COUNT_REACH: usize = 2;
/// Once there are this many series, a line of a new shape replaces the shortest series.
const MAX_SERIES: usize = 256;

/// Every series of counts so far.
pub(super) struct CountReader {
    style: &'static Style,
    /// The day's word for a cell.
    cell_name: &'static str,
    /// The puzzle's day of the month.
    day: u64,
    groups: Vec<Group>,
}

/// A series, and the fingerprint of its lines' shape.
struct Group {
    shape: u64,
    series: Series,
}

/// One way to take a sentence for a round.
struct Interpretation {
    notation: Notation,
    /// The position of the round's number, if the line has one.
    label: Option<usize>,
    /// The position of the count.
    count: usize,
    /// Whether the words name the count, are neutral, or may mean some other tally.
    wording: Wording,
    /// How many words, from the first, have to be the same in each line of the series.
    fixed_words: usize,
}

impl CountReader {
    pub(super) fn new(style: &'static Style, cell_name: &'static str, day: u8) -> Self {
        Self { style, cell_name, day: day.into(), groups: Vec::new() }
    }

    pub(super) fn series(&self) -> impl Iterator<Item = &Series> {
        self.groups.iter().map(|group| &group.series)
    }

    /// Adds one sentence of a line to each series that it could belong to.
    pub(super) fn read(&mut self, line: &str, line_number: usize, sentence: &Sentence) {
        // A number on its own with a comma after it is an item of a list, as in a debug dump.
        let is_list_item = sentence.is_bare_number() && line.trim_end().ends_with(',');
        if sentence.numbers.is_empty() || is_list_item {
            return;
        }
        for interpretation in self.interpretations(sentence) {
            let Some(value) = number_at(sentence, interpretation.count) else { continue };
            let label = interpretation.label.and_then(|position| number_at(sentence, position));
            let has_unusable_label = interpretation.label.is_some() && label.is_none();
            if has_unusable_label {
                continue;
            }
            let wording = interpretation.wording;
            let record = Record { label, value, wording, line: line.trim().into(), line_number };
            let records = &mut self.series_for(sentence, &interpretation).records;
            // A numbered line that is printed twice counts once.
            records.pop_if(|last| last.label.is_some() && last.line == record.line);
            records.push(record);
        }
    }

    /// The ways to take a sentence for a round, by the table at the top of this file.
    fn interpretations(&self, sentence: &Sentence) -> Vec<Interpretation> {
        let words = &sentence.words;
        let numbers = words.iter().positions(|word| word == NUMBER).collect_vec();
        let rounds = self.round_positions(sentence);
        let named_count = self.named_position(sentence, &rounds);
        let wording_from = |first_word: usize| match named_count {
            Some(_) => Wording::Named,
            None => self.wording(&words[first_word..]),
        };

        // In `Day 11 round 3`, the first number names the puzzle.
        let is_title = |position: usize| number_at(sentence, position) == Some(self.day);
        // If every one of them is the puzzle's number, the last is the round after all.
        let round = rounds.iter().copied().find_or_last(|&position| !is_title(position));
        if let Some(round) = round {
            let first_other = numbers.iter().copied().find(|position| !rounds.contains(position));
            let Some(count) = named_count.or(first_other) else { return Vec::new() };
            // If the puzzle's word marks the count, the words after the round's number may vary.
            let last_fixed = if named_count.is_some() { round } else { round.max(count) };
            return vec![Interpretation {
                notation: Notation::Numbered,
                label: Some(round),
                count,
                wording: wording_from(0),
                fixed_words: last_fixed + 1,
            }];
        }

        let mut interpretations = Vec::new();
        if let [first, second] = numbers[..]
            && named_count != Some(first)
        {
            // A single word before the pair, as in `Runde 3: 51`, is taken for the program's own word
            // for a round, so it does not make the wording unfamiliar.
            let first_word = if first == 1 { 1 } else { 0 };
            interpretations.push(Interpretation {
                notation: Notation::Pairs,
                label: Some(first),
                count: second,
                wording: wording_from(first_word),
                fixed_words: second + 1,
            });
        }
        let only_number = numbers.iter().copied().exactly_one().ok();
        if let Some(count) = named_count.or(only_number) {
            interpretations.push(Interpretation {
                notation: Notation::Counts,
                label: None,
                count,
                wording: wording_from(0),
                fixed_words: words.len(),
            });
        }
        interpretations
    }

    /// The positions of the numbers that stand beside a word for a round.
    fn round_positions(&self, sentence: &Sentence) -> Vec<usize> {
        let names = sentence.words.iter().positions(|word| self.is_round_word(word));
        names.filter_map(|name| sentence.number_beside(name, ROUND_REACH, &[])).collect()
    }

    /// The position of the number that stands beside the puzzle's word for what is counted.
    fn named_position(&self, sentence: &Sentence, rounds: &[usize]) -> Option<usize> {
        let mut names = sentence.words.iter().positions(|word| is_among(self.style.counted, word));
        names.find_map(|name| sentence.number_beside(name, COUNT_REACH, rounds))
    }

    /// Whether a word, such as `total`, does not suggest that a number is anything but the count.
    pub(super) fn is_neutral(&self, word: &str) -> bool {
        word == NUMBER || is_among(NEUTRAL_WORDS, word) || is_among(self.cell_name, word)
    }

    fn is_round_word(&self, word: &str) -> bool {
        is_among(ROUND_WORDS, word) || word == self.style.round
    }

    /// The wording of a line in which the count has no name.
    fn wording(&self, words: &[String]) -> Wording {
        let is_neutral = |word: &String| self.is_round_word(word) || self.is_neutral(word);
        if words.iter().all(is_neutral) { Wording::Neutral } else { Wording::Unfamiliar }
    }

    /// Finds the series of this sentence's shape, or starts one.
    fn series_for(&mut self, sentence: &Sentence, interpretation: &Interpretation) -> &mut Series {
        let shape = fingerprint((
            interpretation.notation,
            interpretation.wording == Wording::Named,
            sentence.part.map(|part| part.index()),
            &sentence.words[..interpretation.fixed_words],
            &sentence.mark_before[..interpretation.fixed_words],
        ));
        if let Some(known) = self.groups.iter().position(|group| group.shape == shape) {
            return &mut self.groups[known].series;
        }
        if self.groups.len() == MAX_SERIES
            && let Some(shortest) = self.series().position_min_by_key(|series| series.records.len())
        {
            self.groups.remove(shortest);
        }
        let title_number = sentence.words.iter().any(|word| word == "day").then_some(self.day);
        let series =
            Series { part: sentence.part, title_number, ..Series::new(interpretation.notation) };
        let newest = self.groups.len();
        self.groups.push(Group { shape, series });
        &mut self.groups[newest].series
    }
}

/// The number at a position, unless it is negative or too large to be a round or a count.
fn number_at(sentence: &Sentence, position: usize) -> Option<u64> {
    let numbers_before = sentence.words[..position].iter().filter(|&word| word == NUMBER).count();
    sentence.numbers[numbers_before].try_into().ok()
}
