//! The blocks of a large board, and which of them need a step.

use crate::simd::vectors::MAX_LANES;
use crate::strips::{Span, Strips};

/// A block is this many rows of one strip, which is whole vectors at any width.
pub(super) const ROWS: usize = MAX_LANES;

/// Some cells of a block, a word for each row.
pub(super) type Rows = [u32; ROWS];

/// A block's place on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) strip: usize,
    /// The blocks above it in its strip.
    pub(super) tier: usize,
}

impl Block {
    #[inline(always)]
    pub(super) fn span(self) -> Span {
        Span { strip: self.strip, top: ROWS * self.tier, height: ROWS }
    }
}

/// The blocks that the next round has to step.
#[derive(Clone, Debug)]
pub(super) struct Agenda {
    strips: usize,
    tiers: usize,
    due: Vec<Block>,
    /// Whether each block is among them.
    is_due: Vec<bool>,
}

impl Agenda {
    /// An agenda for the blocks of `cells`, with none due.
    pub(super) fn new(cells: &Strips) -> Self {
        let (strips, tiers) = (cells.len(), cells.height().div_ceil(ROWS));
        Self { strips, tiers, due: Vec::new(), is_due: vec![false; strips * tiers] }
    }

    /// Every block of the board, in the order of [`Agenda::index`].
    #[inline]
    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let tiers = self.tiers;
        (0..self.strips).flat_map(move |strip| (0..tiers).map(move |tier| Block { strip, tier }))
    }

    #[inline(always)]
    pub(super) fn index(&self, block: Block) -> usize {
        assume!(self.has(block), "the block is on the board");
        block.strip * self.tiers + block.tier
    }

    /// Moves the blocks that are due to `list`, and starts on those for the round after.
    pub(super) fn take(&mut self, list: &mut Vec<Block>) {
        list.clear();
        std::mem::swap(list, &mut self.due);
        for &block in &*list {
            let index = self.index(block);
            self.is_due[index] = false;
        }
    }

    /// Adds the block, if it is on the board.
    #[inline(always)]
    pub(super) fn add(&mut self, block: Block) {
        if self.has(block) {
            let index = self.index(block);
            if !self.is_due[index] {
                self.is_due[index] = true;
                self.due.push(block);
            }
        }
    }

    pub(super) fn add_all(&mut self) {
        self.due.reserve_exact(self.is_due.len() - self.due.len());
        self.blocks().for_each(|block| self.add(block));
    }

    /// Adds the block and those that its `changes` touch. `columns` are those with any change.
    #[inline(always)]
    pub(super) fn add_touched(&mut self, block: Block, changes: &Rows, columns: u32) {
        self.add_across(Block { tier: block.tier.wrapping_sub(1), ..block }, changes[0]);
        self.add_across(block, columns);
        self.add_across(Block { tier: block.tier + 1, ..block }, changes[ROWS - 1]);
    }

    /// Adds the block if any of its `columns` saw a change, and those beside it that see it too.
    #[inline(always)]
    fn add_across(&mut self, block: Block, columns: u32) {
        if columns != 0 {
            self.add(block);
            if columns & 1 != 0 {
                self.add(Block { strip: block.strip.wrapping_sub(1), ..block });
            }
            if columns >> 31 != 0 {
                self.add(Block { strip: block.strip + 1, ..block });
            }
        }
    }

    #[inline(always)]
    fn has(&self, block: Block) -> bool {
        block.strip < self.strips && block.tier < self.tiers
    }
}
