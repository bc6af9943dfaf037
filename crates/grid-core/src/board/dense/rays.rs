//! Carries lines of sight across a dense board, in a sweep that visits the cells in order.
//!
//! `sight.rs` counts a cell's neighbours from these. A *site* is a cell that can be alive, and any
//! other is a *gap*. A *ray* is one bit, which says that the nearest site behind a cell is alive. A
//! site sends on its own state, and a gap sends on the ray that reached it:
//!
//! ```text
//! cells            # . . L . #      `#` is alive, `L` is dead, and `.` is a gap
//! eastward ray     0 1 1 1 0 0      the next ray = alive | (ray & gap)
//! ```
//!
//! The sweep to the south takes each row from west to east, and the sweep to the north takes it
//! from east to west. Each carries the four rays that come from cells it has already visited:
//!
//! ```text
//!     forward  straight  backward
//!            ↘    ↓    ↙                 the sweep to the south;
//!      along →   cell                    give it a half turn for the sweep to the north
//! ```
//!
//! A row's columns are dealt out to its words in turn (`bands.rs`). With three words, bit 0 of each has
//! columns 0, 1 and 2, and bit 1 has columns 3, 4 and 5. So a ray that moves one column goes to the
//! same bit of the next word, except that from the last word it goes to the first, one bit over.

use fearless_simd::prelude::*;

use super::bands::{NORTH, SOUTH, load_word, shift_bands, store_word};
use super::rounds::Layers;
use crate::simd::Vectors;

/// The shifts that carry a ray along a whole word, each doubling the distance.
const SHIFTS: [u32; 6] = [1, 2, 4, 8, 16, 32];

impl Layers<'_> {
    /// Removes the row that a sweep visits next, and returns it.
    #[inline(always)]
    pub(super) fn take_row<const SOUTHWARD: bool>(&mut self, row_len: usize) -> Option<Self> {
        // With equal lengths, one bounds check serves both.
        self.alive = &self.alive[..self.sites.len()];
        let rest = self.sites.len().checked_sub(row_len)?;
        Some(if SOUTHWARD {
            Self {
                sites: self.sites.split_off(..row_len)?,
                alive: self.alive.split_off(..row_len)?,
            }
        } else {
            Self { sites: self.sites.split_off(rest..)?, alive: self.alive.split_off(rest..)? }
        })
    }

    /// Returns the last `rows` that a sweep visits.
    #[inline(always)]
    pub(super) fn last_rows<const SOUTHWARD: bool>(self, rows: usize, row_len: usize) -> Self {
        let len = rows * row_len;
        let start = if SOUTHWARD { self.sites.len() - len } else { 0 };
        Self { sites: &self.sites[start..][..len], alive: &self.alive[start..][..len] }
    }

    #[inline(always)]
    pub(super) fn word<S: Vectors>(self, simd: S, word: usize) -> Word<S> {
        Word { sites: load_word(simd, self.sites, word), alive: load_word(simd, self.alive, word) }
    }
}

/// The sites and the live cells in one vector, which is one word of every band of rows (`bands.rs`).
#[derive(Clone, Copy)]
pub(super) struct Word<S: Vectors> {
    pub(super) sites: S::U64,
    pub(super) alive: S::U64,
}

impl<S: Vectors> Word<S> {
    /// A word of gaps, which changes no ray.
    #[inline(always)]
    fn gaps(simd: S) -> Self {
        let none = S::U64::splat(simd.token(), 0);
        Self { sites: none, alive: none }
    }

    /// Returns the rays that leave these cells, given the `rays` that reach them.
    #[inline(always)]
    pub(super) fn pass(self, rays: S::U64) -> S::U64 {
        self.alive | (rays & !self.sites)
    }

    /// Returns one word that does to a ray what this word and then `next` do.
    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { sites: self.sites | next.sites, alive: next.pass(self.alive) }
    }
}

/// Returns the index of the word that a sweep visits at `turn`, out of `count`.
#[inline(always)]
fn word_at<const SOUTHWARD: bool>(turn: usize, count: usize) -> usize {
    if SOUTHWARD { turn } else { count - 1 - turn }
}

/// The words that [`Rays`] take in memory.
pub(super) const RAYS_WORDS: usize = 3;

/// The three rays that go from one row to the next, for one word of cells.
#[derive(Clone, Copy)]
pub(super) struct Rays<S: Vectors> {
    /// The ray that stays in its column.
    pub(super) straight: S::U64,
    /// The diagonal ray that leans the way in which the sweep goes along a row.
    pub(super) forward: S::U64,
    /// The diagonal ray that leans the other way.
    pub(super) backward: S::U64,
}

impl<S: Vectors> Rays<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let none = S::U64::splat(simd.token(), 0);
        Self { straight: none, forward: none, backward: none }
    }

    /// Writes the rays of one `word` to `row`, which has room for those of every word.
    #[inline(always)]
    pub(super) fn save(self, simd: S, row: &mut [u64], word: usize) {
        store_word(simd, row, RAYS_WORDS * word, self.straight);
        store_word(simd, row, RAYS_WORDS * word + 1, self.forward);
        store_word(simd, row, RAYS_WORDS * word + 2, self.backward);
    }

    #[inline(always)]
    pub(super) fn load(simd: S, row: &[u64], word: usize) -> Self {
        Self {
            straight: load_word(simd, row, RAYS_WORDS * word),
            forward: load_word(simd, row, RAYS_WORDS * word + 1),
            backward: load_word(simd, row, RAYS_WORDS * word + 2),
        }
    }

    #[inline(always)]
    pub(super) fn shift_bands(self, southward: bool) -> Self {
        Self {
            straight: shift_bands::<S>(self.straight, southward),
            forward: shift_bands::<S>(self.forward, southward),
            backward: shift_bands::<S>(self.backward, southward),
        }
    }
}

/// Carries `rays`, which left each word of the row before, across `row`.
///
/// `along` is the ray that reaches the row's first word, from [`look_west`] or [`look_east`].
/// `visit` is given each word's index, its cells, the rays that reach it, and the ray along.
#[inline(always)]
pub(super) fn cross_row<S: Vectors, const SOUTHWARD: bool>(
    simd: S,
    rays: &mut [Rays<S>],
    row: Layers,
    mut along: S::U64,
    mut visit: impl FnMut(usize, Word<S>, Rays<S>, S::U64),
) {
    let words = rays.len();
    // A diagonal ray that leaves the word at one end enters the word at the other end, one bit over.
    let from_last = rays[word_at::<SOUTHWARD>(words - 1, words)].forward;
    let from_first = rays[word_at::<SOUTHWARD>(0, words)].backward;
    let (mut forward, into_last) = match SOUTHWARD {
        true => (from_last << 1, from_first >> 1),
        false => (from_last >> 1, from_first << 1),
    };
    for turn in 0..words {
        let word = word_at::<SOUTHWARD>(turn, words);
        let Rays { straight, forward: next_forward, .. } = rays[word];
        let backward = match turn + 1 < words {
            true => rays[word_at::<SOUTHWARD>(turn + 1, words)].backward,
            false => into_last,
        };
        let cells = row.word(simd, word);
        rays[word] = Rays {
            straight: cells.pass(straight),
            forward: cells.pass(forward),
            backward: cells.pass(backward),
        };
        visit(word, cells, Rays { straight, forward, backward }, along);
        (forward, along) = (next_forward, cells.pass(along));
    }
}

/// Returns the cells of a row's first word that see a live site to their west.
#[inline(always)]
pub(super) fn look_west<S: Vectors>(simd: S, row: Layers) -> S::U64 {
    let Word { sites, alive } = join_words::<S, SOUTH>(simd, row);
    // The subtraction starts a borrow just east of each live site. The borrow runs through the zeros
    // of the gaps and stops at the next site, and the XOR keeps the bits that it flipped.
    (sites - (alive << 1)) ^ sites
}

/// Returns the cells of a row's last word that see a live site to their east.
///
/// The subtraction of [`look_west`] works only towards the high bits. So here shifts double the length
/// of the rays, `doublings` times, which is the number from [`doublings_needed`].
#[inline(always)]
pub(super) fn look_east<S: Vectors>(simd: S, row: Layers, doublings: u8) -> S::U64 {
    let Word { mut sites, mut alive } = join_words::<S, NORTH>(simd, row);
    for (done, shift) in SHIFTS.into_iter().enumerate() {
        if done == usize::from(doublings) {
            break;
        }
        alive |= alive >> shift & !sites;
        sites |= sites >> shift;
    }
    alive >> 1
}

/// How often [`look_east`] must double its rays to cross the widest gap in `row`.
#[inline(always)]
pub(super) fn doublings_needed<S: Vectors>(simd: S, row: Layers) -> u8 {
    let mut reached = join_words::<S, NORTH>(simd, row).sites;
    let mut doublings = 0;
    for shift in SHIFTS {
        let newly_reached = reached >> shift & !reached;
        doublings += u8::from(newly_reached.simd_ne(0).any_true());
        reached |= reached >> shift;
    }
    doublings
}

/// Joins a row's words into one, in the order of a sweep. Each bit of the result stands for the
/// consecutive columns at that bit: it is a site if any of them is, with the state of the last such
/// site.
#[inline(always)]
fn join_words<S: Vectors, const SOUTHWARD: bool>(simd: S, row: Layers) -> Word<S> {
    let (mut joined, words) = (Word::gaps(simd), row.sites.len() / S::U64::LEN);
    for turn in 0..words {
        joined = joined.then(row.word(simd, word_at::<SOUTHWARD>(turn, words)));
    }
    joined
}
