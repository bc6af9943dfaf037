//! One round of a small board among sites that see each other.
//!
//! A cell passes on what it sees unless it is a site, which shows only itself:
//!
//! ```text
//! seen by the next cell = alive | (seen & !site)
//! ```
//!
//! A sweep to the east applies that to three rays a cell, level, falling and rising, and leaves
//! their sum. A sweep back to the west does the same and applies the rule. Within a column the
//! formula is that of an adder's carry, so one addition looks north, and one on reversed bits
//! looks south.

use fearless_simd::prelude::*;

use super::bands::{Bands, Column, Turn};
use super::pair::{Lanes, Pair};
use crate::Rule;
use crate::adders::{Trio, add_sides};
use crate::rule::Table;
use crate::simd::vectors::Vectors;

const EAST: bool = true;
const WEST: bool = false;

/// What a board in sight keeps beside its [`Bands`].
#[derive(Clone, Debug)]
pub(super) struct Sight {
    eastward: RunUp,
    westward: RunUp,
    notes: Vec<Note>,
}

/// The most columns that a ray crosses before it enters a band. An aisle lengthens only level rays.
#[derive(Clone, Copy, Debug)]
struct RunUp {
    level: usize,
    slanted: usize,
}

/// What the sweep to the west needs to know of a column.
#[derive(Clone, Debug, Default)]
struct Note {
    /// The sum of what it sees to the west, as in a [`Trio`].
    odd: Pair<Lanes>,
    most: Pair<Lanes>,
    /// The pairs of rows with no site, from the bottom up.
    upturned_floor: Lanes,
}

impl Sight {
    #[inline(always)]
    pub(super) fn new<S: Vectors>(simd: S, bands: &Bands) -> Self {
        let mut notes = vec![Note::default(); bands.columns.len()];
        for (column, note) in bands.columns.iter().zip(&mut notes) {
            let Pair { even, odd } = column.sites.load(simd);
            (!(even | odd)).reverse_bits().store_slice(&mut note.upturned_floor.0[..S::U64::LEN]);
        }
        let full = Sweep { simd, columns: &bands.columns, round: None };
        let eastward = full.measure_run_up::<EAST>(bands.height());
        Self { eastward, westward: full.measure_run_up::<WEST>(bands.height()), notes }
    }

    /// Returns whether the round differs from the one that it is written over.
    #[inline(always)]
    pub(super) fn step<S: Vectors, R: Rule>(
        &mut self,
        simd: S,
        rule: R,
        bands: &mut Bands,
    ) -> bool {
        assume!(self.notes.len() == bands.columns.len(), "there is a note for each column");
        let Turn { from, to } = bands.start_round(simd);
        // Such a rule cannot tell one neighbour from three, so it needs no adder.
        let only_any = Table::of(rule, true).asks_only_any();
        let sweep = Sweep { simd, columns: &bands.columns, round: Some(from) };

        let mut rays = sweep.enter::<EAST>(self.eastward);
        for (column, note) in bands.columns.iter().zip(&mut self.notes) {
            let west = Trio::west(R::LATTICE, rays.falling, rays.level, rays.rising);
            if only_any {
                note.odd.store(west.any);
            } else {
                note.odd.store(west.odd);
                note.most.store(west.most);
            }
            rays = sweep.cells(column).advance(rays);
        }

        let mut rays = sweep.enter::<WEST>(self.westward);
        let mut changes = Pair::none(simd);
        for (column, note) in bands.columns.iter_mut().zip(&self.notes).rev() {
            let cells = Cells::<S> {
                sites: column.sites.load(simd),
                alive: column.rounds[from].load(simd),
            };
            let odd = note.odd.load(simd);
            let most = if only_any { Pair::none(simd) } else { note.most.load(simd) };
            let west = Trio { odd, most, any: odd | most };
            let east = Trio::east(R::LATTICE, rays.falling, rays.level, rays.rising);
            let upright = [cells.north(), cells.south(simd.load(&note.upturned_floor.0))];
            let next = rule.next(cells.alive, add_sides([west, east], upright, true)) & cells.sites;
            changes = changes | (next ^ column.rounds[to].load(simd));
            column.rounds[to].store(next);
            rays = cells.advance(rays);
        }
        changes.any()
    }
}

/// What a column's cells see behind them: level with them, above them and below them.
#[derive(Clone, Copy)]
struct Rays<S: Vectors> {
    level: Pair<S::U64>,
    falling: Pair<S::U64>,
    rising: Pair<S::U64>,
}

/// A round's cells, as a sweep reads them.
#[derive(Clone, Copy)]
struct Sweep<'a, S> {
    simd: S,
    columns: &'a [Column],
    /// One of [`Column::rounds`], or `None` to have every site alive.
    round: Option<usize>,
}

impl<S: Vectors> Sweep<'_, S> {
    #[inline(always)]
    fn cells(self, column: &Column) -> Cells<S> {
        let alive = match self.round {
            Some(round) => &column.rounds[round],
            None => &column.sites,
        };
        Cells { sites: column.sites.load(self.simd), alive: alive.load(self.simd) }
    }

    /// The rays that enter each band. Each run-up keeps only its own kind, so the rest compile away.
    #[inline(always)]
    fn enter<const EASTWARD: bool>(self, run_up: RunUp) -> Rays<S> {
        let level = self.trace::<EASTWARD>(run_up.level).level;
        Rays { level, ..self.trace::<EASTWARD>(run_up.slanted) }
    }

    /// Traces rays from nothing, over the `length` columns before each band.
    #[inline(always)]
    fn trace<const EASTWARD: bool>(self, mut length: usize) -> Rays<S> {
        let (none, width) = (Pair::none(self.simd), self.columns.len());
        let mut rays = Rays { level: none, falling: none, rising: none };
        // A long run-up starts part of the way into one band, and then crosses whole ones.
        let mut crossed = if length <= width { length } else { length % width };
        while length > 0 {
            if EASTWARD {
                for column in &self.columns[width - crossed..] {
                    rays = self.cells(column).advance(rays);
                }
                let Rays { level, falling, rising } = rays;
                rays = Rays {
                    level: level.eastward(),
                    falling: falling.eastward(),
                    rising: rising.eastward(),
                };
            } else {
                for column in self.columns[..crossed].iter().rev() {
                    rays = self.cells(column).advance(rays);
                }
                let Rays { level, falling, rising } = rays;
                rays = Rays {
                    level: level.westward(),
                    falling: falling.westward(),
                    rising: rising.westward(),
                };
            }
            (length, crossed) = (length - crossed, width);
        }
        rays
    }

    /// A short run-up that finds every ray that one from the board's edge does.
    #[inline(always)]
    fn measure_run_up<const EASTWARD: bool>(self, height: usize) -> RunUp {
        assume!(self.round.is_none(), "with every site alive, no ray goes unseen");
        let all = self.trace::<EASTWARD>(self.columns.len() * (S::U64::LEN - 1));
        // Rays that have left by the bottom edge do not matter.
        let [even, odd] = [height.div_ceil(2), height / 2].map(|rows| ((1u128 << rows) - 1) as u64);
        let token = self.simd.token();
        let rows = Pair { even: S::U64::splat(token, even), odd: S::U64::splat(token, odd) };
        let mut run_up = RunUp { level: 2, slanted: 2 };
        loop {
            let found = self.enter::<EASTWARD>(run_up);
            let misses_level = (all.level ^ found.level).any();
            let misses_slanted =
                (((all.falling ^ found.falling) | (all.rising ^ found.rising)) & rows).any();
            if !misses_level && !misses_slanted {
                return run_up;
            }
            if misses_level {
                run_up.level += 1 + run_up.level / 4;
            }
            if misses_slanted {
                run_up.slanted += 1 + run_up.slanted / 4;
            }
        }
    }
}

/// A [`Column`] in one round.
#[derive(Clone, Copy)]
struct Cells<S: Vectors> {
    sites: Pair<S::U64>,
    alive: Pair<S::U64>,
}

impl<S: Vectors> Cells<S> {
    /// What is seen beyond the cells, given what they see.
    #[inline(always)]
    fn pass(self, seen: Pair<S::U64>) -> Pair<S::U64> {
        self.alive | (seen & !self.sites)
    }

    /// The rays of the next column.
    #[inline(always)]
    fn advance(self, Rays { level, falling, rising }: Rays<S>) -> Rays<S> {
        Rays {
            level: self.pass(level),
            falling: self.pass(falling).down(),
            rising: self.pass(rising).up(),
        }
    }

    /// Each bit stands for two rows, which together start a carry, stop it or pass it on.
    #[inline(always)]
    fn north(self) -> Pair<S::U64> {
        let Self { sites, alive } = self;
        assume!(!(alive & !sites).any(), "only sites are alive, so carries never meet");
        let even = carries::<S>(alive.odd | (alive.even & !sites.odd), !(sites.even | sites.odd));
        Pair { even, odd: alive.even | (even & !sites.even) }
    }

    #[inline(always)]
    fn south(self, upturned_floor: S::U64) -> Pair<S::U64> {
        let Self { sites, alive } = self;
        let starts = alive.even | (alive.odd & !sites.even);
        let odd = carries::<S>(starts.reverse_bits(), upturned_floor).reverse_bits();
        Pair { even: alive.odd | (odd & !sites.odd), odd }
    }
}

/// The bits that a carry from `starts` reaches: over any `floor`, and one more.
#[inline(always)]
fn carries<S: Vectors>(starts: S::U64, floor: S::U64) -> S::U64 {
    (starts + starts + floor) ^ floor
}
