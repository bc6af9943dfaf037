//! Carries lines of sight on a small board from row to row, and from band to band.
//!
//! A cell passes on what it sees, unless it is a site, which shows only itself:
//!
//! ```text
//! seen by the next cell = alive | (seen & gap)
//! ```

use fearless_simd::prelude::*;

use super::bands::{BandRow, Bands};
use super::split_row::SplitRow;
use crate::simd::Vectors;

/// The cells of a row that see a live site in the rows already swept, along each of three lines.
#[derive(Clone, Copy)]
pub(super) struct Rays<S: Vectors> {
    pub(super) straight: SplitRow<S::U64>,
    pub(super) eastward: SplitRow<S::U64>,
    pub(super) westward: SplitRow<S::U64>,
}

impl<S: Vectors> Rays<S> {
    #[inline(always)]
    fn all(inside: SplitRow<S::U64>) -> Self {
        Self { straight: inside, eastward: inside, westward: inside }
    }

    /// Moves each band's rays to the next band.
    #[inline(always)]
    fn shift_bands(self, southward: bool) -> Self {
        let Self { straight, eastward, westward } = self;
        Self {
            straight: straight.shift_bands(southward),
            eastward: eastward.shift_bands(southward),
            westward: westward.shift_bands(southward),
        }
    }
}

/// One round of a [`BandRow`], loaded into registers.
#[derive(Clone, Copy)]
pub(super) struct RowCells<S: Vectors> {
    pub(super) gaps: SplitRow<S::U64>,
    pub(super) alive: SplitRow<S::U64>,
}

impl<S: Vectors> RowCells<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, row: &BandRow, round: usize) -> Self {
        Self { gaps: row.gaps.load(simd), alive: row.rounds[round].load(simd) }
    }

    /// Returns the rays that reach the next row, given the `rays` that reach this one.
    #[inline(always)]
    pub(super) fn pass(self, rays: Rays<S>) -> Rays<S> {
        let Self { gaps, alive } = self;
        Rays {
            straight: alive | (rays.straight & gaps),
            eastward: (alive | (rays.eastward & gaps)).shift_east(),
            westward: (alive | (rays.westward & gaps)).shift_west(),
        }
    }
}

/// How far before a band a sweep must start, to pick up every ray that enters the band. Vertical
/// and diagonal rays are measured apart, because an aisle lengthens only the vertical ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookback<const SOUTHWARD: bool> {
    straight: Distance,
    diagonal: Distance,
}

/// A distance that reaches `rows` rows into the furthest of `bands` bands.
#[derive(Clone, Copy, Debug, Default)]
struct Distance {
    rows: usize,
    bands: usize,
}

impl<const SOUTHWARD: bool> Lookback<SOUTHWARD> {
    /// Follows every ray that enters a band back to its site, or off the board.
    #[inline(always)]
    pub(super) fn measure<S: Vectors>(simd: S, board: &Bands) -> Self {
        let (inside, height) = (SplitRow::columns(simd, board.width), board.rows.len());
        let (mut lookback, mut open) = (Self::default(), Rays::<S>::all(inside));
        for bands in 1..S::U64::LEN {
            open = open.shift_bands(!SOUTHWARD);
            for rows in 1..height + 1 {
                let gaps =
                    board.rows[if SOUTHWARD { height - rows } else { rows - 1 }].gaps.load(simd);
                let (straight, eastward, westward) = (
                    open.straight,
                    open.eastward.shift_west(),
                    open.westward.shift_east() & inside,
                );
                if !(straight | eastward | westward).any() {
                    return lookback;
                }
                if (straight & !gaps).any() {
                    lookback.straight = Distance { rows, bands };
                }
                if ((eastward | westward) & !gaps).any() {
                    lookback.diagonal = Distance { rows, bands };
                }
                open = Rays {
                    straight: straight & gaps,
                    eastward: eastward & gaps,
                    westward: westward & gaps,
                };
            }
        }
        lookback
    }

    /// Returns the rays that enter each band. The compiler drops the unused part of each trace.
    #[inline(always)]
    pub(super) fn enter<S: Vectors>(self, simd: S, band: &[BandRow], round: usize) -> Rays<S> {
        let straight = Self::trace(simd, band, round, self.straight).straight;
        Rays { straight, ..Self::trace(simd, band, round, self.diagonal) }
    }

    #[inline(always)]
    fn trace<S: Vectors>(simd: S, band: &[BandRow], round: usize, from: Distance) -> Rays<S> {
        let mut rays = Rays::all(SplitRow::none(simd));
        let mut run = if SOUTHWARD { &band[band.len() - from.rows..] } else { &band[..from.rows] };
        for _ in 0..from.bands {
            while let Some(row) =
                if SOUTHWARD { run.split_off_first() } else { run.split_off_last() }
            {
                rays = RowCells::load(simd, row, round).pass(rays);
            }
            (rays, run) = (rays.shift_bands(SOUTHWARD), band);
        }
        rays
    }
}
