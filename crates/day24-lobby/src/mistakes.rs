//! The mistakes that people make, each a change to the plain solver, and the cases that catch them.

use grid_core::Point;
use itertools::Itertools;
use puzzle_core::{Case, Mistake, Part, cases};

use crate::mistaken::{Growth, with};

const FIRST: &[Part] = &[Part::One];
const SECOND: &[Part] = &[Part::Two];
const BOTH: &[Part] = &Part::BOTH;

const REFERENCE: Point = Point::new(0, 0);

pub(crate) const MISTAKES: &[Mistake] = &[
    Mistake::new(
        "floor-never-grows",
        SECOND,
        "Only tiles where a walk ended are ever considered. Each day, consider the neighbours of \
         every black tile too.",
        |text| with(text, |program| program.growth = Growth::Never),
    ),
    Mistake::new(
        "floor-grows-late",
        SECOND,
        "New tiles are added after each day's flips, so day 1 misses them. Add them before.",
        |text| with(text, |program| program.growth = Growth::Late),
    ),
    Mistake::new(
        "square-steps",
        BOTH,
        "`e` and `w` are as short as the sideways part of a diagonal step. With diagonals of \
         (1, 1), `e` is (2, 0): `ne` and then `se` must end where `e` does.",
        |text| {
            with(text, |program| {
                program.solver.offsets = |_| [(1, 0), (1, -1), (-1, -1), (-1, 0), (-1, 1), (1, 1)]
            })
        },
    ),
    Mistake::new(
        "two-flips-black",
        SECOND,
        "A black tile with two black neighbours turns white. Look for `>= 2` where `> 2` belongs, \
         or the white tiles' rule applied to black ones.",
        |text| with(text, |program| program.solver.stays_black = &[1]),
    ),
    Mistake::new(
        "three-axes",
        FIRST,
        "Steps along the three axes are counted apart, so one tile has many names. `ne` and then \
         `se` must end where `e` does.",
        |text| {
            with(text, |program| {
                program.flips = |_, walks| {
                    let along = |walk: &[usize], axis| {
                        let steps = |way| walk.iter().filter(|&&step| step == way).count() as i32;
                        steps(axis) - steps(axis + 3)
                    };
                    let names =
                        walks.iter().counts_by(|walk| [0, 1, 2].map(|axis| along(walk, axis)));
                    // Each name is a tile of its own, and only their number matters in part 1.
                    let flips = (0..).zip(names.into_values());
                    flips.flat_map(|(x, times)| vec![Point::new(x, 0); times]).collect()
                }
            })
        },
    ),
    Mistake::new(
        "blank-line-flips",
        BOTH,
        "The empty line after the last line end is read as a walk, and flips the reference tile. \
         Skip empty lines, or strip the text before you split it.",
        |text| with(text, |program| program.walks.push(Vec::new())),
    ),
    Mistake::new(
        "never-flips-back",
        BOTH,
        "A tile that is reached twice stays black. Turn it white again if it is black already.",
        |text| {
            with(text, |program| {
                program.flips = |solver, walks| {
                    walks.iter().map(|walk| solver.follow(REFERENCE, walk)).unique().collect()
                }
            })
        },
    ),
    Mistake::new(
        "flips-along-the-way",
        FIRST,
        "Every step flips a tile. Move the flip out of the loop over a line's steps.",
        |text| {
            with(text, |program| {
                program.flips = |solver, walks| {
                    let take = |at: &mut Point, &step: &usize| {
                        *at = solver.follow(*at, &[step]);
                        Some(*at)
                    };
                    walks.iter().flat_map(|walk| walk.iter().scan(REFERENCE, take)).collect()
                }
            })
        },
    ),
    Mistake::new(
        "no-return-to-start",
        BOTH,
        "Each walk starts where the last one ended. Go back to the reference tile for each line.",
        |text| {
            with(text, |program| {
                program.flips = |solver, walks| {
                    let go_on = |at: &mut Point, walk: &Vec<usize>| {
                        *at = solver.follow(*at, walk);
                        Some(*at)
                    };
                    walks.iter().scan(REFERENCE, go_on).collect()
                }
            })
        },
    ),
    Mistake::new(
        "last-line-dropped",
        BOTH,
        "The last walk is never read. Look for code that drops a last line, taking it to be empty.",
        |text| with(text, |program| drop(program.walks.pop())),
    ),
    Mistake::new(
        "negative-remainder",
        BOTH,
        "`row % 2 == 1` is false for odd negative rows in Java, C and Rust. Test `row % 2 != 0`.",
        |text| {
            with(text, |program| {
                program.solver.offsets = |tile| {
                    let east = i32::from(tile.y % 2 == 1);
                    [(1, 0), (east, 1), (east - 1, 1), (-1, 0), (east - 1, -1), (east, -1)]
                }
            })
        },
    ),
    Mistake::new(
        "lonely-stays-black",
        SECOND,
        "A black tile with no black neighbour stays black. Look for a loop that visits only the \
         neighbours of black tiles, or a missing test for zero.",
        |text| with(text, |program| program.solver.stays_black = &[0, 1, 2]),
    ),
];

pub(crate) const CASES: &[Case] = cases![
    "all-six-steps",
    "back-to-the-start",
    "coordinates-run-together",
    "example",
    "far-corners",
    "flipped-three-times",
    "flipped-twice",
    "last-line-matters",
    "lone-tile",
    "long-walks",
    "north-of-the-start",
    "real-size-dense",
    "real-size-sparse",
    "south-of-the-start",
    "strict-dies-out",
    "strict-far-from-the-start",
    "strict-no-final-newline",
    "strict-one-line",
    "there-and-back",
    "two-neighbours",
    "two-ways-east",
    "two-ways-west",
];
