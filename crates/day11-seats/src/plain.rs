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
    let mut earlier = HashSet::new();
    // If an earlier layout comes back, the hall is in a cycle and never settles.
    while earlier.insert(hall.clone()) {
        let next = Grid::from_fn(hall.width(), hall.height(), |at| next_cell(&hall, at, part));
        if next == hall {
            return Some(hall.iter().filter(|&&cell| cell == '#').count());
        }
        hall = next;
    }
    None
}

/// What a cell is one round later.
fn next_cell(hall: &Grid<char>, at: Point, part: Part) -> char {
    let limit = if part == Part::One { 4 } else { 5 };
    match hall[at] {
        'L' if occupied_neighbours(hall, at, part) == 0 => '#',
        '#' if occupied_neighbours(hall, at, part) >= limit => 'L',
        unchanged => unchanged,
    }
}

/// Part 1 looks at the adjacent cell in each direction, and part 2 at the first seat.
fn occupied_neighbours(hall: &Grid<char>, seat: Point, part: Part) -> usize {
    let neighbours = Direction::ALL.into_iter().filter_map(|direction| {
        let mut line_of_sight = hall.ray(seat, direction).map(|at| hall[at]);
        match part {
            Part::One => line_of_sight.next(),
            Part::Two => line_of_sight.find(|&cell| cell != '.'),
        }
    });
    neighbours.filter(|&cell| cell == '#').count()
}
