//! Rounds among adjacent cells, straight on a [`BitGrid`]'s strips.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::bit_grid::strips;
use crate::{BitGrid, Neighbours, Rule};

/// The steps to a cell's neighbours, in the order that [`Neighbours`] takes them.
pub(crate) const DIRECTIONS: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (0, -1), (1, -1), (1, 0), (-1, -1), (1, 1)];
/// The index of the direction opposite each.
pub(crate) const OPPOSITES: [usize; 8] = [5, 4, 3, 2, 1, 0, 7, 6];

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
        let words = window::<S>(sites.index(strip, area.top), area.height());
        let mut column = Column::new(from, words.clone());
        let (mut sites, mut to) = (&sites.words[words.clone()], &mut to.words[words]);
        while column.has_vector::<S>() {
            let next = column.next(simd, rule) & load(simd, sites, 1);
            changes |= next ^ load(simd, to, 1);
            next.store_slice(&mut to[1..][..S::u32s::LEN]);
            column.descend::<S>();
            (sites, to) = (&sites[S::u32s::LEN..], &mut to[S::u32s::LEN..]);
        }
    }
    changes.simd_ne(0).any_true()
}

/// Steps `cells` for `rounds`. Cells within `rounds` of the edge may end up wrong, and some may
/// spill past it.
///
/// Nothing spreads faster than a cell a round. So every few rounds this finds the rows of each
/// strip that life could reach, and steps only those.
#[inline(always)]
pub(crate) fn step_freely<S: Simd, R: Rule>(simd: S, rule: R, cells: &mut BitGrid, rounds: usize) {
    let area = cells.area();
    // Looking further ahead searches less often, but steps a wider rim around the life.
    let lookahead = (area.height() / 32).clamp(8, 32);
    let mut spare = BitGrid::new(area);
    let mut spans = Vec::with_capacity(strips(area).len());
    for done in (0..rounds).step_by(lookahead) {
        let batch = lookahead.min(rounds - done);
        spans.clear();
        for strip in strips(area) {
            let start = cells.index(strip, area.top);
            let column = Column::new(cells, window::<S>(start, area.height()));
            if let Some(rows) = column.rows_near_life(simd, batch as u32) {
                spans.push((start, rows));
            }
        }
        if done > 0 {
            // The last batch may have left cells outside the new spans.
            spare.words.fill(0);
        }
        for spread in 1..=batch {
            for (start, rows) in &spans {
                let top = rows.start.saturating_sub(spread);
                let height = (rows.end + spread).min(area.height()).saturating_sub(top);
                let words = window::<S>(start + top, height);
                let (mut column, mut to) =
                    (Column::new(cells, words.clone()), &mut spare.words[words]);
                while column.has_vector::<S>() {
                    column.next(simd, rule).store_slice(&mut to[1..][..S::u32s::LEN]);
                    column.descend::<S>();
                    to = &mut to[S::u32s::LEN..];
                }
            }
            std::mem::swap(&mut cells.words, &mut spare.words);
        }
    }
}

/// The words for `height` rows from word `start`: whole vectors, and a row above and below.
#[inline(always)]
fn window<S: Simd>(start: usize, height: usize) -> Range<usize> {
    start - 1..start + height.next_multiple_of(S::u32s::LEN) + 1
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, words: &[u32], row: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[row..][..S::u32s::LEN])
}

/// A [`window`] of a strip and of the strips on either side.
///
/// The slices have one length and shrink together, so the compiler drops every bounds check.
pub(crate) struct Column<'a> {
    west: &'a [u32],
    middle: &'a [u32],
    east: &'a [u32],
}

impl<'a> Column<'a> {
    #[inline(always)]
    pub(crate) fn new(grid: &'a BitGrid, words: Range<usize>) -> Self {
        let middle = &grid.words[words.clone()];
        let west = &grid.words[words.start - grid.stride..][..middle.len()];
        Self { west, middle, east: &grid.words[words.start + grid.stride..][..middle.len()] }
    }

    #[inline(always)]
    fn has_vector<S: Simd>(&self) -> bool {
        self.middle.len() >= S::u32s::LEN + 2
    }

    #[inline(always)]
    pub(crate) fn descend<S: Simd>(&mut self) {
        let rows = S::u32s::LEN;
        *self = Self {
            west: &self.west[rows..],
            middle: &self.middle[rows..],
            east: &self.east[rows..],
        };
    }

    /// The cells of one vector of rows, between their western and eastern neighbours.
    #[inline(always)]
    fn beside<S: Simd>(&self, simd: S, row: usize) -> [S::u32s; 3] {
        let middle = load(simd, self.middle, row);
        [
            middle << 1 | load(simd, self.west, row) >> 31,
            middle,
            middle >> 1 | load(simd, self.east, row) << 31,
        ]
    }

    /// The first vector of rows, and its neighbours in each of [`DIRECTIONS`].
    #[inline(always)]
    pub(crate) fn cells<S: Simd>(&self, simd: S) -> (S::u32s, [S::u32s; 8]) {
        let [nw, n, ne] = self.beside(simd, 0);
        let [w, alive, e] = self.beside(simd, 1);
        let [sw, s, se] = self.beside(simd, 2);
        (alive, [w, sw, s, n, ne, e, nw, se])
    }

    #[inline(always)]
    fn next<S: Simd, R: Rule>(&self, simd: S, rule: R) -> S::u32s {
        let (alive, around) = self.cells(simd);
        rule.next(alive, Neighbours::new(R::LATTICE, around, S::u32s::splat(simd, 0)))
    }

    /// The rows from the first to the last with a live cell in the strip or within `reach` of it.
    #[inline(always)]
    fn rows_near_life<S: Simd>(&self, simd: S, reach: u32) -> Option<Range<usize>> {
        let rows = 1..self.middle.len() - 1;
        let [west, middle, east] = [self.west, self.middle, self.east]
            .map(|words| words[rows.clone()].chunks_exact(S::u32s::LEN));
        let mut vectors = west.zip(middle).zip(east).enumerate();
        let mut found: Option<Range<usize>> = None;
        // Search down to the first such row, and then up to the last.
        while let Some((index, ((west, middle), east))) =
            if found.is_none() { vectors.next() } else { vectors.next_back() }
        {
            let sides = load(simd, west, 0) >> (32 - reach) | load(simd, east, 0) << (32 - reach);
            let near = (load(simd, middle, 0) | sides).simd_ne(0);
            if near.any_true() {
                let (top, near) = (index * S::u32s::LEN, near.to_bitmask());
                let end = top + 64 - near.leading_zeros() as usize;
                match found {
                    Some(first) => return Some(first.start..end),
                    None => found = Some(top + near.trailing_zeros() as usize..end),
                }
            }
        }
        found
    }
}
