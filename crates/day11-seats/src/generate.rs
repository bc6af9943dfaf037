//! Random halls that look like real inputs, for the `generate` command and the benchmarks.

use std::ops::RangeInclusive;

use grid_core::{BitGrid, Point, Rect};
use puzzle_core::{Error, Options, Random, Size};

use crate::{Hall, Rules};

const MAX_SIDE: u64 = 4096;
/// The rounds that part 1 of a real input takes.
const REAL_ROUNDS: RangeInclusive<u64> = 69..=125;
/// How much of an aisle is floor.
const AISLE_FLOOR_PERCENT: u32 = 67;
/// The share of the seats that flip for ever that is removed at a time.
const THINNING_PERCENT: u32 = 4;

/// Makes a hall of the given size. With no size, the hall has the size and the number of rounds of a
/// real input.
pub(crate) fn generate(seed: u64, size: Option<Size>) -> Result<String, Error> {
    let random = &mut Random::new(seed);
    match size {
        None => loop {
            let (width, height) = (random.within(90..=99), random.within(90..=99));
            let hall = settling_hall(random, width.into(), height.into());
            if REAL_ROUNDS.contains(&hall.settle(Rules::Adjacent)?.number) {
                return Ok(hall.to_string());
            }
        },
        Some(Size::Grid { width: width @ 1..=MAX_SIDE, height: height @ 1..=MAX_SIDE }) => {
            Ok(settling_hall(random, width, height).to_string())
        }
        Some(_) => {
            Err(format!("the size must be WxH, with each side from 1 to the limit of {MAX_SIDE}")
                .into())
        }
    }
}

/// A hall with aisles and scattered floor, on which both parts settle.
fn settling_hall(random: &mut Random, width: u64, height: u64) -> Hall {
    let area = Rect { left: 0, top: 0, right: width as i32, bottom: height as i32 };
    let mut hall = Hall { seats: BitGrid::new(area), occupied: BitGrid::new(area) };
    let (columns, rows) = (aisles(random, area.width()), aisles(random, area.height()));
    let scattered_percent = random.within(3..=5);
    for (y, &aisle_row) in (0..).zip(&rows) {
        for (x, &aisle_column) in (0..).zip(&columns) {
            let floor_percent =
                if aisle_row || aisle_column { AISLE_FLOOR_PERCENT } else { scattered_percent };
            if !random.chance(floor_percent) {
                hall.seats.flip(Point { x, y });
            }
        }
    }
    // Part 2 always settles. In part 1, thin out the seats that flip for ever until none does.
    loop {
        let Some(flipping) = hall.run(Rules::Adjacent, &Options::default()).flipping() else {
            return hall;
        };
        for seat in flipping.cells() {
            if random.chance(THINNING_PERCENT) {
                hall.seats.flip(seat);
            }
        }
    }
}

/// Which of `length` rows or columns are aisles. An aisle follows every 4 to 9 others.
fn aisles(random: &mut Random, length: usize) -> Vec<bool> {
    let mut aisles = Vec::new();
    while aisles.len() < length {
        aisles.extend((0..random.within(4..=9)).map(|_| false).chain([true]));
    }
    // The last five are never aisles, so that none runs along the wall.
    aisles.truncate(length.saturating_sub(5));
    aisles.resize(length, false);
    aisles
}
