//! Draws the rounds of a small input so that a student can check them by hand.

use std::collections::HashSet;

use console::text::QUOTE;
use draw::extent::{Extent, HEX_NEIGHBOURS, is_place, place};
use draw::scene::Scene;
use draw::text;
use itertools::Itertools;
use puzzle_core::{Day, Error, Frame, Options, Shape, Style, Text};

/// The largest drawing, in the columns and rows of an [`Extent`].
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
    let (last, style) = (last.min(last_of_run), scene.style);
    let mut drawing = Drawing { text: String::new(), is_whole_run: last == last_of_run };
    for round in 0..=last {
        let frame = scene.frame(round)?;
        drawing.text +=
            &format!("In {} {round}: {} {}.\n", style.round, frame.count(), style.counted);
        let picture = if style.shape != Shape::Hex || last == 0 {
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
    let end_of = |line: &str| {
        let puzzle = (day.parse)(&Text::new(line).ok()?, &mut Vec::new()).ok()?;
        let frame = puzzle.last_frame(scene.part, &Options::default()).ok()?;
        frame.cells().exactly_one().ok().map(|cell| (cell.x, cell.y))
    };
    let lines = input.as_str().lines().collect_vec();
    let ends: Option<Vec<_>> = lines.iter().take(MAX_LINES).map(|line| end_of(line)).collect();
    let Some(ends) = ends.filter(|ends| ends.len() == lines.len()) else { return String::new() };

    let (mut text, cell) = (String::new(), day.cell_name);
    for end in
        ends.iter().duplicates().sorted_by_key(|&end| ends.iter().position(|other| other == end))
    {
        let mut numbers =
            ends.iter().positions(|other| other == end).map(|index| index + 1).collect_vec();
        let last = numbers.pop().unwrap_or_default();
        text +=
            &format!("Lines {} and {last} end on the same {cell}.\n", numbers.iter().format(", "));
    }
    if text.is_empty() { format!("No two lines end on the same {cell}.\n") } else { text }
}

/// Draws the hexagons of `before` with their neighbour counts, and brackets those that `after` has.
/// It returns `None` for a large floor, and for squares, whose neighbours depend on the rule.
pub(crate) fn step(style: &Style, before: &dyn Frame, after: &dyn Frame) -> Option<String> {
    let page = Extent::of(before, style.shape).map(Extent::with_hex_border);
    let page = page.filter(|&page| style.shape == Shape::Hex && is_small(page))?;
    let [now, next] = [before, after]
        .map(|frame| frame.cells().map(|cell| place(Shape::Hex, cell)).collect::<HashSet<_>>());
    let tile = |x, y| {
        let count =
            HEX_NEIGHBOURS.iter().filter(|(dx, dy)| now.contains(&(x + dx, y + dy))).count();
        let symbol = style.states[usize::from(now.contains(&(x, y)))].symbol;
        if next.contains(&(x, y)) {
            format!("[{symbol}{count}]")
        } else {
            format!(" {symbol}{count} ")
        }
    };
    let rows = (page.top..=page.bottom).map(|y| {
        let indent = if is_place(Shape::Hex, page.left, y) { "" } else { "  " };
        let columns = (page.left..=page.right).filter(|&x| is_place(Shape::Hex, x, y));
        format!("{QUOTE}{indent}{}\n", columns.map(|x| tile(x, y)).join("").trim_end())
    });
    let (name, counted, symbol) = (style.round, style.counted, style.states[1].symbol);
    Some(format!(
        "This is {name} {}, where `{symbol}` is {counted}. Each number counts a tile's {counted} \
         neighbours, and the tiles in brackets are {counted} in {name} {}:\n{}",
        before.round(),
        after.round(),
        rows.collect::<String>()
    ))
}

fn is_small(page: Extent) -> bool {
    page.columns() <= MAX_COLUMNS && page.rows() <= MAX_ROWS
}
