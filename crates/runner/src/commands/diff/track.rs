//! Comparing one kind of output with the true rounds.

use std::{cmp::Reverse, iter::Peekable};

use puzzle_core::{Ending, Error, Frame, Frames, Options, Part};

use super::recognise::Item;
use crate::input::Subject;

pub(super) const NO_ROUNDS: &str = "the run has no rounds";

/// Items of one kind, read in every way that a correct program might have numbered them.
pub(super) struct Track<'a> {
    readings: Vec<Reading<'a>>,
    /// The last item's label, and how far that was from the one before.
    last: Option<(u64, u64)>,
    /// Whether the labels have gone back, as when a program goes on to another part.
    restarted: bool,
    /// The first few items.
    pub(super) opening: Vec<Item>,
}

/// Which round each label stands for. Items without a label of their own count from 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    /// The label plus this.
    Offset(i64),
    /// Each round is printed after it is made, and again before the next.
    BeforeAndAfter,
}

/// The comparison under one guess at the numbering.
pub(super) struct Reading<'a> {
    pub(super) numbering: Numbering,
    frames: Peekable<Frames<'a>>,
    /// The round that was compared last, and the one before it.
    frame: Box<dyn Frame>,
    before: Option<Box<dyn Frame>>,
    /// The last round that agreed.
    pub(super) agreed: Option<u64>,
    agreements: u64,
    /// The first item that did not, with its round.
    pub(super) difference: Option<(u64, Item)>,
    at_end: bool,
}

impl<'a> Track<'a> {
    pub(super) fn new(
        subject: &'a Subject,
        part: Part,
        options: &Options<'a>,
        first: &Item,
    ) -> Result<Self, Error> {
        use Numbering::{BeforeAndAfter, Offset};
        // The likeliest comes first.
        let numberings: &[Numbering] = match first {
            Item::Numbered { label: 1, .. } => &[Offset(0), Offset(-1)],
            Item::Numbered { label: 2.., .. } => &[Offset(0), Offset(1), Offset(-1)],
            Item::Layout(_) => &[Offset(0), Offset(1), BeforeAndAfter],
            _ => &[Offset(0), Offset(1)],
        };
        let readings = numberings.iter().map(|&numbering| {
            let mut frames = subject.puzzle.frames(part, options)?.peekable();
            let frame = frames.next().ok_or(NO_ROUNDS)?;
            Ok(Reading {
                numbering,
                frames,
                frame,
                before: None,
                agreed: None,
                agreements: 0,
                difference: None,
                at_end: false,
            })
        });
        let readings = readings.collect::<Result<_, Error>>()?;
        Ok(Self { readings, last: None, restarted: false, opening: Vec::new() })
    }

    /// Compares the next item. Returns whether it was a new round.
    pub(super) fn follow(&mut self, item: Item) -> bool {
        let previous = self.last.map(|(label, _)| label);
        let label = match item {
            Item::Numbered { label, .. } => label,
            _ => previous.map_or(0, |label| label + 1),
        };
        self.restarted |= previous.is_some_and(|previous| label < previous);
        let repeats_start = matches!(item, Item::Layout(_))
            && self.opening.iter().take(2).any(|seen| *seen == item);
        self.restarted |= repeats_start && self.is_finished();
        if self.restarted || previous == Some(label) {
            return false;
        }
        let (stride, mut is_new) = (label - previous.unwrap_or(0), false);
        for reading in self.readings.iter_mut().filter(|reading| reading.difference.is_none()) {
            is_new |= !reading.at_end;
            reading.compare(label, stride, &item);
        }
        self.last = Some((label, stride));
        if self.opening.len() < 3 {
            self.opening.push(item);
        }
        is_new
    }

    /// Whether `label` is one more stride on.
    pub(super) fn expects(&self, label: u64) -> bool {
        self.last.is_some_and(|(last, stride)| label.checked_sub(last) == Some(stride))
    }

    /// Whether all that has come is one line of two numbers and no word.
    pub(super) fn is_lone_pair(&self) -> bool {
        matches!(self.opening[..], [Item::Numbered { worded: false, .. }])
    }

    pub(super) fn has_agreed(&self) -> bool {
        self.readings.iter().any(|reading| reading.agreed.is_some())
    }

    /// Whether no reading can still turn out right.
    pub(super) fn has_failed(&self) -> bool {
        let is_out = |reading: &Reading| {
            reading.difference.is_some() || (reading.at_end && reading.agreed.is_none())
        };
        self.readings.iter().all(is_out)
    }

    /// Whether some reading has agreed to the end.
    pub(super) fn is_finished(&self) -> bool {
        self.readings.iter().any(Reading::is_finished)
    }

    /// Whether the run is over, and `item` is something other than its result once more.
    pub(super) fn has_ended_before(&self, item: &Item) -> bool {
        self.readings.iter().any(|reading| reading.is_finished() && !agrees(item, &*reading.frame))
    }

    /// The reading that agrees longest, and whether it reaches within a stride of the run's end.
    pub(super) fn into_best(self) -> Option<(Reading<'a>, bool)> {
        let (label, stride) = self.last.map(|(label, stride)| (label, stride.max(1)))?;
        let readings = self.readings.into_iter().map(|mut reading| {
            let ahead = reading.frames.by_ref().take(stride.try_into().unwrap_or(usize::MAX));
            let (remaining, last) = ahead.fold((0, None), |(n, _), frame| (n + 1, Some(frame)));
            // `Day 100` with the count of day 99 is the classic slip, and no way of numbering.
            let is_one_short =
                last.is_some_and(|last| last.round() == label && last.ending().is_none());
            let complete = reading.is_right() && remaining < stride && !is_one_short;
            (reading, complete)
        });
        // Of equals this takes the first.
        readings.min_by_key(|(reading, complete)| {
            // A program is likelier to get its first round wrong than to misprint its input.
            let wrong_at_once =
                matches!(reading.difference, Some((1, Item::Layout(_) | Item::Bare(_))));
            Reverse((*complete, reading.agreements, reading.difference.is_some(), wrong_at_once))
        })
    }
}

impl Reading<'_> {
    fn is_right(&self) -> bool {
        self.difference.is_none() && self.agreed.is_some()
    }

    fn is_finished(&self) -> bool {
        self.at_end && self.is_right()
    }

    /// The round compared last, the one before it, or one past the run's end.
    pub(super) fn frame_at(&self, round: u64) -> &dyn Frame {
        let last = self.frame.round();
        let alternates = self.frame.ending() == Some(Ending::Alternates);
        match &self.before {
            Some(before) if round < last || (alternates && round % 2 != last % 2) => &**before,
            _ => &*self.frame,
        }
    }

    fn compare(&mut self, label: u64, stride: u64, item: &Item) {
        let round = match self.numbering {
            Numbering::Offset(offset) => label.saturating_add_signed(offset),
            Numbering::BeforeAndAfter => label.div_ceil(2),
        };
        while self.frame.round() < round
            && let Some(next) = self.frames.next()
        {
            self.before = Some(std::mem::replace(&mut self.frame, next));
        }
        self.at_end = self.frames.peek().is_none();
        // Past the end, only the rules' own endings go on, and a number may be something else.
        let agreeing = agrees(item, self.frame_at(round));
        let is_doubtful = match item {
            Item::Bare(_) => self.agreed.is_some(),
            Item::Numbered { worded: false, .. } => stride > 1 && !agreeing,
            _ => false,
        };
        if round > self.frame.round() && (is_doubtful || self.frame.ending().is_none()) {
            // One pair that agreed before such a line, as in `0 71`, `71 20`, did so by chance.
            if is_doubtful && matches!(item, Item::Numbered { .. }) && self.agreements == 1 {
                self.agreed = None;
            }
            return;
        }
        if agreeing {
            let is_repeat =
                self.numbering == Numbering::BeforeAndAfter && self.agreed == Some(round);
            self.agreements += u64::from(!is_repeat);
            self.agreed = Some(self.frame.round());
        } else {
            self.difference = Some((round, item.clone()));
        }
    }
}

pub(super) fn agrees(item: &Item, frame: &dyn Frame) -> bool {
    match item {
        Item::Layout(cells) => *cells == layout(frame),
        Item::Numbered { count, .. } | Item::Bare(count) => *count == frame.count(),
    }
}

/// The states of all of a bounded frame's cells, in reading order.
pub(super) fn layout(frame: &dyn Frame) -> Vec<u8> {
    let (width, height) = frame.size().unwrap_or_default();
    let mut states = vec![0; width * height];
    frame.cells().for_each(|cell| states[cell.y as usize * width + cell.x as usize] = cell.state);
    states
}
