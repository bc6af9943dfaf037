//! One round among adjacent cells, straight on a [`BitGrid`]'s strips.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::grid::strips;
use crate::{BitGrid, Neighbours, Rule};

/// Writes the round after `from` over `to`, within `sites`. Returns whether that changed `to`.
#[inline(always)]
pub(crate) fn step_sites<S: Simd, R: Rule>(
    simd: S,
    rule: R,
    sites: &BitGrid,
    from: &BitGrid,
    to: &mut BitGrid,
) -> bool {
    let area = sites.area();
    let mut changes = S::u32s::splat(simd, 0);
    for strip in strips(area) {
        let start = sites.index(strip, area.top);
        let words = start..start + area.height().next_multiple_of(S::u32s::LEN);
        let column = Column::new(from, words.clone());
        let (sites, to) = (&sites.words[words.clone()], &mut to.words[words]);
        let mut row = 0;
        while column.holds::<S>(row) {
            let rows = row..row + S::u32s::LEN;
            let next =
                column.next(simd, rule, row) & S::u32s::from_slice(simd, &sites[rows.clone()]);
            changes |= next ^ S::u32s::from_slice(simd, &to[rows.clone()]);
            next.store_slice(&mut to[rows]);
            row += S::u32s::LEN;
        }
    }
    changes.simd_ne(0).any_true()
}

/// Steps `cells` for `rounds`.
///
/// Nothing spreads faster than a cell a round. So every few rounds this finds the rows of each
/// strip that life could reach, and steps only those. Cells within `rounds` of the edge may end up
/// wrong, and some may spill past it.
#[inline(always)]
pub(crate) fn step_freely<S: Simd, R: Rule>(simd: S, rule: R, cells: &mut BitGrid, rounds: usize) {
    const LOOKAHEAD: usize = 8;
    let area = cells.area();
    let mut spare = BitGrid::new(area);
    let mut spans = Vec::with_capacity(strips(area).len());
    for done in (0..rounds).step_by(LOOKAHEAD) {
        let batch = LOOKAHEAD.min(rounds - done);
        spans.clear();
        for strip in strips(area) {
            let start = cells.index(strip, area.top);
            let column =
                Column::new(cells, start..start + area.height().next_multiple_of(S::u32s::LEN));
            if let Some(rows) = column.rows_near_life(simd, batch as u32) {
                spans.push((start, rows));
            }
        }
        // The last batch's rounds may have left cells outside the new spans.
        spare.words.fill(0);
        for spread in 1..=batch {
            for (start, rows) in &spans {
                let top = rows.start.saturating_sub(spread);
                let height = (rows.end + spread).min(area.height()).saturating_sub(top);
                let words = start + top..start + top + height.next_multiple_of(S::u32s::LEN);
                let (column, to) = (Column::new(cells, words.clone()), &mut spare.words[words]);
                let mut row = 0;
                while column.holds::<S>(row) {
                    column.next(simd, rule, row).store_slice(&mut to[row..row + S::u32s::LEN]);
                    row += S::u32s::LEN;
                }
            }
            std::mem::swap(&mut cells.words, &mut spare.words);
        }
    }
}

/// Some rows of a strip and of the strips on either side, with one more row above and below.
struct Column<'a> {
    west: &'a [u32],
    middle: &'a [u32],
    east: &'a [u32],
}

impl<'a> Column<'a> {
    #[inline(always)]
    fn new(grid: &'a BitGrid, words: Range<usize>) -> Self {
        let window = |start: usize| &grid.words[start - 1..][..words.len() + 2];
        Self {
            west: window(words.start - grid.stride),
            middle: window(words.start),
            east: window(words.start + grid.stride),
        }
    }

    /// Whether a whole vector starts at `row`. Looping on this lets the compiler drop the loads'
    /// bounds checks.
    #[inline(always)]
    fn holds<S: Simd>(&self, row: usize) -> bool {
        row + S::u32s::LEN + 2 <= self.middle.len()
    }

    /// The three strips' words in one vector of rows.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, row: usize) -> [S::u32s; 3] {
        let rows = row..row + S::u32s::LEN;
        [
            S::u32s::from_slice(simd, &self.west[rows.clone()]),
            S::u32s::from_slice(simd, &self.middle[rows.clone()]),
            S::u32s::from_slice(simd, &self.east[rows]),
        ]
    }

    /// The cells of one vector of rows, between their western and eastern neighbours.
    #[inline(always)]
    fn beside<S: Simd>(&self, simd: S, row: usize) -> [S::u32s; 3] {
        let [west, middle, east] = self.load(simd, row);
        [middle << 1 | west >> 31, middle, middle >> 1 | east << 31]
    }

    #[inline(always)]
    fn next<S: Simd, R: Rule>(&self, simd: S, rule: R, row: usize) -> S::u32s {
        let [nw, n, ne] = self.beside(simd, row);
        let [w, alive, e] = self.beside(simd, row + 1);
        let [sw, s, se] = self.beside(simd, row + 2);
        let none = S::u32s::splat(simd, 0);
        rule.next(alive, Neighbours::new(R::LATTICE, [w, sw, s, n, ne, e], [nw, se], none))
    }

    /// The rows from the first to the last with a live cell in the strip or within `reach` of it.
    #[inline(always)]
    fn rows_near_life<S: Simd>(&self, simd: S, reach: u32) -> Option<Range<usize>> {
        let (mut first, mut end, mut row) = (usize::MAX, 0, 0);
        while self.holds::<S>(row) {
            let [west, middle, east] = self.load(simd, row + 1);
            let near =
                (west >> (32 - reach) | middle | east << (32 - reach)).simd_ne(0).to_bitmask();
            if near != 0 {
                first = first.min(row + near.trailing_zeros() as usize);
                end = row + 64 - near.leading_zeros() as usize;
            }
            row += S::u32s::LEN;
        }
        (first < end).then_some(first..end)
    }
}
