//! Following a series along a run, under one guess at which round each item is.

use super::run::Run;
use crate::transcript::series::Item;

/// Which round each item stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// One item a round, from this round on.
    From(u64),
    /// Each round is printed after it is made, and again before the next.
    BeforeAndAfter,
    /// The item's own label, plus this.
    Labelled(i64),
}

impl Numbering {
    /// Those that the items could have, the likeliest first.
    pub(super) fn possible(items: &[Item]) -> &'static [Self] {
        match items {
            [Item { label: Some(_), .. }, ..] => {
                &[Self::Labelled(0), Self::Labelled(1), Self::Labelled(-1)]
            }
            [_, after, before, _, ..] if after == before => {
                &[Self::From(1), Self::From(0), Self::BeforeAndAfter]
            }
            _ => &[Self::From(1), Self::From(0)],
        }
    }

    /// Whether it is as natural as any other for a series that starts with `first`.
    pub(super) fn is_plain(self, first: Item) -> bool {
        matches!(
            (self, first.label),
            (Self::From(_) | Self::Labelled(0), _) | (Self::Labelled(1), Some(0))
        )
    }

    fn round(self, index: u64, item: Item) -> Option<u64> {
        match self {
            Self::From(first) => Some(first + index),
            Self::BeforeAndAfter => Some(index.div_ceil(2)),
            Self::Labelled(offset) => item.label?.checked_add_signed(offset),
        }
    }
}

/// How far a series goes along with a run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walk {
    /// The items that agree.
    pub(super) agreed: usize,
    /// Those of them that are rounds of the run, other than the input, which needs no solving.
    pub(super) explained: usize,
    /// The round of the last of them, and how far that was from the one before.
    pub(super) round: Option<u64>,
    stride: u64,
    /// The round of the next item, if that does not agree.
    pub(super) difference: Option<u64>,
    /// Whether the last label promises a round that the run has and the item is not.
    is_one_short: bool,
}

impl Walk {
    pub(super) fn new(run: &Run, items: &[Item], numbering: Numbering) -> Self {
        let (mut walk, mut label) = (Self::default(), None);
        for (index, &item) in (0..).zip(items) {
            // Labels that go back start another run.
            let round =
                numbering.round(index, item).filter(|_| item.label.is_none() || item.label > label);
            let Some((round, value)) = round.and_then(|round| Some((round, run.value(round)?)))
            else {
                break;
            };
            if value != item.value {
                walk.difference = Some(round);
                break;
            }
            walk.agreed += 1;
            walk.explained += usize::from(round > 0 && run.within(round) == Some(round));
            walk.stride = round - walk.round.unwrap_or(0);
            (walk.round, label) = (Some(round), item.label);
        }
        // `Day 100` with the count of day 99 is the classic slip, and no way of numbering.
        walk.is_one_short =
            label > walk.round && label == Some(run.last()) && run.value(run.last() + 1).is_none();
        walk
    }

    /// Whether it got to the last round, or so near that one more stride would pass it.
    pub(super) fn reaches_end(&self, run: &Run) -> bool {
        !self.is_one_short
            && self.round.is_some_and(|round| round.saturating_add(self.stride.max(1)) > run.last())
    }
}
