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
    // Seats never move, so who sees whom is worked out once.
    let neighbours = solver.neighbours(&hall);
    let mut earlier = HashSet::new();
    // A layout that comes back after a change will come back for ever.
    while earlier.insert(hall.clone()) {
        let next = solver.round(&hall, &neighbours);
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

    /// For each seat, the cells that it sees.
    pub(crate) fn neighbours(&self, hall: &Grid<char>) -> Grid<Vec<Point>> {
        Grid::from_fn(hall.width(), hall.height(), |seat| match hall[seat] {
            '.' => Vec::new(),
            _ => self.directions.iter().filter_map(|&way| self.look(hall, seat, way)).collect(),
        })
    }

    /// The cell that a seat sees in one direction, or `None` if it sees the wall.
    fn look(&self, hall: &Grid<char>, seat: Point, way: Direction) -> Option<Point> {
        let mut at = (self.step)(hall, seat, way)?;
        while (self.looks_past)(hall[seat], hall[at]) {
            at = (self.step)(hall, at, way)?;
        }
        Some(at)
    }

    /// The layout one round later.
    pub(crate) fn round(&self, hall: &Grid<char>, neighbours: &Grid<Vec<Point>>) -> Grid<char> {
        let mut next = hall.clone();
        for seat in hall.points().filter(|&seat| (self.visits)(hall, seat)) {
            let seen = if self.all_at_once { hall } else { &next };
            let occupied = neighbours[seat].iter().filter(|&&at| seen[at] == '#').count();
            next[seat] = match hall[seat] {
                'L' if occupied == 0 => '#',
                '#' if occupied >= self.limit => 'L',
                unchanged => unchanged,
            };
        }
        next
    }

    /// The answer, if this layout is the last.
    pub(crate) fn count(&self, hall: &Grid<char>) -> usize {
        hall.iter().filter(|&&cell| cell == self.counted).count()
    }
}
