//! Says what decides a cell's next state, for a report of a wrong round.

use grid_core::{Direction, Point};
use puzzle_core::Explanation;

use crate::{Cell, Hall, Rules};

/// Describes a cell and its neighbours, or returns `None` if it is outside the hall.
pub(crate) fn explain(hall: &Hall, rules: Rules, at: Point) -> Option<Explanation> {
    let own = hall.cell(at)?;
    // The cell is in the middle of these, with its neighbour in each direction around it. A space stays
    // where there is none.
    let mut neighbours = [[' '; 3]; 3];
    let mut distances = [[0; 3]; 3];
    let mut occupied = 0;
    neighbours[1][1] = own.symbol();
    for direction in Direction::ALL {
        let offset = Point::from(direction);
        if let Some((cell, distance)) = neighbour(hall, rules, at, offset) {
            let (row, column) = ((offset.y + 1) as usize, (offset.x + 1) as usize);
            neighbours[row][column] = cell.symbol();
            distances[row][column] = distance;
            occupied += usize::from(cell == Cell::Occupied);
        }
    }

    let plural = if occupied == 1 { "" } else { "s" };
    let reason = match own {
        Cell::Floor => "floor never changes".into(),
        Cell::Empty => format!("it was empty with {occupied} occupied neighbour{plural}"),
        Cell::Occupied => format!("it was occupied with {occupied} occupied neighbour{plural}"),
    };
    let neighbours_are = match rules {
        Rules::Adjacent => "its neighbours",
        Rules::InSight => "the seats that it saw",
    };
    Some(Explanation { reason, neighbours_are, neighbours, distances })
}

/// Returns the neighbour in a direction and how many steps away it is, unless a wall comes first.
fn neighbour(hall: &Hall, rules: Rules, from: Point, offset: Point) -> Option<(Cell, usize)> {
    let (mut at, mut distance) = (from + offset, 1);
    while rules == Rules::InSight && hall.cell(at)? == Cell::Floor {
        at += offset;
        distance += 1;
    }
    Some((hall.cell(at)?, distance))
}
