//! Which reading to believe.
//!
//! The plainest reading stands unless another explains more, and a program is blamed only on good
//! evidence, since a wrong verdict is worse than none.

use std::cmp::Reverse;

use itertools::Itertools;

use super::reading::{Outcome, Reading};
use crate::transcript::series::{Item, Kind};

/// So many rounds do not agree by chance.
const CONVINCING: usize = 2;
/// So many numbers may come before the rounds, such as the height and the width.
const PREAMBLE: usize = 2;

/// What is known of the output besides the series in question.
pub(super) struct Context {
    /// Whether it ends with the right answer.
    pub(super) has_right_answer: bool,
    /// Part 1's answer, which a program may print first.
    pub(super) first_answer: Option<u64>,
    pub(super) last_round: u64,
}

/// What speaks for a reading, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    explains_something: bool,
    is_this_part: bool,
    is_complete: bool,
    mistaken: usize,
    explained: usize,
    is_familiar: bool,
    is_plain: bool,
    agreed: usize,
}

impl Reading<'_> {
    pub(super) fn items(&self) -> &[Item] {
        &self.series.items[self.start..]
    }

    fn rank(&self) -> Rank {
        let is_complete = self.outcome == Outcome::Complete;
        Rank {
            explains_something: self.walk.explained > 0 || is_complete || self.mistaken > 0,
            is_this_part: self.other_part.is_none(),
            is_complete,
            mistaken: self.mistaken,
            explained: self.walk.explained,
            is_familiar: self.series.is_familiar,
            is_plain: self.start == 0 && self.numbering.is_plain(self.items()[0]),
            agreed: self.walk.agreed,
        }
    }

    /// Whether its series is rounds by more than chance: by what agrees, or by its numbering.
    fn is_surely_rounds(&self) -> bool {
        let labels = self.items().iter().filter_map(|item| item.label);
        self.outcome == Outcome::Complete
            || self.walk.explained >= CONVINCING
            || self.mistaken > 0
            || (self.series.is_familiar && rises_evenly(labels))
    }

    /// Whether there is reason to set aside the items before it, given the series' other readings.
    fn has_a_fair_start(&self, others: &[Reading]) -> bool {
        let mut earlier = others.iter().filter(|other| other.start < self.start);
        if earlier.clone().any(|other| other.mistaken == other.items().len()) {
            return false;
        }
        let follows_preamble =
            self.start <= PREAMBLE && earlier.clone().all(|other| other.walk.agreed == 0);
        let follows_other_part = earlier.any(|other| {
            other.other_part.is_some_and(|walk| other.start + walk.agreed == self.start)
        });
        let is_wrong = self.walk.explained > 0 && self.outcome == Outcome::Differs;
        self.start == 0
            || self.walk.explained >= CONVINCING
            || (follows_other_part && self.walk.agreed > 0)
            || (is_wrong && (follows_preamble || !self.mistakes.is_empty()))
    }

    /// Whether it is sure enough to be the verdict.
    fn stands(&self, context: &Context) -> bool {
        let signs = [self.series.is_familiar, !self.mistakes.is_empty(), !context.has_right_answer];
        match self.outcome {
            Outcome::Complete => true,
            Outcome::Skips | Outcome::Beyond => false,
            _ if self.series.kind == Kind::Layouts => {
                self.walk.explained > 0 || self.outcome != Outcome::Short
            }
            _ if self.walk.explained >= CONVINCING => true,
            _ if self.walk.agreed.max(self.mistaken) > CONVINCING => true,
            _ => self.is_a_series(context) && signs.into_iter().filter(|&sign| sign).count() >= 2,
        }
    }

    /// Whether the counts are more than answers or stray numbers.
    fn is_a_series(&self, context: &Context) -> bool {
        let labels = self.items().iter().take(3).filter_map(|item| item.label).collect_vec();
        match (&labels[..], self.items()) {
            ([], [_]) => false,
            // The rounds' own numbers, such as `Round 1` above a layout.
            ([], [first, second, ..])
                if first.value <= second.value / 2
                    && rises_evenly(self.items().iter().map(|item| item.value)) =>
            {
                false
            }
            ([], [first, _]) => self.walk.agreed > 0 && Some(first.value) != context.first_answer,
            ([], _) => true,
            _ if self.series.is_familiar && self.series.has_words => true,
            ([_, _, _], _) => rises_evenly(labels.iter().copied()),
            ([first, ..], _) => {
                *first == context.last_round || (*first <= 1 && labels[1..] == [first + 1])
            }
        }
    }
}

/// Whether the first three numbers rise in even steps.
fn rises_evenly(mut numbers: impl Iterator<Item = u64>) -> bool {
    numbers.next_array().is_some_and(|[a, b, c]| a < b && c.checked_sub(b) == Some(b - a))
}

/// The readings of one series that rank highest, the likeliest first.
pub(super) fn best(readings: Vec<Reading>) -> Vec<Reading> {
    let is_fair = readings.iter().map(|reading| reading.has_a_fair_start(&readings)).collect_vec();
    let fair = readings
        .into_iter()
        .zip(is_fair)
        .filter_map(|(reading, is_fair)| is_fair.then_some(reading));
    fair.max_set_by_key(|reading| (reading.outcome != Outcome::Beyond, reading.rank()))
}

/// Of several ways to cut rows into layouts, the one in which the most can be recognised.
pub(super) fn best_cut<'s>(cuts: impl Iterator<Item = Vec<Reading<'s>>>) -> Vec<Reading<'s>> {
    let recognised = |reading: &Reading| {
        let agreed = reading.other_part.unwrap_or(reading.walk).agreed;
        (reading.outcome == Outcome::Complete, agreed.max(reading.mistaken), reading.walk.agreed)
    };
    let cuts = cuts.max_set_by_key(|readings| readings.iter().map(recognised).max());
    cuts.into_iter().flat_map(best).max_set_by_key(Reading::rank)
}

/// Of each series' best readings, those that give the verdict. A wrong layout says the most.
pub(super) fn choose<'a, 's>(
    series: &'a [Vec<Reading<'s>>],
    context: &Context,
) -> Option<&'a [Reading<'s>]> {
    // Beside true layouts, numbers that explain nothing are their headings.
    let has_true_layouts = series
        .iter()
        .flatten()
        .any(|reading| reading.series.kind == Kind::Layouts && reading.outcome == Outcome::Skips);
    let is_heading =
        |best: &Reading| has_true_layouts && best.walk.explained == 0 && best.mistaken == 0;
    let standing = series
        .iter()
        .filter(|tied| tied.first().is_some_and(|best| best.stands(context) && !is_heading(best)));
    let chosen = standing.min_by_key(|tied| {
        let is_layouts = tied[0].series.kind == Kind::Layouts;
        Reverse((
            is_layouts && tied[0].outcome != Outcome::Short,
            tied[0].is_surely_rounds(),
            tied[0].rank(),
        ))
    });
    chosen.map(Vec::as_slice)
}
