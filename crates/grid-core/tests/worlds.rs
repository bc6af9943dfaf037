//! Both worlds against a cell-by-cell oracle, on what the days leave untried: other rules, both
//! lattices in each world, and grids away from the origin.

use std::collections::BTreeSet;

use grid_core::{BitGrid, Bits, Board, Lattice, Level, Neighbours, Plane, Point, Rect, Rule};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `(y, x)`, so that the set's order is reading order.
type Cells = BTreeSet<(i32, i32)>;

/// Spreads at the speed of light, and any one wrong neighbour changes its result.
#[derive(Clone, Copy)]
struct Parity<const HEX: bool>;

impl<const HEX: bool> Rule for Parity<HEX> {
    const LATTICE: Lattice = if HEX { Lattice::Hex } else { Lattice::Square };

    #[inline(always)]
    fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
        alive ^ around.odd()
    }
}

/// The next round, where `seer` gives the cell that sees a cell from some direction.
fn oracle(
    alive: &Cells,
    hex: bool,
    seer: impl Fn((i32, i32), (i32, i32)) -> Option<(i32, i32)>,
) -> Cells {
    let directions = iproduct!(-1..=1, -1..=1).filter(|&(dy, dx)| dy != dx || (!hex && dx != 0));
    let seers = iproduct!(alive, directions).filter_map(|(&cell, direction)| seer(cell, direction));
    let votes = seers.chain(alive.iter().copied()).counts();
    votes.into_iter().filter(|(_, votes)| votes % 2 == 1).map(|(cell, _)| cell).collect()
}

fn points(cells: &Cells) -> Vec<Point> {
    cells.iter().map(|&(y, x)| Point { x, y }).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_plane_carries_life_across_the_corner_of_four_sectors(
        mut cells in prop::collection::btree_set((470..550, -550..-470), 1..6),
        outlier in (-500..470, -500..-400),
        rounds in 0..70u64,
        hex: bool,
    ) {
        // The taller a sector's life, the further its steps look ahead.
        cells.insert(outlier);
        let start = Plane::from_flips(points(&cells));
        for _ in 0..rounds {
            cells = oracle(&cells, hex, |(y, x), (dy, dx)| Some((y + dy, x + dx)));
        }
        for level in Level::available() {
            let mut plane = start.clone();
            level.scope(|| if hex { plane.advance(Parity::<true>, rounds) } else { plane.advance(Parity::<false>, rounds) });
            prop_assert_eq!(plane.cells().collect_vec(), points(&cells), "{}", level.name());
            prop_assert_eq!(plane.count(), cells.len() as u64);
        }
    }

    #[test]
    fn a_board_may_lie_anywhere(
        (left, top) in (-70..70, -70..70),
        (width, height) in prop::sample::select(&[(40, 30), (70, 128), (40, 140), (270, 20)]),
        picks in prop::collection::vec((0..1000, 0..1000, any::<bool>()), 0..900),
        hex: bool,
        in_sight: bool,
    ) {
        let area = Rect { left, top, right: left + width, bottom: top + height };
        let place = |&(x, y, _): &(i32, i32, bool)| (top + y % height, left + x % width);
        let sites: Cells = picks.iter().map(place).collect();
        let mut alive: Cells = picks.iter().filter(|pick| pick.2).map(place).collect();
        let [site_grid, start] = [&sites, &alive].map(|cells| {
            let mut grid = BitGrid::new(area);
            points(cells).into_iter().for_each(|at| grid.flip(at));
            grid
        });
        let make = if in_sight { Board::in_sight } else { Board::adjacent };
        let mut boards = Level::available().iter().map(|level| level.scope(|| make(&site_grid, &start))).collect_vec();
        for _ in 0..5 {
            alive = oracle(&alive, hex, |(y, x), (dy, dx)| {
                let line = (1..).map(|n| (y + n * dy, x + n * dx));
                line.take(if in_sight { 270 } else { 1 }).find(|cell| sites.contains(cell))
            });
            for board in &mut boards {
                if hex { board.step(Parity::<true>) } else { board.step(Parity::<false>) };
                prop_assert_eq!(board.cells().cells().collect_vec(), points(&alive));
                prop_assert_eq!(board.count(), alive.len() as u64);
            }
        }
    }
}
