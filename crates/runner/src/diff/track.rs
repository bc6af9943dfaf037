//! Comparing one kind of output with the true rounds.

use std::iter::Peekable;

use puzzle_core::{Ending, Error, Frame, Frames, Options};

use super::recognise::Item;
use crate::input::Subject;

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

/// One guess at which round each label stands for.
pub(super) struct Reading<'a> {
    /// Added to a label to give the round.
    pub(super) offset: i64,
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
        options: &Options<'a>,
        first: &Item,
    ) -> Result<Self, Error> {
        let offsets: &[i64] = match first {
            Item::Numbered { label: 1, .. } => &[0, -1],
            Item::Numbered { label: 2.., .. } => &[0, 1, -1],
            _ => &[0, 1],
        };
        let readings = offsets.iter().map(|&offset| {
            let mut frames = subject.puzzle.frames(subject.part, options)?.peekable();
            let frame = frames.next().ok_or("the run has no rounds")?;
            Ok(Reading {
                offset,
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
        let running = self.readings.iter_mut().filter(|reading| reading.difference.is_none());
        running.for_each(|reading| reading.compare(label, &item));
        self.last = Some((label, label - previous.unwrap_or(0)));
        if self.opening.len() < 3 {
            self.opening.push(item);
        }
        true
    }

    /// Whether `label` is one more stride on.
    pub(super) fn expects(&self, label: u64) -> bool {
        self.last.is_some_and(|(last, stride)| label.checked_sub(last) == Some(stride))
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
        let is_right = |reading: &Reading| reading.difference.is_none() && reading.agreed.is_some();
        self.readings.iter().any(|reading| reading.at_end && is_right(reading))
    }

    /// The reading that agrees longest, and whether it reaches within a stride of the run's end.
    pub(super) fn best(&mut self) -> Option<(&Reading<'a>, bool)> {
        let stride = self.last.map_or(1, |(_, stride)| stride.max(1));
        let readings = self.readings.iter_mut().rev().map(|reading| {
            let remaining =
                reading.frames.by_ref().take(usize::try_from(stride).unwrap_or(usize::MAX));
            let complete = reading.difference.is_none()
                && reading.agreed.is_some()
                && (remaining.count() as u64) < stride;
            (&*reading, complete)
        });
        readings.max_by_key(|(reading, complete)| {
            // A program is likelier to get its first round wrong than to misprint its input.
            let wrong_at_once =
                matches!(reading.difference, Some((1, Item::Layout(_) | Item::Bare(_))));
            (*complete, reading.agreements, reading.difference.is_some(), wrong_at_once)
        })
    }
}

impl Reading<'_> {
    /// The round compared last, the one before it, or one past the run's end.
    pub(super) fn frame_at(&self, round: u64) -> &dyn Frame {
        let last = self.frame.round();
        let alternates = self.frame.ending() == Some(Ending::Alternates);
        match &self.before {
            Some(before) if round < last || (alternates && round % 2 != last % 2) => &**before,
            _ => &*self.frame,
        }
    }

    fn compare(&mut self, label: u64, item: &Item) {
        let round = label.saturating_add_signed(self.offset);
        while self.frame.round() < round
            && let Some(next) = self.frames.next()
        {
            self.before = Some(std::mem::replace(&mut self.frame, next));
        }
        self.at_end = self.frames.peek().is_none();
        // Past the end, a bare number may be an answer, and only the rules' own endings go on.
        let may_be_answer = matches!(item, Item::Bare(_)) && self.agreed.is_some();
        if round > self.frame.round() && (may_be_answer || self.frame.ending().is_none()) {
            return;
        }
        if agrees(item, self.frame_at(round)) {
            self.agreed = Some(self.frame.round());
            self.agreements += 1;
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
