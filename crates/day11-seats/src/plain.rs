//! The puzzle solved a seat at a time, to be read. Start at the source of [`solve`].

use std::collections::HashSet;

use grid_core::{Direction, Grid, Point};
use puzzle_core::Part;

/// The occupied seats once a hall of `.`, `L` and `#` has settled, or `None` if it never does.
///
/// ```
/// use day11_seats::{EXAMPLE, Part, plain};
///
/// assert_eq!(plain::solve(EXAMPLE.parse()?, Part::One), Some(37));
/// assert_eq!(plain::solve(EXAMPLE.parse()?, Part::Two), Some(26));
/// # Ok::<(), grid_core::RaggedRow>(())
/// ```
pub fn solve(mut hall: Grid<char>, part: Part) -> Option<usize> {
    let solver = Solver::new(part);
    let mut seen = HashSet::new();
    // A layout that comes back after a change will come back for ever.
    while seen.insert(hall.clone()) {
        let next = solver.round(&hall);
        if next == hall {
            return Some(solver.count(&hall));
        }
        hall = next;
    }
    None
}

/// The choices that a solution makes. Each of the day's mistakes gets one of them wrong.
#[derive(Clone, Copy)]
pub(crate) struct Solver {
    /// Where a seat looks.
    pub(crate) directions: &'static [Direction],
    /// The next cell in a direction, or `None` at a wall.
    pub(crate) step: fn(&Grid<char>, Point, Direction) -> Option<Point>,
    /// Whether a seat, the first character, looks past a cell, the second.
    pub(crate) looks_past: fn(char, char) -> bool,
    /// The fewest occupied neighbours that empty a seat.
    pub(crate) limit: usize,
    /// Whether a round considers this cell.
    pub(crate) visits: fn(&Grid<char>, Point) -> bool,
    /// Whether all seats decide by the layout as it was before the round.
    pub(crate) all_at_once: bool,
    /// The cell that the answer counts.
    pub(crate) counted: char,
}

impl Solver {
    /// The right choices.
    pub(crate) fn new(part: Part) -> Self {
        let part1 = Self {
            directions: &Direction::ALL,
            step: |hall, from, direction| hall.ray(from, direction).next(),
            looks_past: |_, _| false,
            limit: 4,
            visits: |_, _| true,
            all_at_once: true,
            counted: '#',
        };
        match part {
            Part::One => part1,
            Part::Two => Self { looks_past: |_, cell| cell == '.', limit: 5, ..part1 },
        }
    }

    /// The layout one round later.
    pub(crate) fn round(&self, hall: &Grid<char>) -> Grid<char> {
        let mut next = hall.clone();
        for seat in hall.points().filter(|&seat| (self.visits)(hall, seat)) {
            next[seat] = self.decide(if self.all_at_once { hall } else { &next }, seat);
        }
        next
    }

    /// What one cell becomes.
    fn decide(&self, hall: &Grid<char>, seat: Point) -> char {
        let occupied =
            self.directions.iter().filter(|&&way| self.look(hall, seat, way) == Some('#'));
        let has_at_least = |neighbours| occupied.clone().take(neighbours).count() == neighbours;
        match hall[seat] {
            'L' if !has_at_least(1) => '#',
            '#' if has_at_least(self.limit) => 'L',
            unchanged => unchanged,
        }
    }

    /// The cell that a seat sees in one direction, or `None` if it sees the wall.
    #[inline]
    fn look(&self, hall: &Grid<char>, seat: Point, way: Direction) -> Option<char> {
        let mut at = (self.step)(hall, seat, way)?;
        while (self.looks_past)(hall[seat], hall[at]) {
            at = (self.step)(hall, at, way)?;
        }
        Some(hall[at])
    }

    /// The answer, if this layout is the last.
    pub(crate) fn count(&self, hall: &Grid<char>) -> usize {
        hall.iter().filter(|&&cell| cell == self.counted).count()
    }
}
