//! A set of tiles, stored as bits, that can run a day under any [`Variant`].
//!
//! Wrong walks can end very far apart, so the set holds only the blocks that have a tile.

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

#[derive(Default)]
pub(super) struct Tiles(FxHashMap<Coordinates, Block>);

impl FromIterator<Coordinates> for Tiles {
    fn from_iter<I: IntoIterator<Item = Coordinates>>(positions: I) -> Self {
        let (mut tiles, width, height) = (Self::default(), WIDTH as i64, HEIGHT as i64);
        for (x, y) in positions {
            let block = tiles.0.entry((x.div_euclid(width), y.div_euclid(height))).or_default();
            block[y.rem_euclid(height) as usize] |= 1 << x.rem_euclid(width);
        }
        tiles
    }
}

impl Tiles {
    pub(super) fn count(&self) -> u64 {
        let in_block = |block: &Block| block.iter().map(|word| word.count_ones()).sum::<u32>();
        self.0.values().map(in_block).map(u64::from).sum()
    }

    /// The tiles, in no order.
    pub(super) fn positions(&self) -> impl Iterator<Item = Coordinates> {
        self.0.iter().flat_map(|(&(x, y), block)| {
            let places = iproduct!(0..HEIGHT as i64, 0..WIDTH as i64);
            places
                .filter(|&(row, column)| block[row as usize] >> column & 1 == 1)
                .map(move |(row, column)| (x * WIDTH as i64 + column, y * HEIGHT as i64 + row))
        })
    }

    /// Returns the black tiles a day later. If `known` is given, no tile outside it can be black.
    pub(super) fn next_day(&self, variant: &Variant, known: Option<&Self>) -> Self {
        let blocks = self.blocks_in_reach().into_iter().filter_map(|place| {
            let mut block = self.next_block(variant, place);
            if let Some(known) = known {
                block.iter_mut().zip(known.0.get(&place)?).for_each(|(word, known)| *word &= known);
            }
            (block != [0; HEIGHT]).then_some((place, block))
        });
        Self(blocks.collect())
    }

    /// The blocks that have a tile, or that are within reach of one.
    fn blocks_in_reach(&self) -> FxHashSet<Coordinates> {
        let mut places = FxHashSet::default();
        for (&(x, y), block) in &self.0 {
            let columns = |rows: &[u64]| rows.iter().fold(0, |all, word| all | word);
            let touches = |edge: u64| i64::from(edge != 0);
            let west = touches(columns(block) << (64 - REACH));
            let east = touches(columns(block) >> (WIDTH - REACH));
            let north = touches(columns(&block[..REACH]));
            let south = touches(columns(&block[HEIGHT - REACH..]));
            places.extend(iproduct!(x - west..=x + east, y - north..=y + south));
        }
        places
    }

    fn next_block(&self, variant: &Variant, place: Coordinates) -> Block {
        let rows = self.surroundings(place);
        let digits = count_neighbours(variant, &rows, place.1 * HEIGHT as i64);
        let all_if = |bits: u8, bit: usize| u64::MAX * u64::from(bits >> bit & 1);
        let mut next = [0; HEIGHT];
        for count in (0..8).filter(|n| (variant.stays_black | variant.turns_black) >> n & 1 == 1) {
            let stays = all_if(variant.stays_black, count);
            let turns = all_if(variant.turns_black, count);
            for row in 0..HEIGHT {
                let black = rows[HEIGHT + row] >> REACH;
                let mut matches = (black & stays | !black & turns) & ((1 << WIDTH) - 1);
                for (place, digit) in digits.iter().enumerate() {
                    matches &= !digit[row] ^ all_if(count as u8, place);
                }
                next[row] |= matches;
            }
        }
        next
    }

    /// The rows of a block and of those above and below it, widened by [`REACH`] on both sides.
    fn surroundings(&self, (x, y): Coordinates) -> [u64; 3 * HEIGHT] {
        let mut rows = [0; 3 * HEIGHT];
        for (words, y) in rows.chunks_exact_mut(HEIGHT).zip(y - 1..) {
            let block = |x| self.0.get(&(x, y)).unwrap_or(&[0; HEIGHT]);
            let (west, own, east) = (block(x - 1), block(x), block(x + 1));
            for (row, word) in words.iter_mut().enumerate() {
                *word =
                    west[row] >> (WIDTH - REACH) | own[row] << REACH | east[row] << (WIDTH + REACH);
            }
        }
        rows
    }
}

/// Counts each tile's black neighbours, and returns a block for each binary digit, from the lowest.
/// `top` is the `y` of the block's first row.
fn count_neighbours(variant: &Variant, surroundings: &[u64; 3 * HEIGHT], top: i64) -> [Block; 4] {
    let mut digits = [[0; HEIGHT]; 4];
    for &(dx, dy) in variant.neighbours.iter().flatten() {
        let words = &surroundings[(HEIGHT as i64 + dy) as usize..][..HEIGHT];
        let odd_rows_shift = variant.go((0, top + 1), (0, dy)).0;
        for (row, word) in words.iter().enumerate() {
            let mut carry = word >> (REACH as i64 + dx);
            if row % 2 == 1 {
                carry >>= odd_rows_shift;
            }
            for digit in &mut digits {
                (digit[row], carry) = (digit[row] ^ carry, digit[row] & carry);
            }
        }
    }
    digits
}
