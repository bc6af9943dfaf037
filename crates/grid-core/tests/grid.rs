//! The ordinary grid, and arithmetic on points.

use grid_core::{BitGrid, Direction, Grid, Point, Rect};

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
