//! The mistakes that have a name: each is a change to the rule, with advice.

use puzzle_core::{Mistake, Part};

use super::solver::parse;
use super::variant::{Growth, Repeats, Variant, counts};

const FIRST: &[Part] = &[Part::One];
const SECOND: &[Part] = &[Part::Two];
const BOTH: &[Part] = &Part::BOTH;

/// This imitates a third coordinate: it is a step so long that no walk of other steps can undo it.
const THIRD_AXIS: i64 = 1 << 20;

/// Returns the mistakes of a part, each with the change that it makes to the rule.
pub(super) fn changes_in(part: Part) -> impl Iterator<Item = (&'static Mistake, fn(&mut Variant))> {
    let all = MISTAKES.iter().zip(CHANGES.iter().copied());
    all.filter(move |(mistake, _)| mistake.parts.contains(&part))
}

/// Makes `MISTAKES` and `CHANGES` from one table. The search combines changes in pairs, and a
/// [`Mistake`] does not expose its change.
macro_rules! catalogue {
    ($(($name:expr, $parts:expr, $advice:expr, $change:expr $(,)?)),* $(,)?) => {
        pub(crate) const MISTAKES: &[Mistake] =
            &[$(Mistake::new($name, $parts, $advice, |text| parse(text, &$change))),*];
        const CHANGES: &[fn(&mut Variant)] = &[$($change),*];
    };
}

catalogue![
    (
        "floor-never-grows",
        SECOND,
        "Only tiles where a walk ended are ever considered. Each day, consider the neighbours of \
         every black tile too.",
        |rule| rule.growth = Growth::Never,
    ),
    (
        "floor-grows-late",
        SECOND,
        "New tiles are added after each day's flips, so day 1 misses them. Add them before.",
        |rule| rule.growth = Growth::AfterEachDay,
    ),
    (
        "square-steps",
        BOTH,
        "`e` and `w` are as short as the sideways part of a diagonal step. With diagonals of \
         (1, 1), `e` is (2, 0): `ne` and then `se` must end where `e` does.",
        |rule| rule.set_offsets([(1, 0), (1, -1), (-1, -1), (-1, 0), (-1, 1), (1, 1)]),
    ),
    (
        "two-flips-black",
        SECOND,
        "A black tile with two black neighbours turns white. Look for `>= 2` where `> 2` belongs, \
         or the white tiles' rule applied to black ones.",
        |rule| rule.stays_black &= !counts(&[2]),
    ),
    (
        "three-axes",
        FIRST,
        "Steps along the three axes are counted apart, so one tile has many names. `ne` and then \
         `se` must end where `e` does.",
        |rule| (rule.steps[2], rule.steps[5]) = ((-THIRD_AXIS, 0), (THIRD_AXIS, 0)),
    ),
    (
        "blank-line-flips",
        BOTH,
        "The empty line after the last line end is read as a walk, and flips the reference tile. \
         Skip empty lines, or strip the text before you split it.",
        |rule| rule.flips_reference_tile = true,
    ),
    (
        "never-flips-back",
        BOTH,
        "A tile that is reached twice stays black. Turn it white again if it is black already.",
        |rule| rule.repeats = Repeats::StayBlack,
    ),
    (
        "flips-along-the-way",
        FIRST,
        "Every step flips a tile. Move the flip out of the loop over a line's steps.",
        |rule| rule.flips_along_the_way = true,
    ),
    (
        "no-return-to-start",
        BOTH,
        "Each walk starts where the last one ended. Go back to the reference tile for each line.",
        |rule| rule.continues_from_last_walk = true,
    ),
    (
        "last-line-dropped",
        BOTH,
        "The last walk is never read. Look for code that drops a last line, taking it to be empty.",
        |rule| rule.drops_last_walk = true,
    ),
    (
        "negative-remainder",
        BOTH,
        "`row % 2 == 1` is false for odd negative rows in Java, C and Rust. Test `row % 2 != 0`.",
        |rule| {
            rule.set_offsets([(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)]);
            rule.shifts_positive_odd_rows = true;
        },
    ),
    (
        "lonely-stays-black",
        SECOND,
        "A black tile with no black neighbour stays black. Look for a loop that visits only the \
         neighbours of black tiles, or a missing test for zero.",
        |rule| rule.stays_black |= counts(&[0]),
    ),
];
