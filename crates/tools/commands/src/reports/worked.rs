//! Draws a small input's rounds under the right rule, so that a student can check them by hand, and
//! says which of its lines end on the same tile. The reports of `grade` and `diff` show both.
//!
//! A *frame* is the cells of one round. Squares are drawn as they are. Hexagons are drawn as a *step*
//! from one round to the next, in which each tile has its symbol and its number of black neighbours,
//! and is in brackets if it is black in the next round.

use std::collections::HashSet;

use console::text::QUOTE;
use draw::extent::{Extent, HEX_NEIGHBOURS, is_place, place};
use draw::scene::Scene;
use draw::text;
use itertools::Itertools;
use puzzle_core::{Day, Error, Frame, Options, Part, Shape, Style, Text};

/// The largest drawing, in the columns and rows of an [`Extent`]. A hexagon takes two such columns.
const MAX_COLUMNS: i64 = 37;
const MAX_ROWS: i64 = 20;

/// The most lines that an input may have for [`lines_that_meet`] to describe it.
const MAX_LINES: usize = 20;

/// The first rounds of a run.
pub(crate) struct Drawing {
    pub(crate) text: String,
    /// Whether every round of the run is drawn in it.
    pub(crate) is_whole_run: bool,
}

/// Draws the right rounds up to `last`. A round that is too large to check by hand gets only its
/// count.
pub(crate) fn first_rounds(scene: &Scene, last: u64) -> Result<Drawing, Error> {
    let last_of_run = scene.puzzle.last_round(scene.part, &Options::default())?;
    let last = last.min(last_of_run);
    let style = scene.style;
    let mut drawing = Drawing { text: String::new(), is_whole_run: last == last_of_run };
    let draws_steps = style.shape == Shape::Hex && last > 0;
    for round in 0..=last {
        let frame = scene.frame(round)?;
        drawing.text +=
            &format!("In {} {round}: {} {}.\n", style.round, frame.count(), style.counted);
        let picture = if !draws_steps {
            layout(style, &*frame)?
        } else if round < last {
            step(style, &*frame, &*scene.frame(round + 1)?)
        } else {
            // The drawing of the round before shows this round's tiles already, in brackets.
            continue;
        };
        drawing.is_whole_run &= picture.is_some();
        drawing.text.extend(picture);
    }
    Ok(drawing)
}

/// Draws every cell of a frame, if it is small.
fn layout(style: &Style, frame: &dyn Frame) -> Result<Option<String>, Error> {
    if !is_small(text::page(frame, style)) {
        return Ok(None);
    }
    let mut layout = Vec::new();
    text::layout(frame, style, &mut layout)?;
    Ok(Some(String::from_utf8(layout)?.lines().map(|row| format!("{QUOTE}{row}\n")).collect()))
}

/// Says which lines of a small input lead to the same cell, as in
/// `Lines 1 and 3 end on the same tile.` The text is empty unless each line, run as an input of its
/// own, marks exactly one cell.
pub(crate) fn lines_that_meet(day: &Day, scene: &Scene, input: &Text) -> String {
    let lines = input.as_str().lines().collect_vec();
    if lines.len() > MAX_LINES {
        return String::new();
    }
    let ends: Option<Vec<_>> =
        lines.iter().map(|line| end_of_line(day, scene.part, line)).collect();
    let Some(ends) = ends else { return String::new() };

    let cell = day.cell_name;
    let mut text = String::new();
    for end in ends.iter().unique() {
        let line_numbers =
            ends.iter().positions(|other| other == end).map(|index| index + 1).collect_vec();
        if let [earlier @ .., last] = &line_numbers[..]
            && !earlier.is_empty()
        {
            let earlier = earlier.iter().join(", ");
            text += &format!("Lines {earlier} and {last} end on the same {cell}.\n");
        }
    }
    if text.is_empty() { format!("No two lines end on the same {cell}.\n") } else { text }
}

/// The position of the one cell that `line` marks when it is the whole input.
fn end_of_line(day: &Day, part: Part, line: &str) -> Option<(i32, i32)> {
    let puzzle = (day.parse)(&Text::new(line).ok()?, &mut Vec::new()).ok()?;
    let frame = puzzle.last_frame(part, &Options::default()).ok()?;
    frame.cells().exactly_one().ok().map(|cell| (cell.x, cell.y))
}

/// Draws the step from `before` to `after`, under a sentence that says how to read it. It returns
/// `None` for a large or empty floor, and for squares, whose neighbours depend on the rule.
pub(crate) fn step(style: &Style, before: &dyn Frame, after: &dyn Frame) -> Option<String> {
    let page = Extent::of(before, style.shape)?.with_hex_border();
    if style.shape != Shape::Hex || !is_small(page) {
        return None;
    }
    // A frame lists only its black tiles. `place` gives a tile's column and row on the page.
    let [black_now, black_next] = [before, after]
        .map(|frame| frame.cells().map(|cell| place(Shape::Hex, cell)).collect::<HashSet<_>>());
    let [white_symbol, black_symbol] = [style.states[0].symbol, style.states[1].symbol];
    let tile = |x, y| {
        let count =
            HEX_NEIGHBOURS.iter().filter(|(dx, dy)| black_now.contains(&(x + dx, y + dy))).count();
        let symbol = if black_now.contains(&(x, y)) { black_symbol } else { white_symbol };
        if black_next.contains(&(x, y)) {
            format!("[{symbol}{count}]")
        } else {
            format!(" {symbol}{count} ")
        }
    };
    // Tiles are centred on every other column, and every other row is indented by half a tile.
    let rows = (page.top..=page.bottom).map(|y| {
        let indent = if is_place(Shape::Hex, page.left, y) { "" } else { "  " };
        let columns = (page.left..=page.right).filter(|&x| is_place(Shape::Hex, x, y));
        format!("{QUOTE}{indent}{}\n", columns.map(|x| tile(x, y)).join("").trim_end())
    });
    let (round_word, counted) = (style.round, style.counted);
    Some(format!(
        "This is {round_word} {}, where `{black_symbol}` is {counted}. Each number counts a tile's \
         {counted} neighbours, and the tiles in brackets are {counted} in {round_word} {}:\n{}",
        before.round(),
        after.round(),
        rows.collect::<String>()
    ))
}

fn is_small(page: Extent) -> bool {
    page.columns() <= MAX_COLUMNS && page.rows() <= MAX_ROWS
}
