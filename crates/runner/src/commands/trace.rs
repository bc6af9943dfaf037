//! The `trace` command: rounds as text.

use std::io::{self, BufWriter, IsTerminal, Write};

use puzzle_core::{Ending, Error, Frame, Options, Shape, Style};

use crate::cli::Show;
use crate::draw::extent::{Extent, is_place, place};
use crate::input::Subject;
use crate::output::console::{self, Status};
use crate::output::progress::{with_bar, without_bar};

/// Cells that are far apart would otherwise print terabytes of background.
const MAX_CHARACTERS: i64 = 1 << 28;

pub(crate) fn trace(show: &Show, counts: bool, last: bool) -> Result<Status, Error> {
    let Subject { puzzle, style, part } = Subject::load(show)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut write_all = |options: &Options| -> Result<(), Error> {
        if last {
            return write_layout(&mut out, &*puzzle.last_frame(part, options)?, style, false);
        }
        for frame in puzzle.frames(part, options)? {
            if counts {
                writeln!(out, "{} {}", frame.round(), frame.count())?;
            } else {
                write_layout(&mut out, &*frame, style, true)?;
                write_closing(&mut out, &*frame, style, options.rounds)?;
            }
            out.flush()?;
        }
        Ok(())
    };
    // A bar would garble rounds that scroll past on the same terminal.
    let result = if io::stdout().is_terminal() && !last {
        write_all(&without_bar(show.choice.rounds))
    } else {
        with_bar(show.choice.rounds, write_all)
    };
    match result {
        Ok(()) => console::written(out.flush()),
        Err(error) => match error.downcast::<io::Error>() {
            Ok(failed_write) => console::written(Err(*failed_write)),
            Err(refusal) => Err(refusal),
        },
    }
}

fn write_closing(
    out: &mut impl Write,
    frame: &dyn Frame,
    style: &Style,
    stop: Option<u64>,
) -> io::Result<()> {
    let (name, round) = (style.round, frame.round());
    match frame.ending() {
        Some(Ending::Settled) => writeln!(out, "\nSettled at {name} {round}."),
        Some(Ending::Alternates) => {
            writeln!(out, "\nNever settles: the last two layouts alternate.")
        }
        None if stop == Some(round) => writeln!(out, "\nStopped at {name} {round}."),
        None => Ok(()),
    }
}

fn write_layout(
    out: &mut impl Write,
    frame: &dyn Frame,
    style: &Style,
    heading: bool,
) -> Result<(), Error> {
    let mut extent = Extent::of(frame, style.shape).unwrap_or(Extent::ORIGIN).union(Extent::ORIGIN);
    let hex = style.shape == Shape::Hex;
    if hex {
        // Room for the brackets around the reference tile.
        (extent.left, extent.right) = (extent.left - 1, extent.right + 1);
    }
    let (name, round) = (style.round, frame.round());
    if extent.columns().saturating_mul(extent.rows()) > MAX_CHARACTERS {
        let size = format!("{} by {} characters", extent.columns(), extent.rows());
        let advice = "try --counts, or render";
        return Err(format!(
            "{name} {round} takes {size}, over the limit of {MAX_CHARACTERS}; {advice}"
        )
        .into());
    }
    if heading {
        let title: String =
            name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
        let gap = if round == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{title} {round}: {} {}", frame.count(), style.counted)?;
    }
    let (mut cells, mut line) = (frame.cells().peekable(), String::new());
    for row in extent.top..=extent.bottom {
        line.clear();
        line.extend((extent.left..=extent.right).map(|column| match (column, row) {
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
