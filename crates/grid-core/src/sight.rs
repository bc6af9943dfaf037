//! One round among sites that see each other, in the layout of [`crate::bands`].
//!
//! A cell passes on what it sees unless it is a site, which shows only itself:
//!
//! ```text
//! seen by the next cell = alive | (seen & !site)
//! ```
//!
//! A sweep to the east applies that to three rays a cell: level, rising and falling. A sweep back
//! to the west does the same and applies the rule. Within a column the formula is that of an
//! adder's carry, so one addition looks up a whole column, and one on reversed bits looks down it.

use fearless_simd::{dispatch, prelude::*};

use crate::bands::Bands;
use crate::{BitGrid, Level, Neighbours, Rule};

/// A vector with a lane for each band.
trait Vector<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Vector<S> for V {}

/// What the cells of one word see behind them: level, from above and from below.
type Rays<V> = [V; 3];

#[derive(Clone, Debug)]
pub(crate) struct Sight {
    /// The layout depends on the vector width, so a board keeps the level that it was made at.
    level: Level,
    bands: Bands,
    /// The most columns that any ray crosses before it enters a band, eastward and westward.
    run_up: [usize; 2],
    sites: Vec<u64>,
    current: Vec<u64>,
    previous: Vec<u64>,
    /// Four vectors a word, which the first sweep leaves for the second.
    seen: Vec<u64>,
}

#[inline(always)]
fn native_new<S: Simd>(simd: S, sites: &BitGrid, start: &BitGrid) -> Sight {
    Sight::with_vector::<S, S::u64s>(simd, sites, start)
}

#[inline(always)]
fn native_step<S: Simd, R: Rule>(simd: S, sight: &mut Sight, rule: R) -> bool {
    sight.step_with_vector::<S, S::u64s, R>(simd, rule)
}

impl Sight {
    pub(crate) fn new(sites: &BitGrid, start: &BitGrid) -> Self {
        dispatch!(Level::current().0, simd => native_new(simd, sites, start))
    }

    pub(crate) fn step<R: Rule>(&mut self, rule: R) -> bool {
        dispatch!(self.level.0, simd => native_step(simd, self, rule))
    }

    pub(crate) fn cells(&self) -> BitGrid {
        self.unpack(&self.current)
    }

    pub(crate) fn previous_cells(&self) -> BitGrid {
        self.unpack(&self.previous)
    }

    fn unpack(&self, words: &[u64]) -> BitGrid {
        dispatch!(self.level.0, _ => self.bands.unpack(words))
    }

    #[inline(always)]
    fn with_vector<S: Simd, V: Vector<S>>(simd: S, sites: &BitGrid, start: &BitGrid) -> Self {
        let bands = Bands::new(sites.area(), V::LEN);
        let (sites, current) = (bands.pack(sites), bands.pack(start));
        let full = Sweep { simd, width: bands.width, sites: &sites, alive: &sites };
        let run_up = [full.run_up::<V, EAST>(bands.depth), full.run_up::<V, WEST>(bands.depth)];
        let (previous, seen) = (current.clone(), vec![0; 4 * sites.len()]);
        Self { level: Level::current(), bands, run_up, sites, current, previous, seen }
    }

    #[inline(always)]
    fn step_with_vector<S: Simd, V: Vector<S>, R: Rule>(&mut self, simd: S, rule: R) -> bool {
        let dark = [V::splat(simd, 0); 3];
        // With a fixed depth the same code keeps its rays in registers.
        match self.bands.depth {
            2 => self.step_with_rays(simd, rule, &mut [dark; 2]),
            depth => self.step_with_rays(simd, rule, &mut vec![dark; depth]),
        }
    }

    #[inline(always)]
    fn step_with_rays<S: Simd, V: Vector<S>, R: Rule>(
        &mut self,
        simd: S,
        rule: R,
        rays: &mut [Rays<V>],
    ) -> bool {
        std::mem::swap(&mut self.current, &mut self.previous);
        let sweep =
            Sweep { simd, width: self.bands.width, sites: &self.sites, alive: &self.previous };
        let (depth, none) = (rays.len(), V::splat(simd, 0));
        let words = depth * V::LEN;

        sweep.enter::<V, EAST>(rays, self.run_up[0]);
        for (column, seen) in sweep.columns(words).zip(self.seen.chunks_exact_mut(4 * words)) {
            let mut south = column.carry_in::<V, false>(depth);
            for word in (0..depth).rev() {
                let [west, north_west, south_west] = rays[word];
                for (slot, ray) in [west, north_west, south_west, south].into_iter().enumerate() {
                    ray.store_slice(&mut seen[(4 * word + slot) * V::LEN..][..V::LEN]);
                }
                south = column.pass(word, south);
            }
            column.advance(rays);
        }

        let mut changes = none;
        sweep.enter::<V, WEST>(rays, self.run_up[1]);
        let stored = self.seen.chunks_exact(4 * words).zip(self.current.chunks_exact_mut(words));
        for (column, (seen, next)) in sweep.columns(words).zip(stored).rev() {
            let mut north = column.carry_in::<V, true>(depth);
            for (word, &[east, north_east, south_east]) in rays.iter().enumerate() {
                let (west, north_west) =
                    (load(simd, seen, 4 * word), load(simd, seen, 4 * word + 1));
                let (south_west, south) =
                    (load(simd, seen, 4 * word + 2), load(simd, seen, 4 * word + 3));
                let six = [west, south_west, south, north, north_east, east];
                let around = Neighbours::new(R::LATTICE, six, [north_west, south_east], none);
                let cells = rule.next(load(simd, column.alive, word), around)
                    & load::<S, V>(simd, column.sites, word);
                changes |= cells ^ load::<S, V>(simd, next, word);
                cells.store_slice(&mut next[word * V::LEN..][..V::LEN]);
                north = column.pass(word, north);
            }
            column.advance(rays);
        }
        changes.simd_ne(0).any_true()
    }
}

const EAST: bool = true;
const WEST: bool = false;

/// A round's cells, as a sweep reads them.
#[derive(Clone, Copy)]
struct Sweep<'a, S> {
    simd: S,
    width: usize,
    sites: &'a [u64],
    alive: &'a [u64],
}

impl<'a, S: Simd> Sweep<'a, S> {
    #[inline(always)]
    fn columns(
        self,
        words: usize,
    ) -> impl DoubleEndedIterator<Item = Column<'a, S>> + ExactSizeIterator {
        let columns = self.sites.chunks_exact(words).zip(self.alive.chunks_exact(words));
        columns.map(move |(sites, alive)| Column { simd: self.simd, sites, alive })
    }

    /// Sets `rays` to what enters each band, by a run-up over the `columns` before it.
    #[inline(always)]
    fn enter<V: Vector<S>, const EASTWARD: bool>(self, rays: &mut [Rays<V>], mut columns: usize) {
        rays.fill([V::splat(self.simd, 0); 3]);
        let words = rays.len() * V::LEN;
        // A long run-up crosses whole bands, after starting part of the way into one.
        let mut crossed = columns % self.width;
        while columns > 0 {
            for left in (0..crossed).rev() {
                let start = words * if EASTWARD { self.width - 1 - left } else { left };
                let (sites, alive) = (&self.sites[start..][..words], &self.alive[start..][..words]);
                Column { simd: self.simd, sites, alive }.advance(rays);
            }
            for ray in rays.as_flattened_mut() {
                *ray = if EASTWARD {
                    ray.shift_elements_right::<1>(0)
                } else {
                    ray.shift_elements_left::<1>(0)
                };
            }
            (columns, crossed) = (columns - crossed, self.width);
        }
    }

    /// A short run-up that finds every ray that a run-up from the edge does, with all sites alive.
    #[inline(always)]
    fn run_up<V: Vector<S>, const EASTWARD: bool>(self, depth: usize) -> usize {
        let mut all = vec![[V::splat(self.simd, 0); 3]; depth];
        let mut found = all.clone();
        self.enter::<V, EASTWARD>(&mut all, self.width * (V::LEN - 1));
        let mut columns = 1;
        loop {
            self.enter::<V, EASTWARD>(&mut found, columns);
            let mut missing = V::splat(self.simd, 0);
            for (&all, &found) in all.as_flattened().iter().zip(found.as_flattened()) {
                missing |= all ^ found;
            }
            if missing.simd_eq(0).all_true() {
                return columns;
            }
            columns += 1 + columns / 4;
        }
    }
}

/// The same column of every band.
#[derive(Clone, Copy)]
struct Column<'a, S> {
    simd: S,
    sites: &'a [u64],
    alive: &'a [u64],
}

impl<S: Simd> Column<'_, S> {
    /// What is seen beyond the cells of `word`, given what they see.
    #[inline(always)]
    fn pass<V: Vector<S>>(self, word: usize, seen: V) -> V {
        load::<S, V>(self.simd, self.alive, word)
            | (seen & !load::<S, V>(self.simd, self.sites, word))
    }

    /// Moves `rays` on to the next column.
    #[inline(always)]
    fn advance<V: Vector<S>>(self, rays: &mut [Rays<V>]) {
        let last = rays.len() - 1;
        let mut falling = self.pass(last, rays[last][1]) << 1;
        let wrapped = self.pass(0, rays[0][2]) >> 1;
        for word in 0..rays.len() {
            let rising =
                if word == last { wrapped } else { self.pass(word + 1, rays[word + 1][2]) };
            let [level, above, _] = rays[word];
            rays[word] = [self.pass(word, level), falling, rising];
            falling = self.pass(word, above);
        }
    }

    /// What the first word sees to the north if `DOWNWARD`, or else the last word to the south.
    #[inline(always)]
    fn carry_in<V: Vector<S>, const DOWNWARD: bool>(self, depth: usize) -> V {
        // Each bit stands for `depth` cells, which start a carry, stop it or pass it on.
        let (mut starts, mut blocks) = (V::splat(self.simd, 0), V::splat(self.simd, 0));
        for word in 0..depth {
            starts = self.pass(if DOWNWARD { word } else { depth - 1 - word }, starts);
            blocks |= load::<S, V>(self.simd, self.sites, word);
        }
        if DOWNWARD {
            carries(starts, !blocks)
        } else {
            carries(starts.reverse_bits(), !blocks.reverse_bits()).reverse_bits()
        }
    }
}

/// The bits that receive a carry, which `starts` begin and `clear` pass on.
#[inline(always)]
fn carries<S: Simd, V: Vector<S>>(starts: V, clear: V) -> V {
    ((starts | clear) + starts) ^ clear
}

#[inline(always)]
fn load<S: Simd, V: Vector<S>>(simd: S, words: &[u64], index: usize) -> V {
    V::from_slice(simd, &words[index * V::LEN..][..V::LEN])
}
