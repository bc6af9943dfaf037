//! The inputs in `cases/`, on which other people's programs are graded.

use puzzle_core::{Case, cases};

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
    "long-diagonal-sight",
    "long-straight-sight",
    "many-rounds",
    "only-the-last-row-changes",
    "real-size-tall",
    "real-size-wide",
    "sight-longer-than-width",
    "strict-no-final-newline",
    "strict-one-column-starts-occupied",
    "strict-one-row-starts-occupied",
    "strict-only-floor",
    "strict-starts-occupied",
    "tall",
    "three-seats",
    "wide",
    "wider-than-ten",
];
