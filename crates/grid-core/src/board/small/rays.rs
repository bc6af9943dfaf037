//! Lines of sight from row to row, and from band to band.
//!
//! A cell passes on what it sees unless it is a site, which shows only itself:
//!
//! ```text
//! seen by the next cell = alive | (seen & gap)
//! ```

use fearless_simd::prelude::*;

use super::bands::{Bands, Row};
use super::split_row::Pair;
use crate::simd::Vectors;

/// What a row's cells see behind them: in their column, and along the two diagonals.
#[derive(Clone, Copy)]
pub(super) struct Rays<S: Vectors> {
    pub(super) straight: Pair<S::U64>,
    pub(super) eastward: Pair<S::U64>,
    pub(super) westward: Pair<S::U64>,
}

impl<S: Vectors> Rays<S> {
    #[inline(always)]
    fn all(inside: Pair<S::U64>) -> Self {
        Self { straight: inside, eastward: inside, westward: inside }
    }

    /// Moves each band's rays to the next band.
    #[inline(always)]
    fn cross(self, southward: bool) -> Self {
        let Self { straight, eastward, westward } = self;
        Self {
            straight: straight.cross(southward),
            eastward: eastward.cross(southward),
            westward: westward.cross(southward),
        }
    }
}

/// A [`Row`] in one round.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Vectors> {
    pub(super) gaps: Pair<S::U64>,
    pub(super) alive: Pair<S::U64>,
}

impl<S: Vectors> Cells<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, row: &Row, round: usize) -> Self {
        Self { gaps: row.gaps.load(simd), alive: row.rounds[round].load(simd) }
    }

    /// The rays of the next row, given those of this one.
    #[inline(always)]
    pub(super) fn pass(self, rays: Rays<S>) -> Rays<S> {
        let Self { gaps, alive } = self;
        Rays {
            straight: alive | (rays.straight & gaps),
            eastward: (alive | (rays.eastward & gaps)).east(),
            westward: (alive | (rays.westward & gaps)).west(),
        }
    }
}

/// How far before a band the rays that enter it can start. An aisle lengthens only straight ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RunUp<const SOUTHWARD: bool> {
    straight: Distance,
    slanted: Distance,
}

/// The last `rows` of one band, and all of the bands after it: `bands` in all.
#[derive(Clone, Copy, Debug, Default)]
struct Distance {
    rows: usize,
    bands: usize,
}

impl<const SOUTHWARD: bool> RunUp<SOUTHWARD> {
    /// Follows every ray that enters a band back to its site, or off the board.
    #[inline(always)]
    pub(super) fn measure<S: Vectors>(simd: S, board: &Bands) -> Self {
        let (inside, height) = (Pair::columns(simd, board.width()), board.rows.len());
        let (mut run_up, mut open) = (Self::default(), Rays::<S>::all(inside));
        for bands in 1..S::U64::LEN {
            open = open.cross(!SOUTHWARD);
            for rows in 1..height + 1 {
                let gaps =
                    board.rows[if SOUTHWARD { height - rows } else { rows - 1 }].gaps.load(simd);
                let (straight, eastward, westward) =
                    (open.straight, open.eastward.west(), open.westward.east() & inside);
                if !(straight | eastward | westward).any() {
                    return run_up;
                }
                if (straight & !gaps).any() {
                    run_up.straight = Distance { rows, bands };
                }
                if ((eastward | westward) & !gaps).any() {
                    run_up.slanted = Distance { rows, bands };
                }
                open = Rays {
                    straight: straight & gaps,
                    eastward: eastward & gaps,
                    westward: westward & gaps,
                };
            }
        }
        run_up
    }

    /// The rays that enter each band. Each trace is kept for one kind, so the rest compile away.
    #[inline(always)]
    pub(super) fn enter<S: Vectors>(self, simd: S, band: &[Row], round: usize) -> Rays<S> {
        let straight = Self::trace(simd, band, round, self.straight).straight;
        Rays { straight, ..Self::trace(simd, band, round, self.slanted) }
    }

    #[inline(always)]
    fn trace<S: Vectors>(simd: S, band: &[Row], round: usize, from: Distance) -> Rays<S> {
        let mut rays = Rays::all(Pair::none(simd));
        let mut run = if SOUTHWARD { &band[band.len() - from.rows..] } else { &band[..from.rows] };
        for _ in 0..from.bands {
            while let Some(row) =
                if SOUTHWARD { run.split_off_first() } else { run.split_off_last() }
            {
                rays = Cells::load(simd, row, round).pass(rays);
            }
            (rays, run) = (rays.cross(SOUTHWARD), band);
        }
        rays
    }
}
