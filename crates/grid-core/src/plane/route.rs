//! The order in which a piece of a plane is stepped.
//!
//! A route goes through the vectors that life could reach, in reading order, so that one load serves
//! a strip and both of its neighbours. Where it jumps, the stop before or after stands in for the
//! true neighbour. Both are dead where they touch, or life could have reached one vector more.

use std::ops::Range;

use super::search::{find_life, rows_of};
use crate::Level;
use crate::strips::{Span, Strips};

pub(super) struct Route {
    level: Level,
    /// The rows that life could reach in each strip, and in any.
    spans: Vec<Span>,
    rows: Range<usize>,
    stops: Vec<u32>,
}

impl Route {
    pub(super) fn new(level: Level, cells: &Strips) -> Self {
        assume!(cells.height() >= level.u32_lanes(), "a strip holds a whole vector");
        let spans = Vec::with_capacity(cells.len());
        let stops = Vec::with_capacity(cells.words().len() / level.u32_lanes());
        Self { level, spans, rows: 0..cells.height(), stops }
    }

    /// The vectors within `reach` of the life in `cells`, all of which is on the route before.
    ///
    /// Each is given by [`Strips::index_above`]. The first two come again at the end, so that every
    /// stop has a next one even when they are taken in pairs.
    pub(super) fn plan(&mut self, cells: &Strips, reach: usize) -> &[u32] {
        assume!(keeps_off_the_sides(cells, reach), "a jump at the edge is like any other");
        self.find_spans(cells, reach);
        self.stops.clear();
        let (mut top, height) = (self.rows.start, self.level.u32_lanes());
        while top < self.rows.end {
            // The last vectors overlap those above, so that no life spills past the bottom.
            top = top.min(cells.height() - height);
            let misses = |span: &Span| top + height <= span.top || span.bottom() <= top;
            let mut spans = &self.spans[..];
            while spans.first().is_some_and(misses) {
                spans.split_off_first();
            }
            while spans.last().is_some_and(misses) {
                spans.split_off_last();
            }
            self.stops.extend(spans.iter().map(|span| cells.index_above(span.strip, top) as u32));
            top += height;
        }
        for again in 0..2 {
            self.stops.extend(self.stops.get(again).copied());
        }
        &self.stops
    }

    fn find_spans(&mut self, cells: &Strips, reach: usize) {
        let strips = match (self.spans.first(), self.spans.last()) {
            (Some(west), Some(east)) => {
                west.strip.saturating_sub(1)..cells.len().min(east.strip + 2)
            }
            _ => 0..cells.len(),
        };
        find_life(self.level, cells, strips, self.rows.clone(), reach, &mut self.spans);
        for span in &mut self.spans {
            let bottom = cells.height().min(span.bottom() + reach);
            span.top = span.top.saturating_sub(reach);
            span.height = bottom - span.top;
        }
        self.rows = rows_of(&self.spans);
    }
}

/// Whether the first and the last `columns` have no life.
fn keeps_off_the_sides(cells: &Strips, columns: usize) -> bool {
    let rows = |strip| cells.rows(cells.whole(strip)).iter();
    rows(0).all(|row| row.trailing_zeros() as usize >= columns)
        && rows(cells.len() - 1).all(|row| row.leading_zeros() as usize >= columns)
}
