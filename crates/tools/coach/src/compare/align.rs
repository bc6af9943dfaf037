//! Decides which round each of a program's records is, so that it is compared with that true round. A
//! *record* is one printed count or grid, and its *label* is the round number printed with it, if any.
//!
//! Some programs print the input first and some do not, and some number their rounds from 0 and
//! some from 1. So a few numberings are tried, and the one that agrees longest is taken.
//!
//! ```text
//! true counts     round 0: 0    round 1: 71    round 2: 20
//! `71`, `20`                    the first record is round 1
//! `0`, `71`, `20`               the first record is round 0
//! `Round 0: 71`, `Round 1: 20`  each record is one round later than its label
//! ```

use super::matcher::{PrintedRound, match_rounds};
use super::solver_run::{KEPT_ROUNDS, SolverRun};
use crate::transcript::series::Record;

/// This many rounds are unlikely to agree by chance.
pub(super) const MIN_MATCHES: usize = 2;

/// Some records, and the round that each of them is taken to be.
#[derive(Clone, Copy)]
pub(super) struct Alignment<'a> {
    pub(super) records: &'a [Record],
    /// What is added to a record's label, or else to its index, to give its round.
    shift: i64,
    /// How many records agree, from the first on.
    pub(super) agreed: usize,
    /// Whether the record after those is wrong, and not merely past the end of the run.
    pub(super) differs: bool,
}

/// The values of [`Alignment::shift`] that are worth trying on some records.
struct Numberings {
    usual: i64,
    others: &'static [i64],
    /// How many records have to agree for one of the others to be believed.
    needed: usize,
}

impl Numberings {
    fn for_records_from(first: &Record) -> Self {
        match first.label {
            // The first record is round 1, or else the input.
            None => Self { usual: 1, others: &[0], needed: 1 },
            // `Round 0` is the input, or else round 1 of a program that counts from 0.
            Some(0) => Self { usual: 0, others: &[1], needed: 1 },
            // `Round 1` is round 1, or else the input.
            Some(1) => Self { usual: 0, others: &[-1], needed: 1 },
            // A later start gives no hint of how the program counts, so a shift needs more support.
            Some(_) => Self { usual: 0, others: &[1, -1], needed: MIN_MATCHES },
        }
    }
}

impl<'a> Alignment<'a> {
    /// Picks the numbering that agrees longest with `truth`. In a tie, the usual numbering wins.
    pub(super) fn new(records: &'a [Record], truth: &SolverRun) -> Self {
        let Numberings { usual, others, needed } = Numberings::for_records_from(&records[0]);
        let mut best = Self::with_shift(records, usual, truth);
        for &shift in others {
            let other = Self::with_shift(records, shift, truth);
            if other.agreed >= needed && other.agreed > best.agreed {
                best = other;
            }
        }
        best
    }

    fn with_shift(records: &'a [Record], shift: i64, truth: &SolverRun) -> Self {
        let unmatched = Self { records, shift, agreed: 0, differs: false };
        let matched = match_rounds(unmatched.rounds(), |round| truth.value(round));
        Self { agreed: matched.agreed, differs: matched.differs, ..unmatched }
    }

    /// The round of the record at this index.
    pub(super) fn round(&self, index: usize) -> u64 {
        self.records[index].label.unwrap_or(index as u64).saturating_add_signed(self.shift)
    }

    pub(super) fn rounds(&self) -> impl Iterator<Item = PrintedRound> {
        let records = self.records.iter().enumerate();
        records
            .map(|(index, record)| PrintedRound { round: self.round(index), value: record.value })
    }

    /// The records after those that agree.
    pub(super) fn rest(&self) -> &'a [Record] {
        &self.records[self.agreed..]
    }

    /// The last round that agrees.
    pub(super) fn reached(&self) -> Option<u64> {
        Some(self.round(self.agreed.checked_sub(1)?))
    }

    /// Whether the records agree up to the last true round. For a program that prints only every Nth
    /// round, it is enough that its next record would be past that round.
    pub(super) fn is_complete(&self, truth: &SolverRun) -> bool {
        let Some(reached) = self.reached() else { return false };
        let previous = self.agreed.checked_sub(2).map_or(0, |index| self.round(index));
        // If the labels run ahead of the rounds, the last round itself has to be reached. Ending on
        // `Day 100` with the count of day 99 is a bug, and not a way to number the rounds.
        let stride = if self.shift < 0 { 1 } else { (reached - previous).max(1) };
        reached.saturating_add(stride) > truth.last()
    }

    /// Whether the program may just leave out rounds: from the first record that differs, each is right
    /// for some later round, fewer than [`KEPT_ROUNDS`] after the one before.
    pub(super) fn skips_rounds(&self, truth: &SolverRun) -> bool {
        let mut round = self.round(self.agreed);
        if round >= truth.last() {
            return false;
        }
        for record in self.rest() {
            let value = Some(record.value);
            match (round + 1..round + KEPT_ROUNDS).find(|&later| truth.value(later) == value) {
                Some(later) => round = later,
                // The input and the last round may be printed again at any time.
                None if value == truth.value(0) || value == truth.last_value() => {}
                None => return false,
            }
        }
        true
    }
}
