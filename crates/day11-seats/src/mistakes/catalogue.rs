//! The mistakes that have a name: each is a change to the rule, with advice.

use grid_core::Direction;
use puzzle_core::{Mistake, Part};

use super::solver::parse;
use super::variant::{Edges, Variant, at_least};

const FIRST: &[Part] = &[Part::One];
const SECOND: &[Part] = &[Part::Two];
const BOTH: &[Part] = &Part::BOTH;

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
        "sees-past-empty-seats",
        SECOND,
        "A line of sight goes on past an empty seat. Stop at the first seat, `L` as well as `#`.",
        |rule| rule.sees_past_empty_seats = true,
    ),
    (
        "swapped-bounds",
        BOTH,
        "Rows are checked against the width and columns against the height, which works only in a \
         square hall. Look at your bounds check.",
        |rule| rule.edges = Edges::Swapped,
    ),
    (
        "rows-bounded-by-width",
        SECOND,
        "Looking down stops at the row numbered like the width. Compare rows with the height.",
        |rule| rule.edges = Edges::RowsByWidth,
    ),
    (
        "width-ten",
        FIRST,
        "The test for the ends of a row still has the example's width. Look for `% 10`.",
        |rule| rule.edges = Edges::FlatWidthTen,
    ),
    (
        "first-line-unseen",
        BOTH,
        "Nobody sees row 0 or column 0. Look for `> 0` where `>= 0` belongs.",
        |rule| rule.unseen[..2].fill(true),
    ),
    (
        "negative-index-wraps",
        FIRST,
        "Index -1 reads the last row or column, as in Python, and raises no error. Test for \
         `< 0` before you index.",
        |rule| rule.edges = Edges::NegativeWraps,
    ),
    (
        "border-frozen",
        BOTH,
        "The outermost seats never change. Look for loops from 1 to the last but one, on a grid \
         that was not padded.",
        |rule| rule.frozen.fill(true),
    ),
    (
        "limit-four",
        SECOND,
        "Part 2 still has part 1's limit. It takes five occupied seats in sight to empty one.",
        |rule| rule.empties = at_least(4),
    ),
    (
        "arrives-by-adjacent",
        SECOND,
        "Empty seats still look only at adjacent cells. Both rules of part 2 use lines of sight.",
        |rule| rule.arrives_by_adjacent = true,
    ),
    (
        "limit-too-high",
        BOTH,
        "A seat stays occupied with just 4 occupied neighbours, or 5 in part 2. Look for `>` \
         where `>=` belongs.",
        |rule| rule.empties &= rule.empties << 1,
    ),
    (
        "in-place",
        BOTH,
        "Seats see changes from the same round. Write the new layout into a copy, and check that \
         its rows are copies too.",
        |rule| rule.in_place = true,
    ),
    (
        "counts-itself",
        BOTH,
        "A seat is counted among its own neighbours. Skip the offset (0, 0).",
        // Only an occupied seat adds to its own count, so the limit is one lower.
        |rule| rule.empties |= rule.empties >> 1,
    ),
    (
        "floor-blocks-sight",
        SECOND,
        "Only adjacent cells count. Keep going in each direction until you meet a seat or a wall.",
        |rule| rule.set_reach(1),
    ),
    (
        "rows-run-together",
        FIRST,
        "In a flat array, the end of one row touches the start of the next. Check the column as \
         well as the index.",
        |rule| rule.edges = Edges::Flat,
    ),
    (
        "last-line-unseen",
        BOTH,
        "Nobody sees the last row or column. Look for `< length - 1` where `< length` belongs.",
        |rule| rule.unseen[2..].fill(true),
    ),
    ("no-diagonals", FIRST, "Only four neighbours count. Add the four diagonal ones.", |rule| {
        rule.look_only(&Direction::CARDINAL)
    }),
    (
        "starts-from-part-1",
        SECOND,
        "Part 2 starts from the layout that part 1 left. Read or copy the input again.",
        |rule| rule.starts_from_part_1 = true,
    ),
    (
        "last-row-dropped",
        BOTH,
        "The last row is never read, or never changes. Look for code that drops a last line, \
         taking it to be empty, or for a loop that ends one row early.",
        |rule| rule.dropped[2] = true,
    ),
    (
        "counts-empty-seats",
        BOTH,
        "The layout is right, but the empty seats `L` are counted. Count `#`.",
        |rule| rule.counts_empty_seats = true,
    ),
    (
        "occupied-read-as-empty",
        BOTH,
        "A `#` in the input is read as an empty seat. Keep all three kinds of cell when you parse.",
        |rule| rule.starts_empty = true,
    ),
];
