//! Plans which vectors of a sector are stepped, and in what order.
//!
//! A *sector* is a square of the plane. It is stored as vertical *strips* that are 32 cells wide
//! (`strips.rs`), and a vector holds consecutive rows of one strip. The plain loop would be:
//!
//! ```text
//! for each round:
//!     for each cell of the sector:
//!         next[cell] = rule(cell, its neighbours)
//! ```
//!
//! The kernel (`step.rs`) differs from that in three ways:
//!
//! 1. Nothing spreads faster than one cell a round, so only the vectors near a live cell are
//!    stepped. Their list is the *route*, and one route serves a batch of several rounds.
//! 2. The route is in reading order, so each vector is loaded once, and is used in turn as the
//!    eastern neighbour, as the vector to step, and as the western neighbour.
//! 3. The kernel ignores the ends of rows. Below, 5 acts as the western neighbour of 6. That does no
//!    harm: both are dead at that edge, or the route would have included one vector more.
//!
//! ```text
//! strip        0  1  2  3  4
//! rows 0..8    .  .  1  2  .      a number is a vector's place in the route,
//! rows 8..16   .  3  4  5  .      and a dot is a vector that is skipped
//! rows 16..24  .  6  7  .  .
//! ```

use std::ops::Range;

use super::search::{find_live_spans, rows_of};
use crate::Level;
use crate::strips::{Span, Strips};

pub(super) struct Route {
    level: Level,
    /// The rows that live cells could reach in each strip.
    spans: Vec<Span>,
    /// The rows that live cells could reach in any strip.
    rows: Range<usize>,
    /// The route itself, as [`Route::plan`] returns it.
    offsets: Vec<u32>,
}

impl Route {
    pub(super) fn new(level: Level, cells: &Strips) -> Self {
        assume!(cells.height() >= level.u32_lanes(), "a strip holds a whole vector");
        let spans = Vec::with_capacity(cells.len());
        let offsets = Vec::with_capacity(cells.words().len() / level.u32_lanes());
        Self { level, spans, rows: 0..cells.height(), offsets }
    }

    /// Lists the vectors within `reach` of a live cell. Each is given as the index of the word above
    /// it, since the kernel's loads start there.
    pub(super) fn plan(&mut self, cells: &Strips, reach: usize) -> &[u32] {
        assume!(keeps_off_the_sides(cells, reach), "every row of the route has dead ends");
        self.find_spans(cells, reach);
        self.offsets.clear();
        let (mut top, vector_height) = (self.rows.start, self.level.u32_lanes());
        while top < self.rows.end {
            // The bottom row of vectors is moved up to fit the grid, so that no padding is written.
            top = top.min(cells.height() - vector_height);
            // Strips that life cannot reach in these rows are dropped, but only from the two ends.
            let misses_these_rows =
                |span: &Span| top + vector_height <= span.top || span.bottom() <= top;
            let mut spans = &self.spans[..];
            while spans.first().is_some_and(misses_these_rows) {
                spans.split_off_first();
            }
            while spans.last().is_some_and(misses_these_rows) {
                spans.split_off_last();
            }
            self.offsets.extend(spans.iter().map(|span| (cells.index(span.strip, top) - 1) as u32));
            top += vector_height;
        }
        // The kernel steps vectors in pairs, and reads one ahead. So that it reaches the last vector,
        // the first two are repeated after it.
        for repeated in 0..2 {
            self.offsets.extend(self.offsets.get(repeated).copied());
        }
        &self.offsets
    }

    /// Updates `spans` and `rows` to cover all that is within `reach` of a live cell.
    fn find_spans(&mut self, cells: &Strips, reach: usize) {
        // Life has stayed within the previous route, so only its strips and one more on each side are
        // searched. With no previous route, all are.
        let strips = match (self.spans.first(), self.spans.last()) {
            (Some(west), Some(east)) => {
                west.strip.saturating_sub(1)..cells.len().min(east.strip + 2)
            }
            _ => 0..cells.len(),
        };
        find_live_spans(self.level, cells, strips, self.rows.clone(), reach, &mut self.spans);
        // Each span grows by `reach` rows at both ends, within the grid.
        for span in &mut self.spans {
            let bottom = cells.height().min(span.bottom() + reach);
            span.top = span.top.saturating_sub(reach);
            span.height = bottom - span.top;
        }
        self.rows = rows_of(&self.spans);
    }
}

/// Whether the first `columns` columns and the last `columns` have no live cell.
fn keeps_off_the_sides(cells: &Strips, columns: usize) -> bool {
    let rows = |strip| cells.rows(cells.whole(strip)).iter();
    rows(0).all(|row| row.trailing_zeros() as usize >= columns)
        && rows(cells.len() - 1).all(|row| row.leading_zeros() as usize >= columns)
}
