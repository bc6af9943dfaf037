//! The inputs in `cases/`, on which other people's programs are graded.

use puzzle_core::{Case, cases};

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
    "two-in-a-row",
    "two-neighbours",
    "two-ways-east",
    "two-ways-west",
];
