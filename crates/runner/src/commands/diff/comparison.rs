//! Choosing which of a program's output is the rounds of the part in question.

use puzzle_core::{Error, Frame, Options, Part, Shape};

use super::recognise::Item;
use super::track::{NO_ROUNDS, Track, agrees};
use crate::input::Subject;

/// The kinds of item, in the order in which they win.
const LAYOUTS: usize = 0;
const NUMBERED: usize = 1;
const BARE: usize = 2;

pub(super) struct Comparison<'a> {
    subject: &'a Subject,
    options: Options<'a>,
    day: u8,
    start: Box<dyn Frame>,
    /// The last round, on a day whose layouts can be compared.
    end: Option<Box<dyn Frame>>,
    /// A track for each kind that has appeared.
    tracks: [Option<Track<'a>>; 3],
    /// The same for the other part, whose rounds may be printed first or by mistake.
    decoys: [Option<Track<'a>>; 3],
    /// Whether some layout is neither the input nor the result.
    has_rounds_as_layouts: bool,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(subject: &'a Subject, options: Options<'a>, day: u8) -> Result<Self, Error> {
        let Subject { puzzle, style, part } = subject;
        let start = puzzle.frames(*part, &options)?.next().ok_or(NO_ROUNDS)?;
        let is_comparable = style.shape == Shape::Square && start.size().is_some();
        let end = is_comparable.then(|| puzzle.last_frame(*part, &options)).transpose()?;
        let (tracks, decoys) = Default::default();
        Ok(Self { subject, options, day, start, end, tracks, decoys, has_rounds_as_layouts: false })
    }

    /// The input, on a day whose layouts can be compared.
    pub(super) fn start(&self) -> Option<&dyn Frame> {
        self.end.as_ref().map(|_| &*self.start)
    }

    /// Compares the next item. Returns whether it was a new round.
    pub(super) fn follow(&mut self, item: Item) -> Result<bool, Error> {
        let kind = match item {
            Item::Layout(_) => LAYOUTS,
            Item::Numbered { .. } => NUMBERED,
            Item::Bare(_) => BARE,
        };
        // `Day 24: 2208` names the puzzle, unless it continues a series of days.
        if let Item::Numbered { label, .. } = item
            && label == u64::from(self.day)
            && !self.tracks[kind].as_ref().is_some_and(|track| track.expects(label))
        {
            return Ok(false);
        }
        if let (LAYOUTS, Some(end), false) = (kind, &self.end, self.has_rounds_as_layouts) {
            self.has_rounds_as_layouts = !agrees(&item, &*self.start) && !agrees(&item, &**end);
        }

        let begin = |part| Track::new(self.subject, part, &self.options, &item);
        let decoy = &mut self.decoys[kind];
        let track = match &mut self.tracks[kind] {
            Some(track) => track,
            unused => {
                *decoy = begin(other(self.subject.part)).ok();
                unused.insert(begin(self.subject.part)?)
            }
        };
        // What has failed so far was the other part's run, so this part's starts here.
        if decoy.take_if(|decoy| decoy.has_ended_before(&item)).is_some() && track.has_failed() {
            *track = begin(self.subject.part)?;
        }
        if let Some(decoy) = decoy {
            decoy.follow(item.clone());
        }
        decoy.take_if(|decoy| decoy.has_failed());
        Ok(track.follow(item))
    }

    /// The kind that gives the verdict.
    fn leader(&self) -> Option<usize> {
        let is_aside = |kind: usize, track: &Track| match kind {
            // Only the input or the result, printed beside the counts.
            LAYOUTS => !self.has_rounds_as_layouts && !track.is_finished(),
            // Such as the height and width.
            NUMBERED => !track.has_agreed() && track.is_lone_pair(),
            _ => false,
        };
        let present = || (0..3).filter_map(|kind| Some((kind, self.tracks[kind].as_ref()?)));
        let rounds = present().find(|&(kind, track)| !is_aside(kind, track));
        rounds.or_else(|| present().next()).map(|(kind, _)| kind)
    }

    fn leading(&self) -> Option<(&Track<'a>, Option<&Track<'a>>)> {
        let kind = self.leader()?;
        Some((self.tracks[kind].as_ref()?, self.decoys[kind].as_ref()))
    }

    /// Whether there is a verdict, though later output may overturn it.
    pub(super) fn is_decided(&self) -> bool {
        self.leading().is_some_and(|(track, decoy)| {
            track.is_finished() || (track.has_failed() && decoy.is_none_or(Track::is_finished))
        })
    }

    /// Whether there is a difference that no later output can overturn.
    pub(super) fn is_final(&self) -> bool {
        let strongest = if self.end.is_some() { LAYOUTS } else { NUMBERED };
        self.leader() == Some(strongest)
            && self.leading().is_some_and(|(track, decoy)| {
                track.has_failed() && !track.is_lone_pair() && decoy.is_none()
            })
    }

    pub(super) fn has_agreed(&self) -> bool {
        self.leading().is_some_and(|(track, _)| track.has_agreed())
    }

    pub(super) fn has_layouts(&self) -> bool {
        self.tracks[LAYOUTS].is_some()
    }

    /// The other part, if the output is a whole run of that.
    pub(super) fn part_that_agrees(&self) -> Option<Part> {
        let decoy = self.leading()?.1?;
        (decoy.is_finished() && decoy.opening.len() > 2).then(|| other(self.subject.part))
    }

    pub(super) fn into_leader(mut self) -> Option<Track<'a>> {
        self.tracks[self.leader()?].take()
    }
}

fn other(part: Part) -> Part {
    if part == Part::One { Part::Two } else { Part::One }
}
