//! The blocks of a large board, and which of them need a step.

use crate::bit_grid::{MAX_LANES, strips};
use crate::stencil::Column;
use crate::{BitGrid, Rect};

/// A block is this many rows of one strip.
pub(crate) const ROWS: usize = MAX_LANES;

/// A block's strip and its place in the strip, counted from the board's corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block(pub(crate) usize, pub(crate) usize);

impl Block {
    #[inline(always)]
    pub(crate) fn start(self, grid: &BitGrid) -> usize {
        (self.0 + 1) * grid.stride + ROWS * self.1 + 1
    }

    #[inline(always)]
    pub(crate) fn rows(self, grid: &BitGrid) -> &[u32] {
        &grid.words[self.start(grid)..][..ROWS]
    }

    #[inline(always)]
    pub(crate) fn column(self, grid: &BitGrid) -> Column<'_> {
        Column::new(grid, self.start(grid) - 1..self.start(grid) + ROWS + 1)
    }
}

/// The blocks that the next round has to step.
#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    pub(crate) strips: usize,
    blocks_per_strip: usize,
    due: Vec<Block>,
    /// The round in which each block was last added.
    added: Vec<u64>,
    round: u64,
}

impl Agenda {
    /// An agenda with every block of `area` due.
    pub(crate) fn new(area: Rect) -> Self {
        let (strips, blocks_per_strip) = (strips(area).len(), area.height().div_ceil(ROWS));
        let added = vec![0; strips * blocks_per_strip];
        let mut agenda = Self { strips, blocks_per_strip, due: Vec::new(), added, round: 1 };
        agenda.add_all();
        agenda
    }

    /// The blocks that are due, which at first are in the order of [`Agenda::index`].
    pub(crate) fn due(&self) -> &[Block] {
        &self.due
    }

    /// Takes the blocks that are due, and starts on the list for the round after.
    pub(crate) fn start_round(&mut self) -> Vec<Block> {
        let room = Vec::with_capacity(2 * self.due.len());
        let due = std::mem::replace(&mut self.due, room);
        self.round += 1;
        if self.round == 2 {
            // The second round has no round two before it either.
            self.add_all();
        }
        due
    }

    #[inline(always)]
    pub(crate) fn index(&self, block: Block) -> usize {
        block.0 * self.blocks_per_strip + block.1
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, block: Block) {
        if block.0 < self.strips && block.1 < self.blocks_per_strip {
            let index = self.index(block);
            if std::mem::replace(&mut self.added[index], self.round) != self.round {
                self.due.push(block);
            }
        }
    }

    fn add_all(&mut self) {
        itertools::iproduct!(0..self.strips, 0..self.blocks_per_strip)
            .for_each(|(x, y)| self.add(Block(x, y)));
    }

    /// Adds the block, and those that its changed cells touch.
    #[inline(always)]
    pub(crate) fn add_around(&mut self, Block(x, y): Block, [top, any, bottom]: [u32; 3]) {
        for (y, changes) in [(y.wrapping_sub(1), top), (y, any), (y + 1, bottom)] {
            if changes != 0 {
                self.add(Block(x, y));
                if changes & 1 != 0 {
                    self.add(Block(x.wrapping_sub(1), y));
                }
                if changes >> 31 != 0 {
                    self.add(Block(x + 1, y));
                }
            }
        }
    }
}
