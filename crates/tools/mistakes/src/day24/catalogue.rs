//! The mistakes that have a name: each is a change to the rule, with advice.

use puzzle_core::catalogue;

use super::solver::parse;
use super::variant::{Growth, NE, Repeats, SW, Variant, counts};

/// This imitates a third coordinate: it is a step so long that no walk of other steps can undo it.
const THIRD_AXIS: i64 = 1 << 20;

catalogue! {
    settings: Variant,
    solver: parse,
    {
        name: "floor-never-grows",
        parts: [Two],
        advice: "Only tiles where a walk ended are ever considered. Each day, consider the \
            neighbours of every black tile too.",
        change: |rule| rule.growth = Growth::Never,
    },
    {
        name: "floor-grows-late",
        parts: [Two],
        advice: "New tiles are added after each day's flips, so day 1 misses them. Add them \
            before.",
        change: |rule| rule.growth = Growth::AfterEachDay,
    },
    {
        name: "square-steps",
        parts: [One, Two],
        advice: "`e` and `w` are as short as the sideways part of a diagonal step. With diagonals \
            of (1, 1), `e` is (2, 0): `ne` and then `se` must end where `e` does.",
        change: |rule| rule.set_offsets([(1, 0), (1, -1), (-1, -1), (-1, 0), (-1, 1), (1, 1)]),
    },
    {
        name: "two-flips-black",
        parts: [Two],
        advice: "A black tile with two black neighbours turns white. Look for `>= 2` where `> 2` \
            belongs, or the white tiles' rule applied to black ones.",
        change: |rule| rule.stays_black &= !counts(&[2]),
    },
    {
        name: "three-axes",
        parts: [One],
        advice: "Steps along the three axes are counted apart, so one tile has many names. `ne` \
            and then `se` must end where `e` does.",
        change: |rule| {
            rule.steps[SW] = (-THIRD_AXIS, 0);
            rule.steps[NE] = (THIRD_AXIS, 0);
        },
    },
    {
        name: "blank-line-flips",
        parts: [One, Two],
        advice: "The empty line after the last line end is read as a walk, and flips the \
            reference tile. Skip empty lines, or strip the text before you split it.",
        change: |rule| rule.flips_reference_tile = true,
    },
    {
        name: "never-flips-back",
        parts: [One, Two],
        advice: "A tile that is reached twice stays black. Turn it white again if it is black \
            already.",
        change: |rule| rule.repeats = Repeats::StayBlack,
    },
    {
        name: "flips-along-the-way",
        parts: [One],
        advice: "Every step flips a tile. Move the flip out of the loop over a line's steps.",
        change: |rule| rule.flips_along_the_way = true,
    },
    {
        name: "no-return-to-start",
        parts: [One, Two],
        advice: "Each walk starts where the last one ended. Go back to the reference tile for \
            each line.",
        change: |rule| rule.continues_from_last_walk = true,
    },
    {
        name: "last-line-dropped",
        parts: [One, Two],
        advice: "The last walk is never read. Look for code that drops a last line, taking it to \
            be empty.",
        change: |rule| rule.drops_last_walk = true,
    },
    {
        name: "negative-remainder",
        parts: [One, Two],
        advice: "`row % 2 == 1` is false for odd negative rows in Java, C and Rust. Test `row % 2 \
            != 0`.",
        change: |rule| {
            rule.set_offsets([(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)]);
            rule.shifts_positive_odd_rows = true;
        },
    },
    {
        name: "lonely-stays-black",
        parts: [Two],
        advice: "A black tile with no black neighbour stays black. Look for a loop that visits \
            only the neighbours of black tiles, or a missing test for zero.",
        change: |rule| rule.stays_black |= counts(&[0]),
    },
}
