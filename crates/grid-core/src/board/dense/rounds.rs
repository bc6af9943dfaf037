//! The memory of a dense board: its *sites*, which are the cells that can be alive, and its last three
//! rounds, end to end.
//!
//! A new round is written over the oldest, so no round is ever moved. It is then compared with the
//! round two before it, which shows whether the board is still or alternates.
//!
//! ```text
//! after a step      | sites | current  | previous | oldest   |
//! after the next    | sites | previous | oldest   | current  |
//! ```

use fearless_simd::prelude::*;

use super::aligned::AlignedWords;
use super::bands::load_word;
use crate::simd::Vectors;

#[derive(Clone, Debug)]
pub(super) struct Rounds {
    words: AlignedWords,
    /// Which of the three rounds is the current one.
    current: usize,
}

/// The sites and the live cells that a round is computed from. They cover a whole board, or some of
/// its rows as `bands.rs` lays them out.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a> {
    pub(super) sites: &'a [u64],
    pub(super) alive: &'a [u64],
}

impl Rounds {
    /// Makes room for a board of `len` words, which has no site yet.
    pub(super) fn new(len: usize) -> Self {
        Self { words: AlignedWords::zeros(4 * len), current: 0 }
    }

    pub(super) fn sites(&self) -> &[u64] {
        self.layer(0)
    }

    /// The cells that were alive 0, 1 or 2 rounds ago.
    #[inline(always)]
    pub(super) fn alive(&self, rounds_ago: usize) -> &[u64] {
        self.layer(1 + (self.current + rounds_ago) % 3)
    }

    /// The sites, and then the live cells of the current, the previous and the oldest round.
    #[inline(always)]
    pub(super) fn split(&mut self) -> [&mut [u64]; 4] {
        let len = self.words.len() / 4;
        let (sites, rest) = self.words.split_at_mut(len);
        let (first, rest) = rest.split_at_mut(len);
        let (second, rest) = rest.split_at_mut(len);
        let third = &mut rest[..len];
        match self.current {
            0 => [sites, first, second, third],
            1 => [sites, second, third, first],
            _ => [sites, third, first, second],
        }
    }

    /// Makes the current round the previous one. The new current round is yet to be written.
    #[inline(always)]
    pub(super) fn start_round(&mut self) {
        // The oldest round is stored just before the current one, wrapping round from 0 to 2.
        self.current = self.current.checked_sub(1).unwrap_or(2);
    }

    /// Returns what a kernel reads, and the round that it writes.
    #[inline(always)]
    pub(super) fn previous_and_current(&mut self) -> (Layers<'_>, &mut [u64]) {
        let [sites, current, previous, _] = self.split();
        (Layers { sites, alive: previous }, current)
    }

    /// Whether the current round differs from the round two before it.
    #[inline(always)]
    pub(super) fn differs_from_oldest<S: Vectors>(&mut self, simd: S) -> bool {
        // Most rounds differ somewhere in their first few words, so those are compared first. Which
        // word differs is unpredictable, so they are all compared with no branch.
        const FIRST_WORDS: usize = 24;
        let [_, current, _, oldest] = self.split();
        let mut changes = S::U64::splat(simd.token(), 0);
        if let (Some(current), Some(oldest)) =
            (current.get(..FIRST_WORDS), oldest.get(..FIRST_WORDS))
        {
            for word in 0..FIRST_WORDS / S::U64::LEN {
                changes |= load_word(simd, current, word) ^ load_word(simd, oldest, word);
            }
        }
        changes.simd_ne(0).any_true() || current != oldest
    }

    #[inline(always)]
    fn layer(&self, index: usize) -> &[u64] {
        let len = self.words.len() / 4;
        &self.words[index * len..][..len]
    }
}
