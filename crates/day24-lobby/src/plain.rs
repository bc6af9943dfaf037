//! The puzzle solved a tile at a time, to be read. Start at the source of [`solve`].
//!
//! A tile is a [`Point`] with `x` to the east and `y` to the south-east. In these axial
//! coordinates each of the six steps is the same offset from every tile.

use grid_core::Point;
use rustc_hash::{FxHashMap, FxHashSet};

/// The six steps: how the input spells each, and where it leads.
pub const STEPS: [(&str, Point); 6] = [
    ("e", Point::new(1, 0)),
    ("se", Point::new(0, 1)),
    ("sw", Point::new(-1, 1)),
    ("w", Point::new(-1, 0)),
    ("nw", Point::new(0, -1)),
    ("ne", Point::new(1, -1)),
];

/// The black tiles after the flips and then some days, or `None` if a line is not a walk.
///
/// ```
/// use day24_lobby::{EXAMPLE, plain};
///
/// assert_eq!(plain::solve(EXAMPLE, 0), Some(10));
/// assert_eq!(plain::solve(EXAMPLE, 100), Some(2208));
/// ```
pub fn solve(input: &str, days: u32) -> Option<usize> {
    let mut black = FxHashSet::default();
    for line in input.lines().filter(|line| !line.is_empty()) {
        let tile = follow(line)?;
        if !black.remove(&tile) {
            black.insert(tile);
        }
    }
    for _ in 0..days {
        black = next_day(&black);
    }
    Some(black.len())
}

/// The tile where a walk ends, or `None` if it has something other than steps.
pub fn follow(mut walk: &str) -> Option<Point> {
    let mut tile = Point::new(0, 0);
    while !walk.is_empty() {
        let (name, offset) = STEPS.into_iter().find(|(name, _)| walk.starts_with(name))?;
        walk = &walk[name.len()..];
        tile += offset;
    }
    Some(tile)
}

/// The black tiles one day later.
fn next_day(black: &FxHashSet<Point>) -> FxHashSet<Point> {
    // The floor has no edge, but only a tile with a black neighbour can be black tomorrow.
    let mut black_neighbours = FxHashMap::default();
    for &tile in black {
        for (_, offset) in STEPS {
            *black_neighbours.entry(tile + offset).or_insert(0) += 1;
        }
    }
    black_neighbours.retain(|tile, count| *count == 2 || (*count == 1 && black.contains(tile)));
    black_neighbours.into_keys().collect()
}
