//! Three automata from other years, written as a user of `grid-core` would write them.
//!
//! Each function parses its text and returns both parts.

use grid_core::{Board, Grid, Point, RaggedRow, life_like};
use rustc_hash::FxHashMap;

/// 2015 day 18: the lights that are on after 100 rounds of Life, and the same with the four corners
/// stuck on.
pub(crate) fn lights(text: &str) -> Result<[u64; 2], RaggedRow> {
    let life = life_like!(Square, born: [3], survives: [2, 3]);
    let grid: Grid<u8> = text.parse()?;
    let mut free = Board::from_grid(&grid, |&cell| cell == b'#');
    let mut stuck = free.clone();
    free.advance(life, 100);

    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let light_corners = |board: &mut Board| {
        for (x, y) in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
            board.set(Point::new(x, y), true);
        }
    };
    light_corners(&mut stuck);
    for _ in 0..100 {
        stuck.step(life);
        light_corners(&mut stuck);
    }
    Ok([free.count(), stuck.count()])
}

/// 2018 day 18: the trees times the lumberyards after 10 minutes, and after a billion.
pub(crate) fn forest(text: &str) -> Result<[u64; 2], RaggedRow> {
    let start: Grid<u8> = text.parse()?;
    Ok([10, 1_000_000_000].map(|minutes| {
        let area = forest_after(start.clone(), minutes);
        let count = |kind| area.iter().filter(|&&acre| acre == kind).count() as u64;
        count(b'|') * count(b'#')
    }))
}

fn forest_after(mut area: Grid<u8>, mut minutes_left: u64) -> Grid<u8> {
    let mut seen = FxHashMap::default();
    while minutes_left > 0 {
        let next = next_forest(&area);
        let cycle = seen.insert(area, minutes_left).map(|earlier| earlier - minutes_left);
        (area, minutes_left) = (next, minutes_left - 1);
        if let Some(cycle) = cycle {
            minutes_left %= cycle;
        }
    }
    area
}

fn next_forest(area: &Grid<u8>) -> Grid<u8> {
    let trees = area.neighbour_counts(|&acre| acre == b'|');
    let yards = area.neighbour_counts(|&acre| acre == b'#');
    area.map_with([&trees, &yards], |&acre, [trees, yards]| match acre {
        b'.' if trees >= 3 => b'|',
        b'|' if yards >= 3 => b'#',
        b'#' if trees == 0 || yards == 0 => b'.',
        unchanged => unchanged,
    })
}

/// 2025 day 4: the rolls of paper with fewer than four neighbours, and all that go if such rolls
/// are removed until none is left.
pub(crate) fn rolls(text: &str) -> Result<[u64; 2], RaggedRow> {
    let remove = life_like!(Square, born: [], survives: [4, 5, 6, 7, 8]);
    let mut board = Board::from_text(text, '@')?;
    let at_first = board.count();
    board.step(remove);
    let after_one_round = board.count();
    while board.step(remove) {}
    Ok([at_first - after_one_round, at_first - board.count()])
}
