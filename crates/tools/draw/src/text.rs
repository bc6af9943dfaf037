//! Writes layouts as text, with a character for each cell, and refuses those that are too large.

use std::io::Write;

use puzzle_core::{Ending, Error, Frame, Options, Shape, Style};

use super::extent::{Extent, is_place, place};
use super::scene::Scene;

/// The largest layout. Cells that are far apart would otherwise print terabytes of background.
const MAX_CHARACTERS: i64 = 1 << 28;
/// The growth of a long run is estimated from these two rounds, which are cheap to compute.
const SAMPLE_ROUNDS: [u64; 2] = [500, 1000];
/// Growth is estimated only for a run of at least this many rounds. A shorter run costs little more
/// than the estimate would.
const LONG_RUN: u64 = 4 * SAMPLE_ROUNDS[1];
/// Growth is assumed to keep at least this fraction of its rate between the sample rounds.
const KEPT_RATE: f64 = 0.8;

/// Writes a round's heading and layout. A closing line follows if the run ends at this round, or if
/// this is round `stop`, the last that the user asked for.
pub fn round(
    frame: &dyn Frame,
    style: &Style,
    stop: Option<u64>,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (name, round) = (style.round, frame.round());
    // A layout that is too large is refused before its heading is written.
    checked_page(frame, style)?;
    let title: String =
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
    let gap = if round == 0 { "" } else { "\n" };
    writeln!(out, "{gap}{title} {round}: {} {}", frame.count(), style.counted)?;
    layout(frame, style, out)?;
    match frame.ending() {
        Some(Ending::Settled) => writeln!(out, "\nSettled at {name} {round}.")?,
        Some(Ending::Alternates) => {
            writeln!(out, "\nNever settles: the last two layouts alternate.")?
        }
        None if stop == Some(round) => writeln!(out, "\nStopped at {name} {round}.")?,
        None => {}
    }
    Ok(())
}

/// Writes only the final layout.
pub fn last(scene: &Scene, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let has_edges = scene.has_edges(options)?;
    if let Some(last) = options.rounds.filter(|&last| !has_edges && last >= LONG_RUN) {
        check_growth(scene, last)?;
    }
    layout(&*scene.last_frame(options)?, scene.style, out)
}

/// Refuses a run that grows so fast that round `last` will be well over the limit.
fn check_growth(scene: &Scene, last: u64) -> Result<(), Error> {
    let [early, late] =
        SAMPLE_ROUNDS.map(|round| scene.frame(round).map(|frame| page(&*frame, scene.style)));
    let (early, late) = (early?, late?);
    let spans = (last - SAMPLE_ROUNDS[1]) as f64 / (SAMPLE_ROUNDS[1] - SAMPLE_ROUNDS[0]) as f64;
    let estimate = |early: i64, late: i64| {
        (late as f64 + (late - early) as f64 * spans * KEPT_RATE).max(0.0) as i64
    };
    let columns = estimate(early.columns(), late.columns());
    let rows = estimate(early.rows(), late.rows());
    let name = scene.style.round;
    check_size(columns, rows, format!("at the rate it grows, {name} {last} takes over"))
}

fn checked_page(frame: &dyn Frame, style: &Style) -> Result<Extent, Error> {
    let page = page(frame, style);
    check_size(page.columns(), page.rows(), format!("{} {} takes", style.round, frame.round()))?;
    Ok(page)
}

fn check_size(columns: i64, rows: i64, sentence_start: String) -> Result<(), Error> {
    if columns.saturating_mul(rows) <= MAX_CHARACTERS {
        return Ok(());
    }
    let size = format!("{columns} by {rows} characters");
    Err(format!(
        "{sentence_start} {size}, and the limit is {MAX_CHARACTERS}; try --counts, or render"
    )
    .into())
}

/// The columns and rows that a layout takes.
pub fn page(frame: &dyn Frame, style: &Style) -> Extent {
    let cells = Extent::of(frame, style.shape).unwrap_or(Extent::ORIGIN).union(Extent::ORIGIN);
    // The brackets around the hexagon at the origin need a column on each side.
    let margin = i64::from(style.shape == Shape::Hex);
    Extent { left: cells.left - margin, right: cells.right + margin, ..cells }
}

/// Writes a layout, a line for each row.
pub fn layout(frame: &dyn Frame, style: &Style, out: &mut dyn Write) -> Result<(), Error> {
    let (page, hex) = (checked_page(frame, style)?, style.shape == Shape::Hex);
    // A frame lists its cells in reading order, so one pass over them is enough.
    let (mut cells, mut line) = (frame.cells().peekable(), String::new());
    for row in page.top..=page.bottom {
        line.clear();
        line.extend((page.left..=page.right).map(|column| match (column, row) {
            (-1, 0) if hex => '(',
            (1, 0) if hex => ')',
            _ if !is_place(style.shape, column, row) => ' ',
            here => {
                let cell = cells.next_if(|&cell| place(style.shape, cell) == here);
                style.states[cell.map_or(0, |cell| cell.state.into())].symbol
            }
        }));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
