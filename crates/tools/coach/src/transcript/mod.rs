//! Reads what a program prints. Nothing here knows the true rounds or the right answers.
//!
//! A line is split into words and numbers by `sentence`. Final answers are picked out by `answers`,
//! which asks `emphasis` what the words say of each number. Anything that could be the rounds is
//! gathered into `series`, each of which has a *record* for every line of one shape, such as
//! `Round 3: 51`. They come from `layouts` (printed grids), `counts`, or the user's own `pattern`.
//!
//! A [`Transcript`] feeds each line to all of these, and `compare` then asks it what was found. Apart
//! from that, `places` indexes every number for `grade`.

pub(crate) mod answers;
mod counts;
pub(crate) mod emphasis;
mod layouts;
pub(crate) mod pattern;
pub(crate) mod places;
pub(crate) mod sentence;
pub(crate) mod series;

use std::collections::HashSet;

use puzzle_core::{Frame, Part, Style};

use answers::{Answers, Printed};
use counts::CountReader;
use emphasis::Emphasis;
use layouts::LayoutReader;
use pattern::{Fields, LinePattern};
use sentence::{Sentence, abridged, sentences};
use series::{Notation, Record, RoundValue, Series, Wording, fingerprint};

/// Output that puts its numbers in this many different sentences is *noisy*. A program has few print
/// statements, so such output is probably a dump of data.
const NOISY_SENTENCES: usize = 32;

/// All that has been read of a program's output.
pub(crate) struct Transcript {
    /// The puzzle's day of the month.
    day: u8,
    pattern: Option<LinePattern>,
    /// The lines that match `pattern`.
    matched: Series,
    layouts: Option<LayoutReader>,
    counts: CountReader,
    pub(crate) answers: Answers,
    lines_read: usize,
    /// How many numbers have been read, apart from the one in a title such as `Day 11`.
    pub(crate) numbers_read: usize,
    /// The fingerprints of the first few different sentences that have numbers.
    sentences_seen: HashSet<u64>,
}

impl Transcript {
    /// With a `pattern`, only the lines that match it can be rounds.
    pub(crate) fn new(
        style: &'static Style,
        cell_name: &'static str,
        day: u8,
        input: &dyn Frame,
        pattern: Option<LinePattern>,
    ) -> Self {
        // A puzzle with rounds has a count as its answer.
        let takes_text = false;
        Self {
            day,
            layouts: if pattern.is_none() { LayoutReader::new(style, input) } else { None },
            pattern,
            matched: Series::new(Notation::Pattern),
            counts: CountReader::new(style, cell_name, day),
            answers: Answers::new(Some(style), takes_text),
            lines_read: 0,
            numbers_read: 0,
            sentences_seen: HashSet::new(),
        }
    }

    /// Reads the next line.
    pub(crate) fn read(&mut self, line: &str) {
        self.lines_read += 1;
        let line_number = self.lines_read;
        let is_grid_row =
            self.layouts.as_mut().is_some_and(|layouts| layouts.read(line, line_number));
        if is_grid_row {
            return;
        }
        let line = &abridged(line);
        if let Some(pattern) = &self.pattern
            && let Some(Fields { round, count }) = pattern.read(line)
        {
            self.matched.records.push(Record {
                label: round,
                value: count,
                wording: Wording::Named,
                line: line.trim().into(),
                line_number,
            });
            return;
        }
        for sentence in sentences(line) {
            self.tally(&sentence);
            self.answers.add(line, line_number, &sentence);
            self.counts.read(line, line_number, &sentence);
            if let Some(pair) = as_pair(line, &sentence) {
                self.counts.read(line, line_number, &pair);
            }
        }
    }

    /// Updates `numbers_read` and `sentences_seen` with a sentence.
    fn tally(&mut self, sentence: &Sentence) {
        let Some(&first) = sentence.numbers.first() else { return };
        let is_title = first == self.day.into() && sentence.words[0] == "day";
        self.numbers_read += sentence.numbers.len() - usize::from(is_title);
        if !self.is_noisy() {
            self.sentences_seen.insert(fingerprint(&sentence.words));
        }
    }

    /// Marks the end of the output.
    pub(crate) fn finish(&mut self) {
        if let Some(layouts) = &mut self.layouts {
            layouts.end_block();
        }
    }

    pub(crate) fn has_pattern(&self) -> bool {
        self.pattern.is_some()
    }

    /// Whether the output is so varied that some lines will look like rounds or answers by chance.
    pub(crate) fn is_noisy(&self) -> bool {
        self.sentences_seen.len() >= NOISY_SENTENCES
    }

    /// Every series that has a record. If the user gave a pattern, only its series can be the rounds,
    /// but the others are listed too.
    pub(crate) fn series(&self) -> impl Iterator<Item = &Series> {
        let layouts = self.layouts.as_ref().map(|layouts| &layouts.series);
        let all = self.counts.series().chain(layouts).chain([&self.matched]);
        all.filter(|series| !series.records.is_empty())
    }

    /// Whether a series may be only the input and each part's last round: at most two grids besides the
    /// input, or at most two numbered lines that start after round 1.
    pub(crate) fn is_summary(&self, series: &Series) -> bool {
        match (series.notation, &self.layouts) {
            (Notation::Layouts, Some(layouts)) => layouts.new_layouts() <= Part::BOTH.len(),
            (Notation::Numbered, _) => !series.is_long() && series.records[0].label > Some(1),
            _ => false,
        }
    }

    /// The count or the layout that a record's `value` stands for, unless that was not kept.
    pub(crate) fn round_value(&self, notation: Notation, value: u64) -> Option<RoundValue> {
        match notation {
            Notation::Layouts => {
                Some(RoundValue::Layout(self.layouts.as_ref()?.cells_of(value)?.to_vec()))
            }
            _ => Some(RoundValue::Count(value)),
        }
    }

    /// The width of any printed rows that are wider or narrower than the input.
    pub(crate) fn other_width(&self) -> Option<usize> {
        self.layouts.as_ref()?.other_width
    }

    /// Whether the rows may have been cut into layouts in the wrong places.
    pub(crate) fn has_doubtful_cuts(&self) -> bool {
        self.layouts.as_ref().is_some_and(|layouts| layouts.has_doubtful_cuts)
    }

    /// Whether an answer's line leaves no doubt that its number is meant as the answer. Either its
    /// words say so, or it has one number and only neutral words, such as `total`.
    pub(crate) fn is_plainly_stated(&self, answer: &Printed) -> bool {
        let mut words = sentences(&answer.line).into_iter().flat_map(|sentence| sentence.words);
        match answer.emphasis {
            Emphasis::Counted | Emphasis::Answer | Emphasis::Labelled => true,
            _ => answer.numbers.len() == 1 && words.all(|word| self.counts.is_neutral(&word)),
        }
    }
}

/// Reads a line such as `1,337`, which `sentence` takes for one number, as a round and its count.
fn as_pair(line: &str, sentence: &Sentence) -> Option<Sentence> {
    if !sentence.is_bare_number() {
        return None;
    }
    let (round, count) = line.trim().split_once(',')?;
    let [round, count] = [round, count].map(|digits| digits.parse::<u64>().ok());
    sentences(&format!("{}, {}", round?, count?)).pop()
}
