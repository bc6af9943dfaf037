//! Finding where the life is.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::simd::vectors::{Vectors, vectorise};
use crate::strips::{Span, Strips};
use crate::{BitGrid, Level, Rect};

/// Some rows of some strips.
#[derive(Clone)]
pub(super) struct Region {
    pub(super) strips: Range<usize>,
    pub(super) rows: Range<usize>,
}

impl Region {
    pub(super) fn all(cells: &Strips) -> Self {
        Self { strips: 0..cells.len(), rows: 0..cells.height() }
    }
}

/// The smallest rectangle that holds every live cell.
pub(super) fn bounds(level: Level, grid: &BitGrid) -> Option<Rect> {
    let mut spans = Vec::with_capacity(grid.strips.len());
    find_life(level, &grid.strips, Region::all(&grid.strips), 0, &mut spans);
    let (first, last, rows) = (*spans.first()?, *spans.last()?, rows_of(&spans));
    let columns = |span| grid.strips.rows(span).iter().fold(0, |columns, row| columns | row);
    let (start, end) = (grid.point(first.strip, rows.start), grid.point(last.strip, rows.end));
    Some(Rect {
        left: start.x + columns(first).trailing_zeros() as i32,
        top: start.y,
        right: end.x + 32 - columns(last).leading_zeros() as i32,
        bottom: end.y,
    })
}

/// The rows from the top of any of `spans` to the bottom of any.
pub(super) fn rows_of(spans: &[Span]) -> Range<usize> {
    let top = spans.iter().map(|span| span.top).min().unwrap_or(0);
    top..spans.iter().map(|span| span.top + span.height).max().unwrap_or(0)
}

/// Adds a span to `found` for each strip of the region with a live cell in it, or within `reach`
/// columns of it. It runs from the first such row to the last.
pub(super) fn find_life(
    level: Level,
    cells: &Strips,
    region: Region,
    reach: usize,
    found: &mut Vec<Span>,
) {
    assume!(reach <= 32, "life comes only from the next strip");
    let edge = ((1u64 << reach) - 1) as u32;
    let edges = [edge.reverse_bits(), edge];
    vectorise!(level, simd => {
        for strip in region.strips {
            let within = Span { strip, top: region.rows.start, height: region.rows.len() };
            if let Some(span) = search(simd, cells, within, edges) {
                found.push(span);
            }
        }
    });
}

/// `edges` are the columns that count in the strips to the west and to the east.
#[inline(always)]
fn search<S: Vectors>(simd: S, cells: &Strips, within: Span, edges: [u32; 2]) -> Option<Span> {
    let (lanes, vectors) = (S::U32::LEN, within.height.div_ceil(S::U32::LEN));
    let strips = cells.around(Span { height: vectors * lanes, ..within });
    let (mut first, mut last) = (0, vectors.checked_sub(1)?);
    let top = loop {
        match live_rows(simd, strips, first * lanes, edges) {
            0 if first == last => return None,
            0 => first += 1,
            rows => break first * lanes + rows.trailing_zeros() as usize,
        }
    };
    let bottom = loop {
        match live_rows(simd, strips, last * lanes, edges) {
            0 => last -= 1,
            rows => break last * lanes + 64 - rows.leading_zeros() as usize,
        }
    };
    Some(Span { strip: within.strip, top: within.top + top, height: bottom - top })
}

/// A bit for each of a vector of rows, from `row` of a span.
#[inline(always)]
fn live_rows<S: Vectors>(
    simd: S,
    [west, own, east]: [&[u32]; 3],
    row: usize,
    edges: [u32; 2],
) -> u64 {
    let (west, east): (S::U32, S::U32) = (simd.load(&west[row + 1..]), simd.load(&east[row + 1..]));
    (west & edges[0] | simd.load::<S::U32>(&own[row + 1..]) | east & edges[1])
        .simd_ne(0)
        .to_bitmask()
}
