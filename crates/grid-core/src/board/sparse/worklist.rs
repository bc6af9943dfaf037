//! The blocks of a sparse board that the next round has to step.
//!
//! A *block* is 24 by 16 cells, and a *strip* is a column of blocks (`blocks.rs`). A change lists its
//! own block, and each block that is near enough to see it:
//!
//! ```text
//! +-------+-------+
//! |       |       |     `x` is at the east edge of its block,
//! |      x|       |     so both of the upper blocks are listed,
//! |       |       |     and neither of the lower ones
//! +-------+-------+
//! |       |       |
//! ```

use super::blocks::{BlockCells, HALO, Layer, ROWS};

/// A list that holds each block at most once.
#[derive(Clone, Debug)]
pub(super) struct Worklist {
    /// Blocks are numbered down each strip in turn, so those on either side are this far away.
    blocks_per_strip: usize,
    blocks: Vec<usize>,
    is_listed: Vec<bool>,
}

impl Worklist {
    /// Returns a list of all the blocks of `board`.
    pub(super) fn all(board: &Layer) -> Self {
        let count = board.blocks().len();
        Self {
            blocks_per_strip: board.blocks_per_strip,
            blocks: (0..count).collect(),
            is_listed: vec![true; count],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    /// Replaces the contents of `blocks` with the list, and leaves the list empty.
    pub(super) fn take(&mut self, blocks: &mut Vec<usize>) {
        blocks.clear();
        std::mem::swap(blocks, &mut self.blocks);
        blocks.iter().for_each(|&block| self.is_listed[block] = false);
    }

    /// Adds a block, unless it is listed already or lies off the board.
    #[inline(always)]
    pub(super) fn add(&mut self, block: usize) {
        if let Some(is_listed @ false) = self.is_listed.get_mut(block) {
            *is_listed = true;
            self.blocks.push(block);
        }
    }

    /// Adds every block that has a cell within `reach` steps of the `changes` in `block`.
    ///
    /// At the top of a strip this adds the last block of the strip before, which does no harm.
    #[inline(always)]
    pub(super) fn add_near(&mut self, block: usize, changes: &BlockCells, reach: usize) {
        let (above, below) = (block.wrapping_sub(1), block + 1);
        self.add_with_sides(above, &changes[..reach], reach);
        self.add_with_sides(block, changes, reach);
        self.add_with_sides(below, &changes[ROWS - reach..], reach);
    }

    /// Adds `block` if `rows` have any change, and the block on either side if a change is near it.
    #[inline(always)]
    fn add_with_sides(&mut self, block: usize, rows: &[u32], reach: usize) {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        if columns != 0 {
            self.add(block);
            // The low bits are to the west. The block's columns start `HALO` bits from each end.
            if (columns.trailing_zeros() as usize) < HALO + reach {
                self.add(block.wrapping_sub(self.blocks_per_strip));
            }
            if (columns.leading_zeros() as usize) < HALO + reach {
                self.add(block.wrapping_add(self.blocks_per_strip));
            }
        }
    }
}
