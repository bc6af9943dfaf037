//! The ordinary grid, and arithmetic on points.

use std::collections::HashSet;

use grid_core::{BitGrid, Direction, Grid, Level, Point, Rect};
use itertools::{Itertools, iproduct};

#[test]
fn neighbours_and_rays_end_at_the_edge() {
    let grid: Grid<char> = "abc\r\ndef\r\nghi\r\n\r\n".parse().unwrap();
    let around = |x, y, directions: &[Direction]| -> String {
        grid.neighbours(Point::new(x, y), directions.to_vec()).map(|at| grid[at]).collect()
    };
    assert_eq!(around(1, 1, &Direction::ALL), "bcfihgda");
    assert_eq!(around(1, 1, &Direction::CARDINAL), "bfhd");
    assert_eq!(around(1, 1, &Direction::HEX), "fhgdbc");
    assert_eq!(around(2, 0, &Direction::ALL), "feb");
    assert!(grid.ray(Point::new(2, 2), Direction::West).map(|at| grid[at]).eq(['h', 'g']));
    assert!(grid.ray(Point::new(0, 0), Point::new(2, 1)).eq([Point::new(2, 1)]));
    for direction in Direction::ALL {
        assert_eq!(Point::from(direction) + direction.opposite(), Point::default());
    }
}

#[test]
fn ragged_rows_are_refused() {
    let error = "ab\ncd\né\nfg".parse::<Grid<char>>().unwrap_err();
    assert_eq!(error.to_string(), "line 3 is 1 wide, the rows above are 2");
    assert_eq!("".parse::<Grid<char>>().unwrap().to_string(), "");
}

#[test]
fn a_grid_converts_to_bits_and_back() {
    let grid = Grid::from_fn(70, 3, |at| (at.x + at.y) % 3 == 0);
    let bits = BitGrid::from(&grid);
    assert!(bits.cells().eq(grid.points().filter(|&at| grid[at])));
    assert_eq!(Grid::from(&bits), grid);

    let mut moved = BitGrid::new(Rect { left: -5, top: 7, right: -3, bottom: 8 });
    moved.flip(Point::new(-4, 7));
    assert_eq!(Grid::from(&moved).map(|&alive| u8::from(alive)).to_string(), "01\n");
}

#[test]
#[should_panic = "(2, 0) is outside the 2 by 2 grid"]
fn a_row_does_not_run_into_the_next() {
    let _ = Grid::from_fn(2, 2, |_| 0)[Point::new(2, 0)];
}

#[test]
#[should_panic = "overflow"]
fn points_never_wrap() {
    let _ = Point::new(i32::MAX, 0) + Direction::East;
}

#[test]
fn cells_are_found_changed_and_listed_by_row() {
    let mut grid: Grid<char> = "a.b\n.bé".parse().unwrap();
    assert_eq!(
        ['b', 'é'].map(|cell| grid.find(&cell).unwrap()),
        [Point::new(2, 0), Point::new(2, 1)]
    );
    assert_eq!(grid.find(&'z'), None);
    *grid.get_mut(Point::new(0, 1)).unwrap() = 'c';
    assert_eq!(grid.get_mut(Point::new(3, 0)), None);
    grid.iter_mut().for_each(char::make_ascii_uppercase);
    assert_eq!(grid.rows().map(String::from_iter).collect_vec(), ["A.B", "CBé"]);
    assert_eq!(grid.transpose().to_string(), "AC\n.B\nBé\n");
    assert_eq!(Grid::new(0, 2, 'x').rows().collect_vec(), [[], []]);
}

#[test]
fn any_point_wraps_into_the_grid() {
    let grid = Grid::new(3, 2, ());
    for (x, y) in iproduct!(-7..7, -7..7) {
        let at = Point::new(x, y);
        assert_eq!(grid.wrap(at), Point::new((x + 9) % 3, (y + 8) % 2));
        assert_eq!(grid.contains(at), grid.wrap(at) == at);
    }
}

#[test]
fn a_grid_of_bytes_holds_the_text_as_it_is() {
    assert!("12\r\n3#\n".parse::<Grid<u8>>().unwrap().iter().eq(b"123#"));
    assert_eq!("12\n34\n5".parse::<Grid<u8>>().unwrap_err().line, 3);
}

#[test]
fn points_measure_and_sort_in_reading_order() {
    assert_eq!(Point::new(2, -3).manhattan(-Point::new(1, -1)), 7);
    let grid = Grid::new(3, 3, ());
    assert!(grid.points().tuple_windows().all(|(before, after)| before < after));
}

#[test]
fn directions_turn_by_quarters_and_are_read_from_arrows() {
    for direction in Direction::ALL {
        let Point { x, y } = direction.into();
        assert_eq!(direction.turn_right() * 2, Point::new(-2 * y, 2 * x));
        assert_eq!(direction.turn_right().turn_left(), direction);
    }
    assert_eq!(['^', '>', 'v', '<'].map(Direction::try_from), Direction::CARDINAL.map(Ok));
    let error = Direction::try_from('\x1b').unwrap_err().to_string();
    assert_eq!(error, r"`\u{1b}` is not one of the arrows `^`, `>`, `v` and `<`");
}

#[test]
fn bits_are_set_shown_compared_and_hashed() {
    let empty = BitGrid::new(Rect { left: -1, top: 5, right: 2, bottom: 7 });
    let (mut one, mut other) = (empty.clone(), empty.clone());
    for (x, y, alive) in [(-1, 5, true), (1, 6, true), (1, 6, true), (0, 5, false)] {
        one.set(Point::new(x, y), alive);
    }
    assert_eq!(one.to_string(), "#..\n..#\n");
    other.set(Point::new(1, 6), true);
    other.set(Point::new(0, 6), true);
    assert_eq!(one.symmetric_difference(&other).to_string(), "#..\n.#.\n");
    assert_eq!(HashSet::from([one.symmetric_difference(&one), one, empty]).len(), 2);
}

#[test]
fn counts_agree_with_a_walk_round_each_cell() {
    // The sides lie around the widths of the vectors.
    let sides = [0, 1, 2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65];
    for (width, height, level) in iproduct!(sides, sides, Level::available()) {
        let grid = Grid::from_fn(width, height, |at| (at.x * at.x / 5 + at.y * at.y / 3) % 3);
        let walk = |at, test: fn(i32) -> bool| {
            grid.neighbours(at, Direction::ALL).filter(|&near| test(grid[near])).count() as u8
        };
        let expected = Grid::from_fn(width, height, |at| {
            (grid[at], [walk(at, |cell| cell == 1), walk(at, |_| true)])
        });
        let found = level.scope(|| {
            let ones = grid.neighbour_counts(|&cell| cell == 1);
            grid.map_with([&ones, &grid.neighbour_counts(|_| true)], |&cell, counts| (cell, counts))
        });
        assert_eq!(found, expected, "{}", level.name());
    }
}

#[test]
#[should_panic = "the grid is 2 by 3, but its counts are 3 by 2"]
fn counts_of_another_shape_are_refused() {
    Grid::new(2, 3, 'x').map_with([&Grid::new(3, 2, 0)], |_, [count]| count);
}
