//! Finds the rays that enter each band of a dense board from the bands before it.
//!
//! A *band* is a run of rows that has one lane of a vector (`bands.rs`). A *ray* is a bit that carries
//! the state of a *site*, such as a seat, along a line of sight and across any gaps (`rays.rs`).
//!
//! All bands are swept at once, so a band cannot wait for the rays of the band before. Its sweep
//! starts some rows early instead, and only carries rays until it reaches the band. That distance is
//! the *lookback*: the furthest that a ray travels to enter a band. The gaps never change, so it is
//! measured once.
//!
//! ```text
//! band 0    L L L
//!           L # L   ← the sweep of band 1 starts here,
//!           L . L     because this gap lets it see two rows back
//! band 1    L L L
//! ```

use fearless_simd::prelude::*;

use super::bands::{load_word, shift_bands};
use super::rays::{Rays, cross_row};
use super::rounds::Layers;
use crate::simd::Vectors;

/// How early a sweep must start. Straight and diagonal rays are measured apart, because a column with
/// no sites lengthens only the straight ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookback {
    straight: Distance,
    diagonal: Distance,
}

/// A distance that crosses `bands - 1` whole bands, and then `rows` rows of one more.
#[derive(Clone, Copy, Debug, Default)]
struct Distance {
    rows: usize,
    bands: usize,
}

impl Lookback {
    /// Sends rays out of every band, until each has hit a site or left the board. Sight is mutual,
    /// so that gives the lookback of a sweep in the opposite direction.
    ///
    /// No cell of `empty` is alive, and `columns` is a row with every column of the board set.
    #[inline(always)]
    pub(super) fn measure<S: Vectors, const SOUTHWARD: bool>(
        simd: S,
        empty: Layers,
        columns: &[u64],
        rays: &mut [Rays<S>],
    ) -> Self {
        let (row_len, none) = (rays.len() * S::U64::LEN, S::U64::splat(simd.token(), 0));
        for (word, rays) in rays.iter_mut().enumerate() {
            let all = load_word(simd, columns, word);
            *rays = Rays { straight: all, forward: all, backward: all };
        }
        let mut lookback = Self::default();
        // Each pass moves the rays into the next band and across it. The last hit is the furthest.
        for bands in 1..S::U64::LEN {
            for rays in &mut *rays {
                *rays = rays.shift_bands(SOUTHWARD);
            }
            let (mut rest, mut rows) = (empty, 0);
            while let Some(row) = rest.take_row::<SOUTHWARD>(row_len) {
                let (mut rays_on_board, mut straight_hits, mut diagonal_hits) = (none, none, none);
                cross_row::<S, SOUTHWARD>(
                    simd,
                    rays,
                    row,
                    none,
                    #[inline(always)]
                    |word, cells, Rays { straight, forward, backward }, _| {
                        rays_on_board |=
                            (straight | forward | backward) & load_word(simd, columns, word);
                        straight_hits |= straight & cells.sites;
                        diagonal_hits |= (forward | backward) & cells.sites;
                    },
                );
                if !rays_on_board.simd_ne(0).any_true() {
                    return lookback;
                }
                rows += 1;
                if straight_hits.simd_ne(0).any_true() {
                    lookback.straight = Distance { rows, bands };
                }
                if diagonal_hits.simd_ne(0).any_true() {
                    lookback.diagonal = Distance { rows, bands };
                }
            }
        }
        lookback
    }

    /// Sets `rays` to those that enter each band.
    ///
    /// Each pass carries the rays to the end of a band, and hands them to the next. The first pass
    /// crosses only a band's last rows, and later ones all of it. Diagonal rays go first, and then
    /// straight ones, which have a distance of their own.
    #[inline(always)]
    pub(super) fn find_entering_rays<S: Vectors, const SOUTHWARD: bool>(
        &self,
        simd: S,
        layers: Layers,
        rays: &mut [Rays<S>],
    ) {
        let (row_len, none) = (rays.len() * S::U64::LEN, S::U64::splat(simd.token(), 0));
        for rays in &mut *rays {
            *rays = Rays::none(simd);
        }
        let mut rest = layers.last_rows::<SOUTHWARD>(self.diagonal.rows, row_len);
        for _ in 0..self.diagonal.bands {
            while let Some(row) = rest.take_row::<SOUTHWARD>(row_len) {
                cross_row::<S, SOUTHWARD>(simd, rays, row, none, |_, _, _, _| {});
            }
            // `cross_row` has carried straight rays too. They are dropped, and found afresh below.
            for rays in &mut *rays {
                *rays = Rays { straight: none, ..rays.shift_bands(SOUTHWARD) };
            }
            rest = layers;
        }

        rest = layers.last_rows::<SOUTHWARD>(self.straight.rows, row_len);
        for _ in 0..self.straight.bands {
            while let Some(row) = rest.take_row::<SOUTHWARD>(row_len) {
                for (word, rays) in rays.iter_mut().enumerate() {
                    rays.straight = row.word(simd, word).pass(rays.straight);
                }
            }
            for rays in &mut *rays {
                rays.straight = shift_bands::<S>(rays.straight, SOUTHWARD);
            }
            rest = layers;
        }
    }
}
