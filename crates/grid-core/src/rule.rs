//! Rules, and the bit-sliced neighbour counts that they are written in.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Many cells side by side, one a bit: an integer or a vector.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<B> Bits for B where
    B: Copy + BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B> + Not<Output = B>
{
}

/// Which cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// The eight cells around a square.
    Square,
    /// Hexagons in axial coordinates: the same without `(x - 1, y - 1)` and `(x + 1, y + 1)`.
    Hex,
}

/// What a cell becomes in the next round.
pub trait Rule: Copy + Sync {
    /// Which cells are neighbours.
    const LATTICE: Lattice = Lattice::Square;

    /// The next state of the cells `alive`, each bit on its own.
    ///
    /// Mark this `#[inline(always)]`. Otherwise it is compiled without the vector instructions,
    /// and gives right answers many times more slowly.
    fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B;
}

/// The neighbours of many cells. Each method answers for all of them at once, a bit a cell.
///
/// The compiler shares the adders between calls and drops the gates that a constant `count` does
/// not need, so a rule pays only for what it asks.
#[derive(Clone, Copy, Debug)]
pub struct Neighbours<B> {
    lattice: Lattice,
    cells: [B; 8],
    /// The parities of the first three cells and the next three. Kept, so that they are shared.
    odd_triples: [B; 2],
    none: B,
}

impl<B: Bits> Neighbours<B> {
    /// The last two of `cells` are those that a hexagon lacks, and `none` is all zeros.
    #[inline(always)]
    pub(crate) fn new(lattice: Lattice, mut cells: [B; 8], none: B) -> Self {
        if lattice == Lattice::Hex {
            (cells[6], cells[7]) = (none, none);
        }
        let [a, b, c, d, e, f, ..] = cells;
        Self { lattice, cells, odd_triples: [a ^ b ^ c, d ^ e ^ f], none }
    }

    /// The cells with a live neighbour. This needs no adder, so it is the cheapest question.
    #[inline(always)]
    pub fn any(self) -> B {
        let [a, b, c, d, e, f, g, h] = self.cells;
        (a | b | g) | (e | f | h) | (c | d)
    }

    /// The cells with an odd number of live neighbours.
    #[inline(always)]
    pub fn odd(self) -> B {
        self.odd_triples[0] ^ self.odd_triples[1] ^ (self.cells[6] ^ self.cells[7])
    }

    /// The cells with `count` or more live neighbours.
    #[inline(always)]
    pub fn at_least(self, count: u8) -> B {
        let [p, q, r, s] = self.carries(count % 2 == 1);
        match count.div_ceil(2) {
            0 => !self.none,
            1 => (p | q) | (r | s),
            2 => (p & q) | (r & s) | ((p | q) & (r | s)),
            3 => ((p & q) & (r | s)) | ((r & s) & (p | q)),
            4 => (p & q) & (r & s),
            _ => self.none,
        }
    }

    /// The cells with from `least` to `most` live neighbours, inclusive.
    #[inline(always)]
    pub fn between(self, least: u8, most: u8) -> B {
        if let (Lattice::Hex, 1, 2) = (self.lattice, least, most) {
            // A short cut with no adder. Of two triples, one has 1 or 2 and the other 0, or both 1.
            let [a, b, c, d, e, f, ..] = self.cells;
            let (mixed, odd) = ([(a ^ b) | (b ^ c), (d ^ e) | (e ^ f)], self.odd_triples);
            return (mixed[0] ^ (mixed[1] & !odd[0])) & (mixed[1] ^ (mixed[0] & !odd[1]));
        }
        self.at_least(least) & !self.at_least(most.saturating_add(1))
    }

    /// The cells with just `count` live neighbours.
    #[inline(always)]
    pub fn exactly(self, count: u8) -> B {
        self.between(count & !1, count | 1) & if count % 2 == 1 { self.odd() } else { !self.odd() }
    }

    /// The four carries from adding up the neighbours, and one more if `round_up`. As many of them
    /// are set as half of that sum.
    #[inline(always)]
    fn carries(self, round_up: bool) -> [B; 4] {
        let [a, b, c, d, e, f, g, h] = self.cells;
        let (first, p) = full_adder(a, b, c);
        let (second, q) = full_adder(d, e, f);
        let (third, s) = if round_up { (!(g ^ h), g | h) } else { (g ^ h, g & h) };
        [p, q, full_adder(first, second, third).1, s]
    }
}

/// The sum and the carry.
#[inline(always)]
fn full_adder<B: Bits>(a: B, b: B, c: B) -> (B, B) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

#[cfg(test)]
mod tests {
    use super::{Lattice, Neighbours};

    #[test]
    fn every_count_of_every_neighbourhood_is_right() {
        for (lattice, used) in [(Lattice::Square, 0xff), (Lattice::Hex, 0x3f)] {
            for pattern in 0..=u8::MAX {
                let cells = std::array::from_fn(|i| pattern >> i & 1 == 1);
                let around = Neighbours::new(lattice, cells, false);
                let alive = (pattern & used).count_ones() as u8;
                assert_eq!(around.any(), alive > 0);
                assert_eq!(around.odd(), alive % 2 == 1);
                for count in 0..=u8::MAX {
                    for most in 0..10 {
                        assert_eq!(around.between(count, most), (count..=most).contains(&alive));
                    }
                    assert_eq!(around.at_least(count), alive >= count);
                    assert_eq!(around.exactly(count), alive == count);
                }
            }
        }
    }
}
