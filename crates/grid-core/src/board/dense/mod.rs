//! A board that steps every cell in every round, which is fastest while much of it changes. Its *sites*
//! are the cells that can be alive, such as seats.
//!
//! ```text
//! for each word of cells:
//!     current round = rule(the word in the previous round, its neighbours)
//! ```
//!
//! `rounds.rs` holds the memory, `bands.rs` says where a cell is in it, and `packing.rs` puts it
//! there. There is a kernel for each kind of neighbour: `adjacent.rs`, and `sight.rs` with `rays.rs`
//! and `lookback.rs`.

mod adjacent;
mod aligned;
mod bands;
mod lookback;
mod packing;
mod rays;
mod rounds;
mod sight;

use itertools::iproduct;

pub(super) use self::bands::Shape;
use self::packing::{pack, unpack};
use self::rounds::{Layers, Rounds};
use self::sight::Sight;
use super::Setup;
use super::sparse::{COLUMNS, ROWS};
use crate::simd::vectorise;
use crate::{BitGrid, Point, Rule};

#[derive(Clone, Debug)]
pub(super) struct DenseBoard {
    pub(super) shape: Shape,
    rounds: Rounds,
    /// This is `None` if only adjacent sites are neighbours.
    sight: Option<Sight>,
}

impl DenseBoard {
    pub(super) fn new(setup: &Setup) -> Self {
        let shape = Shape::new(setup.level, setup.sites.area(), setup.in_sight);
        let mut rounds = Rounds::new(shape.words());
        let [sites, current, previous, empty] = rounds.split();
        pack(shape, setup.sites, sites);
        pack(shape, setup.current, current);
        match setup.previous {
            Some(cells) => pack(shape, cells, previous),
            None => previous.copy_from_slice(current),
        }
        // The oldest round is still empty. `Sight` only measures the gaps, so it needs no live cell.
        let sight = setup.in_sight.then(|| Sight::new(&shape, Layers { sites, alive: empty }));
        Self { shape, rounds, sight }
    }

    /// Runs a round, and returns whether it differs from the round two before it.
    #[inline]
    pub(super) fn step<R: Rule>(&mut self, rule: R) -> bool {
        self.rounds.start_round();
        match &mut self.sight {
            None => adjacent::step(rule, &self.shape, &mut self.rounds),
            Some(sight) => sight.step(rule, &self.shape, &mut self.rounds),
        }
    }

    pub(super) fn in_sight(&self) -> bool {
        self.sight.is_some()
    }

    /// Whether the cell is alive, or `None` if it is not a site.
    pub(super) fn get(&self, at: Point) -> Option<bool> {
        let (word, bit) = self.shape.locate(at)?;
        (self.rounds.sites()[word] & bit != 0).then(|| self.rounds.alive(0)[word] & bit != 0)
    }

    pub(super) fn flip(&mut self, at: Point) {
        let (word, bit) = self.shape.locate(at).expect("a site is on the board");
        let [_, current, ..] = self.rounds.split();
        current[word] ^= bit;
    }

    pub(super) fn sites(&self) -> BitGrid {
        unpack(self.shape, self.rounds.sites())
    }

    pub(super) fn cells(&self, rounds_ago: usize) -> BitGrid {
        unpack(self.shape, self.rounds.alive(rounds_ago))
    }

    pub(super) fn count(&self) -> u64 {
        vectorise!(self.shape.level, _ => {
            let mut count = 0;
            for word in self.rounds.alive(0) {
                count += u64::from(word.count_ones());
            }
            count
        })
    }

    pub(super) fn is_still(&self) -> bool {
        self.rounds.alive(0) == self.rounds.alive(1)
    }

    /// Estimates the sparse layout's work: the area of the blocks, of [`COLUMNS`] by [`ROWS`] cells,
    /// that differ from two rounds ago. If it is small, `layout.rs` makes the board sparse.
    pub(super) fn cells_near_changes(&self) -> usize {
        let (now, older) = (self.rounds.alive(0), self.rounds.alive(2));
        let shape @ Shape { lanes, rows, row_words, .. } = self.shape;
        // Column `x` is bit `x / row_words` of word `x % row_words`. So once a row's words are ORed
        // together, each bit stands for `row_words` adjacent columns.
        let block_bits = COLUMNS.div_ceil(row_words);
        let mut blocks = 0;
        // Each pass merges the changes in a block's height of rows into one word. A lane holds a band
        // of `rows` consecutive rows.
        for (top, lane) in iproduct!((0..rows).step_by(ROWS), 0..lanes) {
            let words = iproduct!(top..rows.min(top + ROWS), 0..row_words);
            let indices = words.map(|(row, word)| shape.index(lane, row, word));
            let mut changes = indices.fold(0, |changes, at| changes | now[at] ^ older[at]);
            // Count the blocks that cover those changes. Each starts at the lowest change that is left.
            while changes != 0 {
                changes = changes >> changes.trailing_zeros() >> block_bits;
                blocks += 1;
            }
        }
        let (block_width, block_height) = (block_bits * row_words, ROWS.min(self.shape.rows));
        blocks * block_width * block_height
    }
}
