//! One round among sites that see each other, in the layout of [`super::bands`].
//!
//! A cell passes on what it sees unless it is a site, which shows only itself:
//!
//! ```text
//! seen by the next cell = alive | (seen & !site)
//! ```
//!
//! A sweep to the east applies that to three rays a cell: level, falling and rising. A sweep back
//! to the west does the same and applies the rule. Within a column the formula is that of an
//! adder's carry, so one addition looks north, and one on reversed bits looks south.

use std::{iter::Zip, ops::Range, slice::ChunksExact};

use fearless_simd::prelude::*;

use super::bands::Bands;
use crate::{BitGrid, Neighbours, Rule};

/// A vector with a lane for each band.
pub(crate) trait Vector<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Vector<S> for V {}

/// A column's even rows and its odd rows.
type Pair<V> = [V; 2];

/// What a column's cells see behind them: level with them, above them and below them.
type Rays<V> = [Pair<V>; 3];

const EAST: bool = true;
const WEST: bool = false;

#[derive(Clone, Debug)]
pub(crate) struct Sight {
    pub(crate) bands: Bands,
    /// Eastward and westward, the most columns that a level ray and a slanted ray cross before they
    /// enter a band. An aisle lengthens only the level ones.
    run_ups: [[usize; 2]; 2],
    sites: Vec<u64>,
    /// Each column's even and odd sites together, with the bits reversed.
    upturned_stops: Vec<u64>,
    pub(crate) current: Vec<u64>,
    pub(crate) previous: Vec<u64>,
    /// Four pairs a column, which the first sweep leaves for the second.
    seen: Vec<u64>,
}

impl Sight {
    #[inline(always)]
    pub(crate) fn new<S: Simd, V: Vector<S>>(simd: S, sites: &BitGrid, start: &BitGrid) -> Self {
        let (bands, height) = (Bands::new(sites.area(), V::LEN), sites.area().height());
        let (sites, current) = (bands.pack(sites), bands.pack(start));
        let full = Sweep { simd, width: bands.width, sites: &sites, alive: &sites };
        let run_ups =
            [full.measure_run_ups::<V, EAST>(height), full.measure_run_ups::<V, WEST>(height)];
        let mut upturned_stops = Vec::with_capacity(sites.len() / 2);
        for x in 0..bands.width {
            let [even, odd]: Pair<V> = load(simd, &sites, x);
            upturned_stops.extend((even | odd).reverse_bits().as_slice());
        }
        let (previous, seen) = (current.clone(), vec![0; 4 * sites.len() + 8]);
        Self { bands, run_ups, sites, upturned_stops, current, previous, seen }
    }

    /// `V` must be the type that the board was made with.
    #[inline(always)]
    pub(crate) fn step<S: Simd, V: Vector<S>, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        std::mem::swap(&mut self.current, &mut self.previous);
        let sweep =
            Sweep { simd, width: self.bands.width, sites: &self.sites, alive: &self.previous };
        let (words, none) = (2 * V::LEN, V::splat(simd, 0));
        // A store that straddles cache lines costs double.
        let misaligned = self.seen.as_ptr().align_offset(64).min(8);
        let seen = &mut self.seen[misaligned..][..4 * self.sites.len()];

        let mut rays = sweep.enter::<V, EAST>(self.run_ups[0]);
        let scratch =
            seen.chunks_exact_mut(4 * words).zip(self.upturned_stops.chunks_exact(V::LEN));
        for (column, (seen, stops)) in sweep.columns::<V>(0..sweep.width).zip(scratch) {
            let column = Column::load(simd, column);
            let south = column.south(V::from_slice(simd, stops));
            for (pair, to) in
                [rays[0], rays[1], rays[2], south].into_iter().zip(seen.chunks_exact_mut(words))
            {
                store(pair, to);
            }
            rays = column.advance(rays);
        }

        let mut changes = none;
        let mut rays = sweep.enter::<V, WEST>(self.run_ups[1]);
        let scratch = seen.chunks_exact(4 * words).zip(self.current.chunks_exact_mut(words));
        for (column, (seen, to)) in sweep.columns::<V>(0..sweep.width).zip(scratch).rev() {
            let column = Column::<V>::load(simd, column);
            let (w, nw) = (load(simd, seen, 0), load(simd, seen, 1));
            let (sw, s) = (load(simd, seen, 2), load(simd, seen, 3));
            let ([e, ne, se], n) = (rays, column.north());
            let mut cells: Pair<V> = load(simd, to, 0);
            for i in 0..2 {
                let around = [w[i], sw[i], s[i], n[i], ne[i], e[i], nw[i], se[i]];
                let next = rule.next(column.alive[i], Neighbours::new(R::LATTICE, around, none))
                    & column.sites[i];
                changes |= next ^ std::mem::replace(&mut cells[i], next);
            }
            store(cells, to);
            rays = column.advance(rays);
        }
        changes.simd_ne(0).any_true()
    }
}

/// A round's cells, as a sweep reads them.
#[derive(Clone, Copy)]
struct Sweep<'a, S> {
    simd: S,
    width: usize,
    sites: &'a [u64],
    alive: &'a [u64],
}

impl<'a, S: Simd> Sweep<'a, S> {
    /// The words of each column's sites and live cells.
    #[inline(always)]
    fn columns<V: Vector<S>>(
        self,
        columns: Range<usize>,
    ) -> Zip<ChunksExact<'a, u64>, ChunksExact<'a, u64>> {
        let words = 2 * V::LEN * columns.start..2 * V::LEN * columns.end;
        self.sites[words.clone()]
            .chunks_exact(2 * V::LEN)
            .zip(self.alive[words].chunks_exact(2 * V::LEN))
    }

    /// The rays that enter each band. Each run-up keeps only its own kind, so the rest compile away.
    #[inline(always)]
    fn enter<V: Vector<S>, const EASTWARD: bool>(self, [level, slanted]: [usize; 2]) -> Rays<V> {
        let [level, ..] = self.run_up::<V, EASTWARD>(level);
        let [_, falling, rising] = self.run_up::<V, EASTWARD>(slanted);
        [level, falling, rising]
    }

    /// Traces rays from nothing, over the `columns` before each band.
    #[inline(always)]
    fn run_up<V: Vector<S>, const EASTWARD: bool>(self, mut columns: usize) -> Rays<V> {
        let mut rays = [[V::splat(self.simd, 0); 2]; 3];
        // A long run-up starts part of the way into one band, and then crosses whole ones.
        let mut crossed = if columns <= self.width { columns } else { columns % self.width };
        while columns > 0 {
            let mut run = self.columns::<V>(if EASTWARD {
                self.width - crossed..self.width
            } else {
                0..crossed
            });
            while let Some(column) = if EASTWARD { run.next() } else { run.next_back() } {
                rays = Column::load(self.simd, column).advance(rays);
            }
            for ray in rays.as_flattened_mut() {
                *ray = if EASTWARD {
                    ray.reverse().slide::<1>(0).reverse()
                } else {
                    ray.slide::<1>(0)
                };
            }
            (columns, crossed) = (columns - crossed, self.width);
        }
        rays
    }

    /// With all sites alive, short run-ups that find every ray that one from the edge does.
    #[inline(always)]
    fn measure_run_ups<V: Vector<S>, const EASTWARD: bool>(self, height: usize) -> [usize; 2] {
        let all = self.run_up::<V, EASTWARD>(self.width * (V::LEN - 1));
        // Rays that have left by the bottom edge do not matter.
        let [even_rows, odd_rows] =
            [height.div_ceil(2), height / 2].map(|rows| ((1u128 << rows) - 1) as u64);
        let mut run_ups = [2, 2];
        loop {
            let (found, tried) = (self.enter::<V, EASTWARD>(run_ups), run_ups);
            for (ray, kind) in [0, 1, 1].into_iter().enumerate() {
                let missed = (all[ray][0] ^ found[ray][0]) & even_rows
                    | (all[ray][1] ^ found[ray][1]) & odd_rows;
                if missed.simd_ne(0).any_true() {
                    run_ups[kind] = tried[kind] + 1 + tried[kind] / 4;
                }
            }
            if run_ups == tried {
                return run_ups;
            }
        }
    }
}

/// The same column of every band.
#[derive(Clone, Copy)]
struct Column<V> {
    sites: Pair<V>,
    alive: Pair<V>,
}

impl<V> Column<V> {
    #[inline(always)]
    fn load<S: Simd>(simd: S, (sites, alive): (&[u64], &[u64])) -> Self
    where
        V: Vector<S>,
    {
        Self { sites: load(simd, sites, 0), alive: load(simd, alive, 0) }
    }

    /// What is seen beyond the even or the odd rows' cells, given what they see.
    #[inline(always)]
    fn pass<S: Simd>(self, rows: usize, seen: V) -> V
    where
        V: Vector<S>,
    {
        self.alive[rows] | (seen & !self.sites[rows])
    }

    /// The rays of the next column.
    #[inline(always)]
    fn advance<S: Simd>(self, [level, falling, rising]: Rays<V>) -> Rays<V>
    where
        V: Vector<S>,
    {
        [
            [self.pass(0, level[0]), self.pass(1, level[1])],
            [self.pass(1, falling[1]) << 1, self.pass(0, falling[0])],
            [self.pass(1, rising[1]), self.pass(0, rising[0]) >> 1],
        ]
    }

    /// Each bit stands for two rows, which together start a carry, stop it or pass it on.
    #[inline(always)]
    fn north<S: Simd>(self) -> Pair<V>
    where
        V: Vector<S>,
    {
        let even = carries(self.pass(1, self.alive[0]), self.sites[0] | self.sites[1]);
        [even, self.pass(0, even)]
    }

    #[inline(always)]
    fn south<S: Simd>(self, upturned_stops: V) -> Pair<V>
    where
        V: Vector<S>,
    {
        let odd =
            carries(self.pass(0, self.alive[1]).reverse_bits(), upturned_stops).reverse_bits();
        [self.pass(1, odd), odd]
    }
}

/// The bits that a carry from `starts` reaches, up to and including the next of `stops`.
#[inline(always)]
fn carries<S: Simd, V: Vector<S>>(starts: V, stops: V) -> V {
    ((starts << 1) + !stops) ^ !stops
}

#[inline(always)]
fn load<S: Simd, V: Vector<S>>(simd: S, words: &[u64], pair: usize) -> Pair<V> {
    let (even, odd) = words[2 * V::LEN * pair..][..2 * V::LEN].split_at(V::LEN);
    [V::from_slice(simd, even), V::from_slice(simd, odd)]
}

#[inline(always)]
fn store<S: Simd, V: Vector<S>>([even, odd]: Pair<V>, words: &mut [u64]) {
    even.store_slice(&mut words[..V::LEN]);
    odd.store_slice(&mut words[V::LEN..]);
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Fallback, u64x2, u64x8};

    use super::Sight;
    use crate::{BitGrid, Bits, Neighbours, Rule};

    /// Any one wrong ray changes its result.
    #[derive(Clone, Copy)]
    struct Parity;

    impl Rule for Parity {
        fn next<B: Bits>(self, _: B, around: Neighbours<B>) -> B {
            around.odd()
        }
    }

    /// Many machines that run the tests have no AVX-512, so its eight bands are emulated here.
    #[test]
    fn eight_bands_agree_with_two() {
        let simd = Fallback::new();
        for (width, height) in [(1, 1), (7, 128), (9, 3), (64, 65), (97, 95), (256, 20)] {
            let noise = |i: u32| (i.wrapping_mul(0x9e37_79b9) >> 9).wrapping_mul(i | 1) as u8;
            let bits: Vec<u8> =
                (0..4096).map(|i| noise(i) & noise(i + 5000) & noise(i + 9000)).collect();
            let sites = BitGrid::from_bits(width, height, width as usize, &bits);
            let mut two = Sight::new::<_, u64x2<_>>(simd, &sites, &sites);
            let mut eight = Sight::new::<_, u64x8<_>>(simd, &sites, &sites);
            for _ in 0..5 {
                two.step::<_, u64x2<_>, _>(simd, Parity);
                eight.step::<_, u64x8<_>, _>(simd, Parity);
                assert_eq!(eight.bands.unpack(&eight.current), two.bands.unpack(&two.current));
            }
        }
    }
}
