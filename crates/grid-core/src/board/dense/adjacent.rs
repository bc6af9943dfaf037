//! One round of a dense board whose neighbours are adjacent.
//!
//! Each cell is added to those on both sides of it. That sum is computed once, and serves the cell
//! above and the cell below.
//!
//! ```text
//! a b c
//! d e f      neighbours of e = (a + b + c) + d + f + (g + h + i)
//! g h i
//! ```
//!
//! The board is cut into horizontal *bands* that are stepped side by side, one in each lane of a
//! vector (`bands.rs`). A row's cells are dealt out to its words in turn, so a cell's eastern neighbour
//! is at the same bit of the next word. A *column* here is the same word of every row. The kernel goes
//! down one column after another, so the sums stay in registers however wide the board is.

use fearless_simd::prelude::*;

use super::bands::{NORTH, SOUTH, Shape, load_word, shift_bands, store_word};
use super::rounds::{Layers, Rounds};
use crate::Rule;
use crate::adders::{ADJACENT, SumOfFive, SumOfThree, unless_hex};
use crate::rule::next_on_sites;
use crate::simd::{Vectors, vectorise};

/// Writes the current round, and returns whether it differs from the round two before it.
#[inline(always)]
pub(super) fn step<R: Rule>(rule: R, shape: &Shape, rounds: &mut Rounds) -> bool {
    vectorise!(shape.level, simd => {
        let (layers, next) = rounds.previous_and_current();
        step_columns(simd, rule, shape, layers, next);
        rounds.differs_from_oldest(simd)
    })
}

#[inline(always)]
fn step_columns<S: Vectors, R: Rule>(
    simd: S,
    rule: R,
    shape: &Shape,
    layers: Layers,
    next: &mut [u64],
) {
    if shape.row_words == 2 {
        // Most puzzles have rows of two words. With constants for the word and the count, the compiler
        // knows the shifts in `Cells::new`.
        let len = next.len() / 2;
        let (first, second) = next.split_at_mut(len);
        let first = Column::new::<R>(simd, layers, 0, 2, first);
        let second = Column::new::<R>(simd, layers, 1, 2, &mut second[..len]);
        step_together(simd, rule, [first, second]);
    } else {
        let len = shape.rows * S::U64::LEN;
        for word in 0..shape.row_words {
            let next = &mut next[word * len..][..len];
            step_together(
                simd,
                rule,
                [Column::new::<R>(simd, layers, word, shape.row_words, next)],
            );
        }
    }
}

/// Steps each of `columns` from its first row to its last, taking a row of each in turn.
#[inline(always)]
fn step_together<S: Vectors, R: Rule, const N: usize>(
    simd: S,
    rule: R,
    mut columns: [Column<S>; N],
) {
    let last_row = columns[0].cells.last_row::<S>();
    for row in 0..last_row {
        for column in &mut columns {
            column.step_row(simd, rule, row, column.cells.row(simd, row + 1));
        }
    }
    for column in &mut columns {
        // The row after a band is the first row of the next band.
        column.step_row(simd, rule, last_row, column.cells.row(simd, 0).shift_bands(NORTH));
    }
}

/// A column that is being stepped from north to south.
struct Column<'a, S: Vectors> {
    cells: Cells<'a>,
    /// The cells that can be alive, such as seats.
    sites: &'a [u64],
    next: &'a mut [u64],
    /// For each cell of the row to step next, the sum of the three cells above it and the two beside.
    north_and_sides: SumOfFive<S::U64>,
    /// What the row to step next adds to the counts of the row below it.
    as_north: SumOfThree<S::U64>,
}

impl<'a, S: Vectors> Column<'a, S> {
    /// Starts column `word` of `row_words`, whose next round goes to `next`.
    #[inline(always)]
    fn new<R: Rule>(
        simd: S,
        layers: Layers<'a>,
        word: usize,
        row_words: usize,
        next: &'a mut [u64],
    ) -> Self {
        let len = next.len();
        let cells = Cells::new(layers.alive, len, word, row_words);
        // The row before a band is the last row of the band before.
        let above = cells.row(simd, cells.last_row::<S>()).shift_bands(SOUTH);
        let row = cells.row(simd, 0);
        let north_and_sides = above.as_north::<R>().add_two(row.west, row.east);
        let sites = &layers.sites[word * len..][..len];
        Self { cells, sites, next, north_and_sides, as_north: row.as_north::<R>() }
    }

    /// Steps row number `at`, and moves on to the row `below` it.
    #[inline(always)]
    fn step_row<R: Rule>(&mut self, simd: S, rule: R, at: usize, below: Row<S>) {
        let around = self.north_and_sides.add(below.as_south::<R>(), ADJACENT);
        let (alive, sites) = (load_word(simd, self.cells.own, at), load_word(simd, self.sites, at));
        store_word(simd, self.next, at, next_on_sites(rule, alive, around, sites));
        self.north_and_sides = self.as_north.add_two(below.west, below.east);
        self.as_north = below.as_north::<R>();
    }
}

/// The live cells of a column, and of the columns that hold its neighbours on either side.
struct Cells<'a> {
    west: &'a [u64],
    own: &'a [u64],
    east: &'a [u64],
    west_shift: u32,
    east_shift: u32,
}

impl<'a> Cells<'a> {
    /// Returns column `word` of `alive`, which has `row_words` columns of length `len`.
    #[inline(always)]
    fn new(alive: &'a [u64], len: usize, word: usize, row_words: usize) -> Self {
        // The first word's western neighbours are in the last word, one bit lower. The last word's
        // eastern neighbours are in the first word, one bit higher.
        let (west, west_shift) = if word == 0 { (row_words - 1, 1) } else { (word - 1, 0) };
        let (east, east_shift) = if word == row_words - 1 { (0, 1) } else { (word + 1, 0) };
        Self {
            west: &alive[west * len..][..len],
            own: &alive[word * len..][..len],
            east: &alive[east * len..][..len],
            west_shift,
            east_shift,
        }
    }

    #[inline(always)]
    fn last_row<S: Vectors>(&self) -> usize {
        self.own.len() / S::U64::LEN - 1
    }

    #[inline(always)]
    fn row<S: Vectors>(&self, simd: S, row: usize) -> Row<S> {
        Row {
            west: load_word(simd, self.west, row) << self.west_shift,
            own: load_word(simd, self.own, row),
            east: load_word(simd, self.east, row) >> self.east_shift,
        }
    }
}

/// A word of cells, with each cell's western and eastern neighbour at the same bit.
#[derive(Clone, Copy)]
struct Row<S: Vectors> {
    west: S::U64,
    own: S::U64,
    east: S::U64,
}

impl<S: Vectors> Row<S> {
    #[inline(always)]
    fn shift_bands(self, southward: bool) -> Self {
        Self {
            west: shift_bands::<S>(self.west, southward),
            own: shift_bands::<S>(self.own, southward),
            east: shift_bands::<S>(self.east, southward),
        }
    }

    /// What this row adds to the count of the row below it.
    #[inline(always)]
    fn as_north<R: Rule>(self) -> SumOfThree<S::U64> {
        SumOfThree::new(unless_hex(R::LATTICE, self.west), self.east, self.own)
    }

    /// What this row adds to the count of the row above it. On a square lattice that is the same
    /// sum, and the compiler computes it once.
    #[inline(always)]
    fn as_south<R: Rule>(self) -> SumOfThree<S::U64> {
        SumOfThree::new(unless_hex(R::LATTICE, self.east), self.west, self.own)
    }
}
