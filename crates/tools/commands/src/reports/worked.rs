//! Draws the rounds of a small input so that a student can check them by hand.

use std::collections::HashSet;

use console::text::QUOTE;
use draw::extent::{Extent, HEX_NEIGHBOURS, is_place, place};
use draw::scene::Scene;
use draw::text;
use itertools::Itertools;
use puzzle_core::{Error, Frame, Shape, Style};

/// The largest drawing, in the columns and rows of an [`Extent`].
const MAX_COLUMNS: i64 = 37;
const MAX_ROWS: i64 = 20;

/// Draws the right rounds up to `last`. One that is too large to check by hand gets only its count.
pub(crate) fn first_rounds(scene: &Scene, last: u64) -> Result<String, Error> {
    let last = scene.puzzle.last_round(scene.part, &Default::default())?.min(last);
    let (mut all, style) = (String::new(), scene.style);
    for round in 0..=last {
        let frame = scene.frame(round)?;
        all += &format!("In {} {round}: {} {}.\n", style.round, frame.count(), style.counted);
        if style.shape == Shape::Hex && last > 0 {
            let next = (round < last).then(|| scene.frame(round + 1)).transpose()?;
            all.extend(next.and_then(|next| step(style, &*frame, &*next)));
        } else if is_small(text::page(&*frame, style)) {
            let mut layout = Vec::new();
            text::layout(&*frame, style, &mut layout)?;
            all.extend(String::from_utf8(layout)?.lines().map(|row| format!("{QUOTE}{row}\n")));
        }
    }
    Ok(all)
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
