//! The mistakes that people make, each a change to the plain solver, and the cases that catch them.

use grid_core::{Direction, Grid, Point};
use puzzle_core::{Case, Mistake, Part, cases};

use crate::mistaken::{Start, misread, with};

const FIRST: &[Part] = &[Part::One];
const SECOND: &[Part] = &[Part::Two];
const BOTH: &[Part] = &Part::BOTH;

pub(crate) const MISTAKES: &[Mistake] = &[
    Mistake::new(
        "sees-past-empty-seats",
        SECOND,
        "A line of sight goes on past an empty seat. Stop at the first seat, `L` as well as `#`.",
        |text| with(text, |solver| solver.looks_past = |_, cell| cell != '#'),
    ),
    Mistake::new(
        "swapped-bounds",
        BOTH,
        "Rows are checked against the width and columns against the height, which only a square \
         hall forgives. Look at your bounds check.",
        |text| {
            with(text, |solver| {
                solver.step = |hall, from, way| {
                    step(hall, from, way).filter(|to| to.y < hall.width() && to.x < hall.height())
                }
            })
        },
    ),
    Mistake::new(
        "rows-bounded-by-width",
        SECOND,
        "Looking down stops at the row numbered like the width. Compare rows with the height.",
        |text| {
            with(text, |solver| {
                solver.step = |hall, from, way| {
                    step(hall, from, way).filter(|to| to.y <= from.y || to.y < hall.width())
                }
            })
        },
    ),
    Mistake::new(
        "width-ten",
        FIRST,
        "The test for the ends of a row still has the example's width. Look for `% 10`.",
        |text| {
            with(text, |solver| {
                solver.step = |hall, from, way| {
                    let column = (from.y * hall.width() + from.x) % 10 + Point::from(way).x;
                    flat_step(hall, from, way).filter(|_| (0..10).contains(&column))
                }
            })
        },
    ),
    Mistake::new(
        "first-line-unseen",
        BOTH,
        "Nobody sees row 0 or column 0. Look for `> 0` where `>= 0` belongs.",
        |text| {
            with(text, |solver| {
                solver.step =
                    |hall, from, way| step(hall, from, way).filter(|to| to.x > 0 && to.y > 0)
            })
        },
    ),
    Mistake::new(
        "negative-index-wraps",
        FIRST,
        "Index -1 reads the last row or column, as in Python, and raises no error. Test for \
         `< 0` before you index.",
        |text| {
            with(text, |solver| {
                solver.step = |hall, from, way| {
                    let wrap = |index, length| if index < 0 { index + length } else { index };
                    let Point { x, y } = from + way;
                    inside(hall, Point::new(wrap(x, hall.width()), wrap(y, hall.height())))
                }
            })
        },
    ),
    Mistake::new(
        "border-frozen",
        BOTH,
        "The outermost seats never change. Look for loops from 1 to the last but one, on a grid \
         that was not padded.",
        |text| {
            with(text, |solver| {
                solver.visits = |hall, seat| hall.neighbours(seat, Direction::CARDINAL).count() == 4
            })
        },
    ),
    Mistake::new(
        "limit-four",
        SECOND,
        "Part 2 still has part 1's limit. It takes five occupied seats in sight to empty one.",
        |text| with(text, |solver| solver.limit = 4),
    ),
    Mistake::new(
        "arrives-by-adjacent",
        SECOND,
        "Empty seats still look only at adjacent cells. Both rules of part 2 use lines of sight.",
        |text| with(text, |solver| solver.looks_past = |seat, cell| seat == '#' && cell == '.'),
    ),
    Mistake::new(
        "limit-too-high",
        BOTH,
        "A seat stays occupied with just 4 occupied neighbours, or 5 in part 2. Look for `>` \
         where `>=` belongs.",
        |text| with(text, |solver| solver.limit += 1),
    ),
    Mistake::new(
        "in-place",
        BOTH,
        "Seats see changes from the same round. Write the new layout into a copy, and check that \
         its rows are copies too.",
        |text| with(text, |solver| solver.all_at_once = false),
    ),
    Mistake::new(
        "counts-itself",
        BOTH,
        "A seat is counted among its own neighbours. Skip the offset (0, 0).",
        // Only an occupied seat adds to its own count.
        |text| with(text, |solver| solver.limit -= 1),
    ),
    Mistake::new(
        "floor-blocks-sight",
        SECOND,
        "Only adjacent cells count. Keep going in each direction until you meet a seat or a wall.",
        |text| with(text, |solver| solver.looks_past = |_, _| false),
    ),
    Mistake::new(
        "rows-run-together",
        FIRST,
        "In a flat array, the end of one row touches the start of the next. Check the column as \
         well as the index.",
        |text| with(text, |solver| solver.step = flat_step),
    ),
    Mistake::new(
        "last-line-unseen",
        BOTH,
        "Nobody sees the last row or column. Look for `< length - 1` where `< length` belongs.",
        |text| {
            with(text, |solver| {
                solver.step = |hall, from, way| {
                    step(hall, from, way)
                        .filter(|&to| step(hall, to, Direction::SouthEast).is_some())
                }
            })
        },
    ),
    Mistake::new(
        "no-diagonals",
        FIRST,
        "Only four neighbours count. Add the four diagonal ones.",
        |text| with(text, |solver| solver.directions = &Direction::CARDINAL),
    ),
    Mistake::new(
        "starts-from-part-1",
        SECOND,
        "Part 2 starts from the layout that part 1 left. Read or copy the input again.",
        |text| misread(text, Start::AfterPart1),
    ),
    Mistake::new(
        "last-row-dropped",
        BOTH,
        "The last row is never read. Look for code that drops a last line, taking it to be empty.",
        |text| {
            let cut =
                |hall: &Grid<char>| Grid::from_fn(hall.width(), hall.height() - 1, |at| hall[at]);
            misread(text, Start::Changed(cut))
        },
    ),
    Mistake::new(
        "counts-empty-seats",
        BOTH,
        "The layout is right, but the empty seats `L` are counted. Count `#`.",
        |text| with(text, |solver| solver.counted = 'L'),
    ),
    Mistake::new(
        "occupied-read-as-empty",
        BOTH,
        "A `#` in the input is read as an empty seat. Keep all three kinds of cell when you parse.",
        |text| {
            misread(
                text,
                Start::Changed(|hall| hall.map(|&cell| if cell == '#' { 'L' } else { cell })),
            )
        },
    ),
];

fn inside(hall: &Grid<char>, at: Point) -> Option<Point> {
    hall.get(at).map(|_| at)
}

fn step(hall: &Grid<char>, from: Point, way: Direction) -> Option<Point> {
    inside(hall, from + way)
}

/// A step in one long array, where nothing keeps a row from running into the next.
fn flat_step(hall: &Grid<char>, from: Point, way: Direction) -> Option<Point> {
    let Point { x, y } = from + way;
    inside(hall, Point::new(x.rem_euclid(hall.width()), y + x.div_euclid(hall.width())))
}

pub(crate) const CASES: &[Case] = cases![
    "diagonal-neighbours",
    "empty-seat-blocks-sight",
    "every-line-of-sight-matters",
    "every-neighbour-matters",
    "example",
    "far-seats",
    "five-in-sight",
    "four-neighbours",
    "full-block",
    "only-the-last-row-changes",
    "real-size-tall",
    "real-size-wide",
    "sight-longer-than-width",
    "strict-no-final-newline",
    "strict-one-column",
    "strict-one-row",
    "strict-only-floor",
    "strict-starts-occupied",
    "tall",
    "three-seats",
    "wide",
    "wider-than-ten",
];
