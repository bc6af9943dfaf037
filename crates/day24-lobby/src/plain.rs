//! The puzzle solved a tile at a time, to be read. Start at the source of [`solve`].
//!
//! A tile is a [`Point`] with `x` to the east and `y` to the south-east. In these axial
//! coordinates each of the six steps is the same offset from every tile.

use grid_core::Point;
use rustc_hash::FxHashSet;

/// Some of the floor's tiles.
pub(crate) type Tiles = FxHashSet<Point>;

/// The six steps, as the input spells them.
const STEPS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

/// The black tiles after the flips and then some days, or `None` if a line is not a walk.
///
/// ```
/// use day24_lobby::{EXAMPLE, plain};
///
/// assert_eq!(plain::solve(EXAMPLE, 0), Some(10));
/// assert_eq!(plain::solve(EXAMPLE, 100), Some(2208));
/// ```
pub fn solve(input: &str, days: u32) -> Option<usize> {
    let solver = Solver::RIGHT;
    let mut black = Tiles::default();
    for line in input.lines().filter(|line| !line.is_empty()) {
        flip(&mut black, solver.follow(Point::default(), &parse(line)?));
    }
    for _ in 0..days {
        black = solver.day(&black);
    }
    Some(black.len())
}

/// A line's steps, each as its place in [`STEPS`].
pub(crate) fn parse(mut line: &str) -> Option<Vec<usize>> {
    let mut walk = Vec::new();
    while !line.is_empty() {
        let step = STEPS.iter().position(|name| line.starts_with(name))?;
        line = &line[STEPS[step].len()..];
        walk.push(step);
    }
    Some(walk)
}

pub(crate) fn flip(black: &mut Tiles, tile: Point) {
    if !black.remove(&tile) {
        black.insert(tile);
    }
}

/// The choices that a solution makes. Several of the day's mistakes get one of them wrong.
#[derive(Clone, Copy)]
pub(crate) struct Solver {
    /// Where each of [`STEPS`] leads from a tile.
    pub(crate) offsets: fn(Point) -> [(i32, i32); 6],
    /// The numbers of black neighbours that keep a tile black.
    pub(crate) stays_black: &'static [usize],
}

impl Solver {
    pub(crate) const RIGHT: Self = Self {
        offsets: |_| [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)],
        stays_black: &[1, 2],
    };

    fn neighbours(&self, tile: Point) -> [Point; 6] {
        (self.offsets)(tile).map(|(x, y)| tile + Point { x, y })
    }

    /// The tile where a walk ends.
    pub(crate) fn follow(&self, start: Point, walk: &[usize]) -> Point {
        walk.iter().fold(start, |tile, &step| self.neighbours(tile)[step])
    }

    /// The black tiles one day later.
    fn day(&self, black: &Tiles) -> Tiles {
        // The floor has no edge, but only a tile at or beside a black one can be black tomorrow.
        let mut tiles = black.clone();
        tiles.extend(black.iter().flat_map(|&tile| self.neighbours(tile)));
        tiles.retain(|&tile| self.is_black_tomorrow(black, tile));
        tiles
    }

    pub(crate) fn is_black_tomorrow(&self, black: &Tiles, tile: Point) -> bool {
        let count = self.neighbours(tile).iter().filter(|beside| black.contains(beside)).count();
        if black.contains(&tile) { self.stays_black.contains(&count) } else { count == 2 }
    }
}
