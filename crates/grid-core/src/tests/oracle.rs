//! A rule that can be set to any counts, and an oracle that runs it one cell at a time.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::{BitGrid, Bits, Lattice, Neighbours, Point, Rect, Rule};

/// A cell is `(y, x)`, so that a set's order is reading order.
pub(super) type Cell = (i64, i64);
pub(super) type Cells = BTreeSet<Cell>;

/// A bit for each count of neighbours with which a cell is born, and with which it stays alive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub(super) born: u16,
    pub(super) stays: u16,
}

/// This rule spreads one cell a round, and any one wrong neighbour changes its result.
pub(super) const PARITY: Counts = Counts { born: 0b0_1010_1010, stays: 0b1_0101_0101 };

#[derive(Clone, Copy)]
pub(super) struct CountRule<const HEX: bool>(pub(super) Counts);

impl<const HEX: bool> Rule for CountRule<HEX> {
    const LATTICE: Lattice = if HEX { Lattice::Hex } else { Lattice::Square };

    // A real rule should be inlined, but these tests take longer to build than to run.
    #[inline(never)]
    fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
        let none = alive & !alive;
        let mut next = none;
        for count in 0..std::hint::black_box(9) {
            let born = if self.0.born >> count & 1 == 1 { !alive } else { none };
            let stays = if self.0.stays >> count & 1 == 1 { alive } else { none };
            next = next | (around.exactly(count) & (born | stays));
        }
        next
    }
}

/// Returns the live cells of the next round. The candidates are `sites` and the neighbours of live
/// cells, and `neighbour` finds a cell's neighbour in the direction of a step.
pub(super) fn next(
    rule: Counts,
    hex: bool,
    alive: &Cells,
    sites: &Cells,
    neighbour: impl Fn(Cell, Cell) -> Option<Cell>,
) -> Cells {
    let steps = iproduct!(-1..=1, -1..=1).filter(|&(dy, dx)| dy != dx || (!hex && dx != 0));
    let counts = iproduct!(alive, steps).filter_map(|(&cell, step)| neighbour(cell, step)).counts();
    let lives = |cell: &Cell| {
        let wanted = if alive.contains(cell) { rule.stays } else { rule.born };
        wanted >> counts.get(cell).unwrap_or(&0) & 1 == 1
    };
    counts.keys().chain(alive).chain(sites).copied().filter(lives).collect()
}

pub(super) fn points(cells: &Cells) -> Vec<Point> {
    cells.iter().map(|&(y, x)| Point { x: x as i32, y: y as i32 }).collect()
}

pub(super) fn grid(area: Rect, points: &[Point]) -> BitGrid {
    let mut grid = BitGrid::new(area);
    points.iter().for_each(|&at| grid.flip(at));
    grid
}
