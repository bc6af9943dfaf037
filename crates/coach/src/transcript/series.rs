//! Runs of counts or layouts. Lines of one shape make a series, whatever their words.

use itertools::{Itertools, iproduct};
use puzzle_core::{Part, Style};

use super::sentence::{Sentence, is_among};

/// With any other word, a line may be some other tally, and has to prove itself.
const FAMILIAR: &str = "# day round step generation gen iteration iter turn tick pass i t n after at on \
                        of end there are is has count total number seat tile alive population taken";
/// Lines of further shapes displace the shortest series.
const MAX_SERIES: usize = 256;

/// What a program prints of each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The number that the puzzle asks for.
    Counts,
    /// Every cell.
    Layouts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    /// The program's own number for the round.
    pub(crate) label: Option<u64>,
    /// A count, or a layout's fingerprint.
    pub(crate) value: u64,
}

#[derive(Debug)]
pub(crate) struct Series {
    pub(crate) kind: Kind,
    pub(crate) items: Vec<Item>,
    /// Whether it looks like rounds, before any is compared.
    pub(crate) is_familiar: bool,
    pub(crate) has_words: bool,
    /// Whether its lines have no other number.
    pub(crate) is_alone: bool,
}

/// A line's shape, and which of its numbers are the label and the count.
#[derive(PartialEq)]
struct Key {
    part: Option<Part>,
    words: String,
    label: Option<usize>,
    count: usize,
}

/// Every series of counts that the lines so far could be.
pub(crate) struct Counts {
    familiar: String,
    day: u64,
    series: Vec<(Key, Series)>,
}

impl Counts {
    pub(crate) fn new(style: &Style, day: u8) -> Self {
        Self {
            familiar: format!("{FAMILIAR} {} {}", style.round, style.counted),
            day: day.into(),
            series: Vec::new(),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().map(|(_, series)| series)
    }

    pub(crate) fn add(&mut self, Sentence { part, words, numbers }: &Sentence) {
        let numbers =
            numbers.iter().take(3).map_while(|&number| u64::try_from(number).ok()).collect_vec();
        let shape = words.join(" ");
        let labels = (0..numbers.len()).map(Some).chain([None]);
        for (label, count) in
            iproduct!(labels, 0..numbers.len()).filter(|&(label, count)| label != Some(count))
        {
            let key = Key { part: *part, words: shape.clone(), label, count };
            let item = Item { label: label.map(|label| numbers[label]), value: numbers[count] };
            let index =
                self.series.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                    let is_plain = matches!((numbers.len(), label), (1, None) | (2, Some(0)));
                    let is_familiar =
                        is_plain && words.iter().all(|word| is_among(&self.familiar, word));
                    let has_words = words.iter().any(|word| word != "#");
                    self.open(
                        key,
                        Series {
                            kind: Kind::Counts,
                            items: Vec::new(),
                            is_familiar,
                            has_words,
                            is_alone: numbers.len() == 1,
                        },
                    )
                });
            let items = &mut self.series[index].1.items;
            // `Day 24: 2208` names the puzzle, unless it continues the series.
            let mut labels = items.iter().rev().filter_map(|item| item.label).chain([0, 0]);
            let is_title = item.label == Some(self.day)
                && labels.next_tuple().is_some_and(|(last, before)| {
                    last.abs_diff(before).checked_add(last) != item.label
                });
            let is_repeat = item.label.is_some() && items.last() == Some(&item);
            items.extend((!is_title && !is_repeat).then_some(item));
        }
    }

    fn open(&mut self, key: Key, series: Series) -> usize {
        if self.series.len() == MAX_SERIES {
            let shortest =
                self.all().position_min_by_key(|series| (series.is_familiar, series.items.len()));
            self.series.remove(shortest.unwrap_or(0));
        }
        self.series.push((key, series));
        self.series.len() - 1
    }
}
