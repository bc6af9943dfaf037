//! Halls that look like real inputs.

use grid_core::{BitGrid, Point, Rect};
use puzzle_core::{Error, Options, Random, Size};

use crate::{Hall, Rules};

const MAX_SIDE: u64 = 4096;

pub(crate) fn generate(seed: u64, size: Option<Size>) -> Result<String, Error> {
    let mut random = Random::new(seed);
    let (width, height) = match size {
        None => (random.within(90..=99).into(), random.within(90..=99).into()),
        Some(Size::Grid { width, height }) => (width, height),
        Some(Size::Lines(_)) => return Err("a hall's size is WxH, such as 95x95".into()),
    };
    if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
        return Err(format!("each side must be from 1 to the limit of {MAX_SIDE} cells").into());
    }
    let area = Rect { left: 0, top: 0, right: width as i32, bottom: height as i32 };
    let mut hall = Hall { seats: BitGrid::new(area), occupied: BitGrid::new(area) };
    let (columns, rows) = (aisles(&mut random, area.width()), aisles(&mut random, area.height()));
    for (y, &aisle_row) in (0..).zip(&rows) {
        for (x, &aisle_column) in (0..).zip(&columns) {
            let floor_percent = if aisle_row {
                67
            } else if aisle_column {
                78
            } else {
                4
            };
            if !random.chance(floor_percent) {
                hall.seats.flip(Point { x, y });
            }
        }
    }
    // Part 2 always settles. In part 1, thin out the seats that flip for ever until none does.
    loop {
        let run = hall.run(Rules::Adjacent, &Options::default());
        if run.oscillation().is_none() {
            return Ok(hall.to_string());
        }
        run.flipping().cells().filter(|_| random.chance(2)).for_each(|seat| hall.seats.flip(seat));
    }
}

/// Which of `length` rows or columns are aisles.
fn aisles(random: &mut Random, length: usize) -> Vec<bool> {
    let mut aisles = Vec::new();
    while aisles.len() < length {
        aisles.extend((0..random.within(4..=9)).map(|_| false).chain([true]));
    }
    aisles.truncate(length);
    aisles
}
