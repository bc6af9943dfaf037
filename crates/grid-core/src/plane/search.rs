//! Finds the rows and columns that hold live cells, a vector of rows at a time. A plane asks this so
//! that it stores and steps only the area that life could reach.
//!
//! A grid is stored as vertical *strips*, each 32 cells wide with one word for each row (`strips.rs`).
//! A strip is searched from the top and from the bottom, which gives its *span*: the rows from its
//! first live cell to its last.
//!
//! ```text
//!          strip 0   strip 1
//! row 0    . . . .   . . . .
//! row 1    . # . .   . . . .     the span of strip 0 is rows 1 to 2,
//! row 2    # . . .   . . # .     and that of strip 1 is row 2
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::simd::{Vectors, vectorise};
use crate::strips::{Span, Strips};
use crate::{BitGrid, Level, Rect};

/// Returns the bounding box of the live cells.
pub(super) fn bounds(level: Level, grid: &BitGrid) -> Option<Rect> {
    let cells = &grid.strips;
    let mut spans = Vec::with_capacity(cells.len());
    find_live_spans(level, cells, 0..cells.len(), 0..cells.height(), 0, &mut spans);
    let (first, last, rows) = (*spans.first()?, *spans.last()?, rows_of(&spans));
    // This is a mask of the columns with a live cell. Bit 0 is a strip's westernmost column.
    let columns = |span| cells.rows(span).iter().fold(0, |columns, row| columns | row);
    let (start, end) = (grid.point(first.strip, rows.start), grid.point(last.strip, rows.end));
    Some(Rect {
        left: start.x + columns(first).trailing_zeros() as i32,
        top: start.y,
        right: end.x + 32 - columns(last).leading_zeros() as i32,
        bottom: end.y,
    })
}

/// Returns the smallest range of rows that covers all of `spans`.
pub(super) fn rows_of(spans: &[Span]) -> Range<usize> {
    let top = spans.iter().map(|span| span.top).min().unwrap_or(0);
    top..spans.iter().map(|span| span.bottom()).max().unwrap_or(0)
}

/// Fills `found` with a span for each of `strips` that has a live cell in `rows`. A live cell in the
/// strip on either side counts too, if it is within `reach` columns.
pub(super) fn find_live_spans(
    level: Level,
    cells: &Strips,
    strips: Range<usize>,
    rows: Range<usize>,
    reach: usize,
    found: &mut Vec<Span>,
) {
    assume!(reach <= 32, "only the next strip is within reach");
    let first_columns = ((1u64 << reach) - 1) as u32;
    // These mask the last `reach` columns of the strip to the west, and the first of that to the east.
    let edges = [first_columns.reverse_bits(), first_columns];
    found.clear();
    vectorise!(level, simd => {
        for strip in strips {
            let within = Span { strip, top: rows.start, height: rows.end - rows.start };
            if let Some(span) = trim_to_live_rows(simd, cells, within, edges) {
                found.push(span);
            }
        }
    });
}

/// Trims `within` to its live rows, or returns `None` if it has none. `edges` masks the columns that
/// count in the strips to the west and to the east.
#[inline(always)]
fn trim_to_live_rows<S: Vectors>(
    simd: S,
    cells: &Strips,
    within: Span,
    edges: [u32; 2],
) -> Option<Span> {
    // The search reads whole vectors, so the height is rounded up. A strip's padding leaves room.
    let height = within.height.div_ceil(S::U32::LEN) * S::U32::LEN;
    // At the edge of the grid a strip is used as its own neighbour, which does not change the result.
    let (west, east) = (within.strip.saturating_sub(1), (within.strip + 1).min(cells.len() - 1));
    let rows = |strip| cells.rows(Span { strip, top: within.top, height });
    let strips = [rows(west), rows(within.strip), rows(east)];
    let (mut first, mut last) = (0, height);
    let top = loop {
        if first >= height {
            return None;
        }
        match live_rows(simd, strips, first, edges) {
            0 => first += S::U32::LEN,
            rows => break first + rows.trailing_zeros() as usize,
        }
    };
    // There is a live row, so this loop ends. `checked_ilog2` finds the highest set bit, if any.
    let bottom = loop {
        last -= S::U32::LEN;
        if let Some(row) = live_rows(simd, strips, last, edges).checked_ilog2() {
            break last + row as usize + 1;
        }
    };
    Some(Span { strip: within.strip, top: within.top + top, height: bottom - top })
}

/// Returns a bit for each row with a live cell, in the vector that starts at `row` of a span.
#[inline(always)]
fn live_rows<S: Vectors>(
    simd: S,
    [west, own, east]: [&[u32]; 3],
    row: usize,
    edges: [u32; 2],
) -> u64 {
    let (west, east): (S::U32, S::U32) = (simd.load(&west[row..]), simd.load(&east[row..]));
    (west & edges[0] | simd.load::<S::U32>(&own[row..]) | east & edges[1]).simd_ne(0).to_bitmask()
}
