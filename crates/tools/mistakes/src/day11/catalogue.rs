//! The mistakes that have a name: each is a change to the rule, with advice.

use grid_core::Direction;
use puzzle_core::catalogue;

use super::counts::Counts;
use super::edges::{Edges, Side};
use super::solver::parse;
use super::variant::Variant;

catalogue! {
    settings: Variant,
    solver: parse,
    {
        name: "sees-past-empty-seats",
        parts: [Two],
        advice: "A line of sight goes on past an empty seat. Stop at the first seat, `L` as well \
            as `#`.",
        change: |rule| rule.sees_past_empty_seats = true,
    },
    {
        name: "swapped-bounds",
        parts: [One, Two],
        advice: "Rows are checked against the width and columns against the height, which works \
            only in a square hall. Look at your bounds check.",
        change: |rule| rule.edges = Edges::Swapped,
    },
    {
        name: "rows-bounded-by-width",
        parts: [Two],
        advice: "Looking down stops at the row numbered like the width. Compare rows with the \
            height.",
        change: |rule| rule.edges = Edges::RowsByWidth,
    },
    {
        name: "width-ten",
        parts: [One],
        advice: "The test for the ends of a row still has the example's width. Look for `% 10`.",
        change: |rule| rule.edges = Edges::FlatWidthTen,
    },
    {
        name: "first-line-unseen",
        parts: [One, Two],
        advice: "Nobody sees row 0 or column 0. Look for `> 0` where `>= 0` belongs.",
        change: |rule| rule.unseen.add(&[Side::FirstRow, Side::FirstColumn]),
    },
    {
        name: "negative-index-wraps",
        parts: [One],
        advice: "Index -1 reads the last row or column, as in Python, and raises no error. Test \
            for `< 0` before you index.",
        change: |rule| rule.edges = Edges::NegativeWraps,
    },
    {
        name: "border-frozen",
        parts: [One, Two],
        advice: "The outermost seats never change. Look for loops from 1 to the last but one, on \
            a grid that was not padded.",
        change: |rule| rule.frozen.add(&Side::ALL),
    },
    {
        name: "limit-four",
        parts: [Two],
        advice: "Part 2 still has part 1's limit. It takes five occupied seats in sight to empty \
            one.",
        change: |rule| rule.empties = Counts::at_least(4),
    },
    {
        name: "arrives-by-adjacent",
        parts: [Two],
        advice: "Empty seats still look only at adjacent cells. Both rules of part 2 use lines of \
            sight.",
        change: |rule| rule.arrives_by_adjacent = true,
    },
    {
        name: "limit-too-high",
        parts: [One, Two],
        advice: "A seat stays occupied with just 4 occupied neighbours, or 5 in part 2. Look for \
            `>` where `>=` belongs.",
        change: |rule| rule.empties.raise_limit(),
    },
    {
        name: "in-place",
        parts: [One, Two],
        advice: "Seats see changes from the same round. Write the new layout into a copy, and \
            check that its rows are copies too.",
        change: |rule| rule.in_place = true,
    },
    {
        name: "counts-itself",
        parts: [One, Two],
        advice: "A seat is counted among its own neighbours. Skip the offset (0, 0).",
        // Only an occupied seat adds to its own count, so the limit is one lower.
        change: |rule| rule.empties.lower_limit(),
    },
    {
        name: "floor-blocks-sight",
        parts: [Two],
        advice: "Only adjacent cells count. Keep going in each direction until you meet a seat or \
            a wall.",
        change: |rule| rule.set_reach(1),
    },
    {
        name: "rows-run-together",
        parts: [One],
        advice: "In a flat array, the end of one row touches the start of the next. Check the \
            column as well as the index.",
        change: |rule| rule.edges = Edges::Flat,
    },
    {
        name: "last-line-unseen",
        parts: [One, Two],
        advice: "Nobody sees the last row or column. Look for `< length - 1` where `< length` \
            belongs.",
        change: |rule| rule.unseen.add(&[Side::LastRow, Side::LastColumn]),
    },
    {
        name: "no-diagonals",
        parts: [One],
        advice: "Only four neighbours count. Add the four diagonal ones.",
        change: |rule| rule.look_only(&Direction::CARDINAL),
    },
    {
        name: "starts-from-part-1",
        parts: [Two],
        advice: "Part 2 starts from the layout that part 1 left. Read or copy the input again.",
        change: |rule| rule.starts_from_part_1 = true,
    },
    {
        name: "last-row-dropped",
        parts: [One, Two],
        advice: "The last row is never read, or never changes. Look for code that drops a last \
            line, taking it to be empty, or for a loop that ends one row early.",
        change: |rule| rule.dropped.add(&[Side::LastRow]),
    },
    {
        name: "counts-empty-seats",
        parts: [One, Two],
        advice: "The layout is right, but the empty seats `L` are counted. Count `#`.",
        change: |rule| rule.counts_empty_seats = true,
    },
    {
        name: "occupied-read-as-empty",
        parts: [One, Two],
        advice: "A `#` in the input is read as an empty seat. Keep all three kinds of cell when \
            you parse.",
        change: |rule| rule.starts_empty = true,
    },
}
