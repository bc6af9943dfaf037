//! A solver's rounds, worked out no further and no more often than they are asked for.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

use puzzle_core::{Ending, Frame, Frames, Options, Part, Puzzle};

use crate::transcript::layouts::fingerprint;
use crate::transcript::series::Kind;

/// Up to this round every one is noted in passing. Later ones are skipped to, which is far cheaper.
pub(super) const HORIZON: u64 = 200;

pub(super) struct Run<'a> {
    puzzle: &'a dyn Puzzle,
    part: Part,
    options: Options<'a>,
    kind: Kind,
    /// The frames that are still to come, and the round of the first of them.
    coming: RefCell<Option<(Frames<'a>, u64)>>,
    values: RefCell<HashMap<u64, u64>>,
    last: OnceCell<u64>,
    ending: Cell<Option<Ending>>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        puzzle: &'a dyn Puzzle,
        part: Part,
        options: Options<'a>,
        kind: Kind,
    ) -> Self {
        let (coming, values, last, ending) = Default::default();
        Self { puzzle, part, options, kind, coming, values, last, ending }
    }

    /// The last round with a frame of its own.
    pub(super) fn last(&self) -> u64 {
        *self.last.get_or_init(|| self.puzzle.last_round(self.part, &self.options).unwrap_or(0))
    }

    /// The round of the run that `round` is or repeats. Past the end, only the rules' endings go on.
    pub(super) fn within(&self, round: u64) -> Option<u64> {
        if self.last.get().is_none_or(|&last| round <= last) && self.visit(round).is_some() {
            return Some(round);
        }
        let last = self.last();
        self.visit(last)?;
        match self.ending.get()? {
            Ending::Settled => Some(last),
            Ending::Alternates => last.checked_sub((round - last) % 2),
        }
    }

    /// The round's count or fingerprint.
    pub(super) fn value(&self, round: u64) -> Option<u64> {
        self.visit(self.within(round)?)
    }

    pub(super) fn result(&self) -> Option<u64> {
        self.value(self.last())
    }

    pub(super) fn frame(&self, round: u64) -> Option<Box<dyn Frame>> {
        self.frames().nth(self.within(round)?.try_into().ok()?)
    }

    /// The values that have been worked out, each with a round that has it.
    pub(super) fn known(&self) -> HashMap<u64, u64> {
        self.values.borrow().iter().map(|(&round, &value)| (value, round)).collect()
    }

    fn frames(&self) -> Frames<'a> {
        self.puzzle
            .frames(self.part, &self.options)
            .unwrap_or_else(|_| Box::new(std::iter::empty()))
    }

    fn visit(&self, round: u64) -> Option<u64> {
        let (mut coming, mut values) = (self.coming.borrow_mut(), self.values.borrow_mut());
        while !values.contains_key(&round) {
            coming.take_if(|(_, next)| *next > round);
            let (frames, next) = coming.get_or_insert_with(|| (self.frames(), 0));
            // Another reading is likely to ask for the round before.
            let skipped = if round > HORIZON { (round - 1).saturating_sub(*next) } else { 0 };
            let frame = frames.nth(skipped.try_into().ok()?);
            *next = (*next + skipped).saturating_add(1);
            let frame = frame?;
            self.ending.set(frame.ending().or(self.ending.get()));
            let value = match self.kind {
                Kind::Counts => frame.count(),
                Kind::Layouts => fingerprint(&frame.states()?),
            };
            values.insert(*next - 1, value);
        }
        values.get(&round).copied()
    }
}
