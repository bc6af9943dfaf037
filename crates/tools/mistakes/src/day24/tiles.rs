//! A set of tiles, stored as bits, that can run a day under any [`Variant`].
//!
//! The floor is cut into blocks of 60 columns by 16 rows. Wrong walks can end very far apart, so the
//! set holds only the blocks that have a tile.
//!
//! ```text
//! for each block that has a black tile, or is within reach of one:
//!     gather its rows, with a margin from the blocks around it
//!     for each neighbour's offset: add the rows, shifted by that offset, to every tile's count
//!     keep the tiles whose count makes them black
//! ```
//!
//! A row is a word with a bit for each tile, and counts are bit-sliced: word k holds bit k of each count.

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::variant::{Coordinates, Variant};

/// How many rows or columns away a neighbour can be.
const REACH: usize = 2;
/// The columns of a block. They leave room in a word for the neighbours on both sides.
const WIDTH: usize = 64 - 2 * REACH;
/// The rows of a block.
const HEIGHT: usize = 16;

/// A word for each row, in which the lowest bit is the westernmost tile.
type Block = [u64; HEIGHT];
const EMPTY: Block = [0; HEIGHT];
/// The bits of a word that stand for the columns of its block.
const OWN_COLUMNS: u64 = (1 << WIDTH) - 1;

/// The rows of a block and of those above and below it, widened by [`REACH`] on both sides.
type Surroundings = [u64; 3 * HEIGHT];

/// The number of black neighbours of each tile, as a block for each binary digit from the lowest.
type NeighbourCounts = [Block; 4];

#[derive(Default)]
pub(super) struct Tiles {
    /// The key is a block's *place*: its column and row among the blocks.
    blocks: FxHashMap<Coordinates, Block>,
}

impl FromIterator<Coordinates> for Tiles {
    fn from_iter<I: IntoIterator<Item = Coordinates>>(positions: I) -> Self {
        let (width, height) = (WIDTH as i64, HEIGHT as i64);
        let mut tiles = Self::default();
        for (x, y) in positions {
            let block =
                tiles.blocks.entry((x.div_euclid(width), y.div_euclid(height))).or_default();
            block[y.rem_euclid(height) as usize] |= 1 << x.rem_euclid(width);
        }
        tiles
    }
}

impl Tiles {
    pub(super) fn count(&self) -> u64 {
        let in_block = |block: &Block| block.iter().map(|word| word.count_ones()).sum::<u32>();
        self.blocks.values().map(in_block).map(u64::from).sum()
    }

    /// The tiles, in no order.
    pub(super) fn positions(&self) -> impl Iterator<Item = Coordinates> {
        self.blocks.iter().flat_map(|(&(x, y), block)| {
            iproduct!(0..HEIGHT as i64, 0..WIDTH as i64)
                .filter(|&(row, column)| block[row as usize] >> column & 1 == 1)
                .map(move |(row, column)| (x * WIDTH as i64 + column, y * HEIGHT as i64 + row))
        })
    }

    /// Returns the black tiles a day later. If `known` is given, no tile outside it can be black, as in
    /// a program that never grows its floor.
    pub(super) fn next_day(&self, variant: &Variant, known: Option<&Self>) -> Self {
        let places = self.places_in_reach();
        let mut next = Self::default();
        next.blocks.reserve(places.len());
        for place in places {
            let mut block = self.next_block(variant, place);
            if let Some(known) = known {
                let known_rows = known.blocks.get(&place).unwrap_or(&EMPTY);
                for (row, known_row) in block.iter_mut().zip(known_rows) {
                    *row &= known_row;
                }
            }
            if block != EMPTY {
                next.blocks.insert(place, block);
            }
        }
        next
    }

    /// The places of the blocks that have a tile, or that are within reach of one.
    fn places_in_reach(&self) -> FxHashSet<Coordinates> {
        let mut places = FxHashSet::default();
        for (&(x, y), block) in &self.blocks {
            // Each of these is 1 if a tile is within reach of that edge of the block, and else 0.
            let west = i64::from(used_columns(block) << (64 - REACH) != 0);
            let east = i64::from(used_columns(block) >> (WIDTH - REACH) != 0);
            let north = i64::from(used_columns(&block[..REACH]) != 0);
            let south = i64::from(used_columns(&block[HEIGHT - REACH..]) != 0);
            places.extend(iproduct!(x - west..=x + east, y - north..=y + south));
        }
        places
    }

    /// Returns the black tiles of one block a day later.
    fn next_block(&self, variant: &Variant, place: Coordinates) -> Block {
        let surroundings = self.surroundings(place);
        let counts = count_neighbours(variant, &surroundings, place.1 * HEIGHT as i64);
        let mut next = EMPTY;
        // A rule has a bit for each count from 0 to 7, so a tile with more black neighbours turns white.
        for count in 0..8 {
            let stays_black = spread_bit(variant.stays_black, count);
            let turns_black = spread_bit(variant.turns_black, count);
            if stays_black | turns_black == 0 {
                continue;
            }
            for row in 0..HEIGHT {
                let black = surroundings[HEIGHT + row] >> REACH;
                let black_if_count_matches = (black & stays_black) | (!black & turns_black);
                next[row] |= black_if_count_matches & tiles_with(count, &counts, row) & OWN_COLUMNS;
            }
        }
        next
    }

    fn surroundings(&self, (x, y): Coordinates) -> Surroundings {
        let mut rows = [0; 3 * HEIGHT];
        for (words, y) in rows.chunks_exact_mut(HEIGHT).zip(y - 1..) {
            let block = |x| self.blocks.get(&(x, y)).unwrap_or(&EMPTY);
            let (west, own, east) = (block(x - 1), block(x), block(x + 1));
            for (row, word) in words.iter_mut().enumerate() {
                *word =
                    west[row] >> (WIDTH - REACH) | own[row] << REACH | east[row] << (WIDTH + REACH);
            }
        }
        rows
    }
}

/// Counts each tile's black neighbours. `top` is the `y` of the block's first row, which is even.
fn count_neighbours(variant: &Variant, surroundings: &Surroundings, top: i64) -> NeighbourCounts {
    let mut digits = [EMPTY; 4];
    for &(dx, dy) in variant.neighbours.iter().flatten() {
        let neighbouring_rows = &surroundings[(HEIGHT as i64 + dy) as usize..][..HEIGHT];
        // Some variants shift the odd rows east. A trial move from column 0 of an odd row gives the shift.
        let (extra_dx_from_odd_rows, _) = variant.go((0, top + 1), (0, dy));
        for (row, word) in neighbouring_rows.iter().enumerate() {
            let mut carry = word >> (REACH as i64 + dx);
            if row % 2 == 1 {
                carry >>= extra_dx_from_odd_rows;
            }
            // Add 1 to the count of each tile whose bit is set in `carry`, by binary addition.
            for digit in &mut digits {
                (digit[row], carry) = (digit[row] ^ carry, digit[row] & carry);
            }
        }
    }
    digits
}

/// Returns the tiles of a row that have exactly `count` black neighbours.
fn tiles_with(count: u8, counts: &NeighbourCounts, row: usize) -> u64 {
    let mut differing = 0;
    for (bit, digit) in (0..).zip(counts) {
        differing |= digit[row] ^ spread_bit(count, bit);
    }
    !differing
}

/// Returns a word in which every bit is a copy of one bit of `bits`.
fn spread_bit(bits: u8, bit: u8) -> u64 {
    u64::MAX * u64::from((bits >> bit) & 1)
}

/// Returns a bit for each column in which any of the rows has a tile.
fn used_columns(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}
