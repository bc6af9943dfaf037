//! A set of tiles that steps a day under any [`Variant`], a word of tiles at a time.
//!
//! Wrong walks can end very far apart, so the set holds only the blocks that have a tile.

use std::array;

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::variant::{Position, Variant};

/// How many rows or columns away a neighbour can be.
const REACH: usize = 2;
/// The columns of a block. They leave room in a word for the neighbours on both sides.
const WIDTH: usize = 64 - 2 * REACH;
/// The rows of a block.
const HEIGHT: usize = 16;

/// A word for each row, in which the lowest bit is the westernmost tile.
type Block = [u64; HEIGHT];

#[derive(Default)]
pub(super) struct Tiles(FxHashMap<Position, Block>);

impl FromIterator<Position> for Tiles {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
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
        self.0.values().flatten().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The tiles, in no order.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        self.0.iter().flat_map(|(&(x, y), block)| {
            let places = iproduct!(0..HEIGHT as i64, 0..WIDTH as i64);
            places
                .filter(|&(row, column)| block[row as usize] >> column & 1 == 1)
                .map(move |(row, column)| (x * WIDTH as i64 + column, y * HEIGHT as i64 + row))
        })
    }

    /// The black tiles a day after these. If `known` is given, they are all among it.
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
    fn blocks_in_reach(&self) -> FxHashSet<Position> {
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

    fn next_block(&self, variant: &Variant, (x, y): Position) -> Block {
        // The rows of this block and of those above and below, widened by `REACH` on both sides.
        let rows: [Block; 3] = [y - 1, y, y + 1].map(|y| {
            let [west, own, east] =
                [x - 1, x, x + 1].map(|x| self.0.get(&(x, y)).unwrap_or(&[0; HEIGHT]));
            array::from_fn(|row| {
                west[row] >> (WIDTH - REACH) | own[row] << REACH | east[row] << (WIDTH + REACH)
            })
        });
        let top = y * HEIGHT as i64;
        let shifted = |row: usize, offset| {
            let (dx, y) = variant.go((0, top + row as i64), offset);
            rows.as_flattened()[(y - top + HEIGHT as i64) as usize] >> (REACH as i64 + dx)
        };
        // Each tile's count of black neighbours, as a block for each of its binary digits.
        let mut digits = [[0; HEIGHT]; 4];
        for &offset in variant.neighbours.iter().flatten() {
            let mut carry: Block = array::from_fn(|row| shifted(row, offset));
            for digit in &mut digits {
                for row in 0..HEIGHT {
                    (digit[row], carry[row]) = (digit[row] ^ carry[row], digit[row] & carry[row]);
                }
            }
        }
        let mut next = [0; HEIGHT];
        for count in (0..8).filter(|n| (variant.stays_black | variant.turns_black) >> n & 1 == 1) {
            let all_if = |bits: u8, bit: usize| u64::MAX * u64::from(bits >> bit & 1);
            let (stays, turns) =
                (all_if(variant.stays_black, count), all_if(variant.turns_black, count));
            for row in 0..HEIGHT {
                let black = rows[1][row] >> REACH;
                let differs = (0..4).map(|digit| digits[digit][row] ^ all_if(count as u8, digit));
                next[row] |=
                    !differs.fold(0, |any, it| any | it) & (black & stays | !black & turns);
            }
        }
        next.map(|word| word & ((1 << WIDTH) - 1))
    }
}
