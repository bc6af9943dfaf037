//! One round of a dense board whose neighbours are the first site in each direction, as in part 2 of
//! day 11. A *site* is a cell that can be alive, such as a seat.
//!
//! Nothing walks from a site to its neighbours. Two sweeps over the board carry *rays*: bits that say
//! whether the last site on a line of sight was alive (`rays.rs`).
//!
//! 1. The sweep to the north brings each cell what it sees to the east and in the three southern
//!    directions. It only saves that, so all rules share its code.
//! 2. The sweep to the south brings the other four directions, counts all eight, and applies the rule.
//!
//! ```text
//! # . #      the sweep to the north finds 1 for the middle site, to its east
//! . L #      the sweep to the south finds 2, to its north-west and its north-east
//! L . .      so the rule is given 3
//! ```
//!
//! The board is cut into horizontal *bands* (`bands.rs`), which are all swept at once. So before each
//! sweep, `lookback.rs` finds the lines of sight that enter each band from the others.

use fearless_simd::prelude::*;
use itertools::izip;

use super::aligned::AlignedWords;
use super::bands::{NORTH, SOUTH, Shape, load_word, store_word};
use super::lookback::Lookback;
use super::rays::{RAYS_WORDS, Rays, cross_row, doublings_needed, look_east, look_west};
use super::rounds::{Layers, Rounds};
use crate::Rule;
use crate::adders::{IN_SIGHT, SumOfThree, unless_hex};
use crate::rule::next_on_sites;
use crate::simd::{Vectors, vectorise};

/// Runs `$work` as vector code, like [`vectorise`], with `$rays` as a [`Rays`] for each word of a row.
/// Rows of two or three words have an array, which the compiler keeps in registers.
macro_rules! vectorise_with_rays {
    ($shape:expr, $simd:ident, $rays:ident => $work:expr) => {
        match $shape.row_words {
            2 => vectorise_with_rays!(@in [Rays::none($simd); 2], $shape, $simd, $rays => $work),
            3 => vectorise_with_rays!(@in [Rays::none($simd); 3], $shape, $simd, $rays => $work),
            n => vectorise_with_rays!(@in vec![Rays::none($simd); n], $shape, $simd, $rays => $work),
        }
    };
    (@in $storage:expr, $shape:expr, $simd:ident, $rays:ident => $work:expr) => {
        vectorise!($shape.level, $simd => {
            let $rays = &mut $storage;
            $work
        })
    };
}

/// What this kernel has measured of a board's gaps (the cells that are not sites), and what its first
/// sweep leaves for the second.
#[derive(Clone, Debug)]
pub(super) struct Sight {
    /// How many rows before a band each sweep must start, to pick up every ray that enters the band.
    northward: Lookback,
    southward: Lookback,
    /// For each row from south to north, how often [`look_east`] must double the length of its rays to
    /// cross the widest gap.
    doublings: Vec<u8>,
    /// The rays with which the sweep to the south starts.
    entering: AlignedWords,
    /// A [`Partial`] for each word of cells, with the rows from south to north.
    partials: AlignedWords,
}

/// The words that a [`Partial`] takes in memory.
const PARTIAL_WORDS: usize = 3;

/// What the sweep to the north finds for one word of cells.
struct Partial<S: Vectors> {
    /// The neighbours to the east, the south and the south-west.
    three: SumOfThree<S::U64>,
    /// The south-east neighbour is kept out of the sum, because a hexagonal lattice does not have it.
    south_east: S::U64,
}

impl<S: Vectors> Partial<S> {
    #[inline(always)]
    fn save(self, simd: S, row: &mut [u64], word: usize) {
        store_word(simd, row, PARTIAL_WORDS * word, self.three.ones);
        store_word(simd, row, PARTIAL_WORDS * word + 1, self.three.twos);
        store_word(simd, row, PARTIAL_WORDS * word + 2, self.south_east);
    }

    #[inline(always)]
    fn load(simd: S, row: &[u64], word: usize) -> Self {
        let ones = load_word(simd, row, PARTIAL_WORDS * word);
        let twos = load_word(simd, row, PARTIAL_WORDS * word + 1);
        let south_east = load_word(simd, row, PARTIAL_WORDS * word + 2);
        Self { three: SumOfThree { ones, twos, any: ones | twos }, south_east }
    }
}

impl Sight {
    /// Measures the gaps of `empty`, which is the board with no cell alive.
    pub(super) fn new(shape: &Shape, empty: Layers) -> Self {
        let entering = AlignedWords::zeros(RAYS_WORDS * shape.row_len());
        let partials = AlignedWords::zeros(PARTIAL_WORDS * shape.words());
        let columns = &shape.columns();
        let mut doublings = Vec::with_capacity(shape.rows);
        let (northward, southward) = vectorise!(shape.level, simd => {
            let (mut rest, rays) = (empty, &mut vec![Rays::none(simd); shape.row_words]);
            while let Some(row) = rest.take_row::<NORTH>(shape.row_len()) {
                doublings.push(doublings_needed(simd, row));
            }
            // Sight is mutual, so rays that go south measure the sweep to the north, and vice versa.
            (
                Lookback::measure::<_, SOUTH>(simd, empty, columns, rays),
                Lookback::measure::<_, NORTH>(simd, empty, columns, rays),
            )
        });
        Self { northward, southward, doublings, entering, partials }
    }

    /// Writes the current round, and returns whether it differs from the round two before it.
    #[inline(always)]
    pub(super) fn step<R: Rule>(&mut self, rule: R, shape: &Shape, rounds: &mut Rounds) -> bool {
        self.prepare(shape, rounds);
        vectorise_with_rays!(shape, simd, rays => {
            let (layers, next) = rounds.previous_and_current();
            self.sweep_south(simd, rule, layers, rays, next);
            rounds.differs_from_oldest(simd)
        })
    }

    /// Does the part of a round that does not depend on the rule: it finds the rays that enter each
    /// band in both sweeps, and runs the sweep to the north.
    #[inline(never)]
    fn prepare(&mut self, shape: &Shape, rounds: &mut Rounds) {
        vectorise_with_rays!(shape, simd, rays => {
            let (layers, _) = rounds.previous_and_current();
            self.southward.find_entering_rays::<_, SOUTH>(simd, layers, rays);
            for (word, rays) in rays.iter().enumerate() {
                rays.save(simd, &mut self.entering, word);
            }
            self.northward.find_entering_rays::<_, NORTH>(simd, layers, rays);
            self.sweep_north(simd, layers, rays);
        });
    }

    /// Fills `partials` with what each cell sees to the east and in the three southern directions.
    #[inline(always)]
    fn sweep_north<S: Vectors>(&mut self, simd: S, layers: Layers, rays: &mut [Rays<S>]) {
        let row_len = rays.len() * S::U64::LEN;
        let partials = self.partials.chunks_exact_mut(PARTIAL_WORDS * row_len);
        let (sites, alive) =
            (layers.sites.rchunks_exact(row_len), layers.alive.rchunks_exact(row_len));
        for (sites, alive, partials, &doublings) in izip!(sites, alive, partials, &self.doublings) {
            let row = Layers { sites, alive };
            cross_row::<S, NORTH>(
                simd,
                rays,
                row,
                look_east(simd, row, doublings),
                #[inline(always)]
                |word, _, south, east| {
                    let (south_west, south_east) = (south.backward, south.forward);
                    let three = SumOfThree::new(south.straight, south_west, east);
                    Partial { three, south_east }.save(simd, partials, word);
                },
            );
        }
    }

    /// Adds the other four directions to `partials`, and writes the rule's result to `next`.
    #[inline(always)]
    fn sweep_south<S: Vectors, R: Rule>(
        &self,
        simd: S,
        rule: R,
        layers: Layers,
        rays: &mut [Rays<S>],
        next: &mut [u64],
    ) {
        for (word, rays) in rays.iter_mut().enumerate() {
            *rays = Rays::load(simd, &self.entering, word);
        }
        let row_len = rays.len() * S::U64::LEN;
        let partials = self.partials.rchunks_exact(PARTIAL_WORDS * row_len);
        let (sites, alive) =
            (layers.sites.chunks_exact(row_len), layers.alive.chunks_exact(row_len));
        for (sites, alive, partials, next) in
            izip!(sites, alive, partials, next.chunks_exact_mut(row_len))
        {
            let row = Layers { sites, alive };
            cross_row::<S, SOUTH>(
                simd,
                rays,
                row,
                look_west(simd, row),
                #[inline(always)]
                |word, cells, north, west| {
                    let Partial { three, south_east } = Partial::load(simd, partials, word);
                    let north_west = unless_hex(R::LATTICE, north.forward);
                    let north_east = north.backward;
                    let around = SumOfThree::new(north_west, north.straight, north_east)
                        .add_two(west, unless_hex(R::LATTICE, south_east))
                        .add(three, IN_SIGHT);
                    let alive = next_on_sites(rule, cells.alive, around, cells.sites);
                    store_word(simd, next, word, alive);
                },
            );
        }
    }
}
