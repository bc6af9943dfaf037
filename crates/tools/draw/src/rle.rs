//! Writes a round in the run-length format of Golly, a program that runs cellular automata.
//!
//! `b` is a dead cell, `o` a live one, `$` the end of a row and `!` the end of the pattern. A number
//! repeats what follows it, so the rows `.##` and `#..` are `b2o$o!`.

use std::io::Write;

use itertools::Itertools;
use puzzle_core::{Cell, Error, Options, Shape};

use super::extent::Extent;
use super::scene::Scene;

const LINE_LENGTH: usize = 70;

/// Writes the last round.
pub fn rle(scene: &Scene, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let rule = scene.style.golly_rule.ok_or("Golly has no rule for this day; use .png or .gif")?;
    let frame = scene.last_frame(options)?;
    // Golly's hexagonal grid leans the other way, so each row is shifted by its `y`. Without that the
    // pattern would load, but its cells would have the wrong neighbours.
    let skew = i64::from(scene.style.shape == Shape::Hex);
    let cells = || {
        frame.cells().map(|Cell { x, y, .. }| (i64::from(x) + skew * i64::from(y), i64::from(y)))
    };
    let extent = Extent::around(cells()).unwrap_or(Extent::ORIGIN);
    writeln!(out, "#CXRLE Pos={},{} Gen={}", extent.left, extent.top, frame.round())?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", extent.columns(), extent.rows())?;

    let mut line = String::new();
    for (length, symbol) in runs(cells(), extent).chain([(1, '!')]) {
        let run = if length == 1 { symbol.to_string() } else { format!("{length}{symbol}") };
        if line.len() + run.len() > LINE_LENGTH {
            writeln!(out, "{}", std::mem::take(&mut line))?;
        }
        line += &run;
    }
    Ok(writeln!(out, "{line}")?)
}

/// The length and the symbol of each run, given the live cells in reading order.
fn runs(
    live_cells: impl Iterator<Item = (i64, i64)>,
    extent: Extent,
) -> impl Iterator<Item = (i64, char)> {
    // The runs so far end just before this cell.
    let (mut next_x, mut next_y) = (extent.left, extent.top);
    let runs_up_to = move |(x, y)| {
        let row_ends = y - next_y;
        let dead_cells = if row_ends == 0 { x - next_x } else { x - extent.left };
        (next_x, next_y) = (x + 1, y);
        [(row_ends, '$'), (dead_cells, 'b'), (1, 'o')]
    };
    let join_if_alike = |first: (i64, char), second: (i64, char)| {
        if first.1 == second.1 { Ok((first.0 + second.0, first.1)) } else { Err((first, second)) }
    };
    live_cells.flat_map(runs_up_to).filter(|&(length, _)| length > 0).coalesce(join_if_alike)
}
