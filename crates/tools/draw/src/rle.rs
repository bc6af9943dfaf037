//! Golly's run-length format.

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
    // Golly's hexagons lean the other way. Unskewed cells would load, and evolve wrongly.
    let skew = i64::from(scene.style.shape == Shape::Hex);
    let cells = || {
        frame.cells().map(|Cell { x, y, .. }| (i64::from(x) + skew * i64::from(y), i64::from(y)))
    };
    let extent = Extent::around(cells()).unwrap_or(Extent::ORIGIN);
    writeln!(out, "#CXRLE Pos={},{} Gen={}", extent.left, extent.top, frame.round())?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", extent.columns(), extent.rows())?;

    let (mut next_x, mut row) = (extent.left, extent.top);
    let runs = cells().flat_map(|(x, y)| {
        let gap = x - if y == row { next_x } else { extent.left };
        let runs = [(y - row, '$'), (gap, 'b'), (1, 'o')];
        (next_x, row) = (x + 1, y);
        runs.into_iter().filter(|&(length, _)| length > 0)
    });
    let runs = runs.coalesce(|a, b| if a.1 == b.1 { Ok((a.0 + b.0, a.1)) } else { Err((a, b)) });
    let mut line = String::new();
    for (length, symbol) in runs.chain([(1, '!')]) {
        let run = if length == 1 { symbol.to_string() } else { format!("{length}{symbol}") };
        if line.len() + run.len() > LINE_LENGTH {
            writeln!(out, "{}", std::mem::take(&mut line))?;
        }
        line += &run;
    }
    Ok(writeln!(out, "{line}")?)
}
