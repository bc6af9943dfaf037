//! Random grids with the size and the mix of cells of each puzzle's real inputs.

use grid_core::{Grid, Point};
use puzzle_core::Random;

/// The corners are lit, because solutions differ on whether they light them before the first round.
pub(crate) fn lights(seed: u64) -> String {
    let mut grid = random_grid(seed, 100, b"#.");
    for (x, y) in [(0, 0), (99, 0), (0, 99), (99, 99)] {
        grid[Point::new(x, y)] = '#';
    }
    grid.to_string()
}

pub(crate) fn forest(seed: u64) -> String {
    random_grid(seed, 50, b"...|#").to_string()
}

pub(crate) fn rolls(seed: u64) -> String {
    random_grid(seed, 139, b"@@@@@@@@@.....").to_string()
}

/// A square grid in which each cell is any one of `cells`.
pub(crate) fn random_grid(seed: u64, side: i32, cells: &[u8]) -> Grid<char> {
    let mut random = Random::new(seed);
    let last = cells.len() as u32 - 1;
    Grid::from_fn(side, side, |_| cells[random.within(0..=last) as usize].into())
}
