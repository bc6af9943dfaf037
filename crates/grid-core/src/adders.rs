//! Counts the live neighbours of many cells at once, with full adders made of bitwise operations.
//!
//! Each bit position is a cell of its own, so one adder serves as many cells as a vector has bits.
//!
//! ```text
//! a       0 1 1 1
//! b       0 0 1 1
//! c       0 0 0 1
//! ones    0 1 0 1      a ^ b ^ c
//! twos    0 0 1 1      set where at least two of a, b and c are
//! ```

use crate::simd::Gates;
use crate::{Lattice, Neighbours};

/// The values of an `in_sight` argument, which is only passed on to the rule: see
/// [`Neighbours::in_sight`].
pub(crate) const IN_SIGHT: bool = true;
pub(crate) const ADJACENT: bool = false;

/// The sum of three neighbours of each cell, which is `ones + 2 * twos`. The compiler drops the
/// fields that a rule does not use.
#[derive(Clone, Copy)]
pub(crate) struct SumOfThree<B> {
    pub(crate) ones: B,
    pub(crate) twos: B,
    /// The cells for which the sum is not 0.
    pub(crate) any: B,
}

impl<B: Gates> SumOfThree<B> {
    #[inline(always)]
    pub(crate) fn new(a: B, b: B, c: B) -> Self {
        Self { ones: B::xor3(a, b, c), twos: B::majority(a, b, c), any: a | b | c }
    }

    /// Adds two more neighbours.
    #[inline(always)]
    pub(crate) fn add_two(self, a: B, b: B) -> SumOfFive<B> {
        let low = Self::new(a, b, self.ones);
        SumOfFive { ones: low.ones, twos: [self.twos, low.twos], any: self.any | a | b }
    }
}

/// Returns `cells`, or none on a hexagonal lattice, which has no north-west or south-east neighbour.
#[inline(always)]
pub(crate) fn unless_hex<B: Gates>(lattice: Lattice, cells: B) -> B {
    if lattice == Lattice::Hex { cells & !cells } else { cells }
}

/// The sum of five neighbours of each cell, which is `ones + 2 * (twos[0] + twos[1])`.
#[derive(Clone, Copy)]
pub(crate) struct SumOfFive<B> {
    ones: B,
    twos: [B; 2],
    any: B,
}

impl<B: Gates> SumOfFive<B> {
    /// Adds the last three neighbours.
    #[inline(always)]
    pub(crate) fn add(self, rest: SumOfThree<B>, in_sight: bool) -> Neighbours<B> {
        let high = SumOfThree::new(self.twos[0], self.twos[1], rest.twos);
        Neighbours {
            ones: [self.ones, rest.ones],
            two: high.ones,
            four: high.twos,
            any: self.any | rest.any,
            one_or_two: None,
            in_sight,
        }
    }
}

/// Adds up `cells`, which has the live neighbours in each of `Direction::ALL`, in that order.
#[inline(always)]
pub(crate) fn count_neighbours<B: Gates>(
    lattice: Lattice,
    cells: [B; 8],
    in_sight: bool,
) -> Neighbours<B> {
    let [n, ne, e, se, s, sw, w, nw] = cells;
    if lattice == Lattice::Square {
        return SumOfThree::new(nw, n, ne).add_two(w, e).add(SumOfThree::new(sw, s, se), in_sight);
    }
    // A hexagon's six neighbours form two groups of three. Day 24 asks whether one or two are alive, so
    // that has a short formula. A group is *mixed* if its sum is 1 or 2, and there are three cases:
    //
    //     neither is mixed     the formula is 0                  each sum is 0 or 3
    //     only `a` is mixed    it is `!b.ones`, and vice versa   `b` must be 0 and not 3
    //     both are mixed       it is `a.ones & b.ones`           both must be 1
    let (a, b) = (SumOfThree::new(w, sw, s), SumOfThree::new(n, ne, e));
    let (a_mixed, b_mixed) = (B::not_all_equal(w, sw, s), B::not_all_equal(n, ne, e));
    let one_or_two = (a_mixed ^ (b_mixed & !a.ones)) & (b_mixed ^ (a_mixed & !b.ones));
    Neighbours {
        ones: [a.ones, b.ones],
        two: a.twos ^ b.twos,
        four: a.twos & b.twos,
        any: a.any | b.any,
        one_or_two: Some(one_or_two),
        in_sight,
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Fallback, prelude::*, u64x4};

    use super::{ADJACENT, SumOfThree, count_neighbours, unless_hex};
    use crate::{Direction, Lattice};

    #[test]
    fn every_count_of_every_neighbourhood_is_right() {
        // Each of the 256 bits is one neighbourhood, with a neighbour for each bit of its number.
        let patterns_where = |test: &dyn Fn(usize) -> bool| {
            let word = |lane| (0..64).map(|bit| u64::from(test(64 * lane + bit)) << bit).sum();
            u64x4::from_fn(Fallback::new(), word)
        };
        let cells =
            Direction::ALL.map(|to| patterns_where(&|pattern| pattern >> to as usize & 1 == 1));
        let [n, ne, e, se, s, sw, w, nw] = cells;
        for (lattice, used) in
            [(Lattice::Square, &Direction::ALL[..]), (Lattice::Hex, &Direction::HEX[..])]
        {
            let counts_where = |test: &dyn Fn(u8) -> bool| {
                *patterns_where(&|pattern| {
                    test(used.iter().map(|&to| pattern as u8 >> to as u8 & 1).sum())
                })
            };
            let five = SumOfThree::new(unless_hex(lattice, nw), ne, n).add_two(w, e);
            let by_rows = five.add(SumOfThree::new(unless_hex(lattice, se), sw, s), ADJACENT);
            for around in [count_neighbours(lattice, cells, ADJACENT), by_rows] {
                assert_eq!(*around.any(), counts_where(&|alive| alive > 0));
                assert_eq!(*around.odd(), counts_where(&|alive| alive % 2 == 1));
                for count in 0..=u8::MAX {
                    for most in 0..10 {
                        let expected = counts_where(&|alive| (count..=most).contains(&alive));
                        assert_eq!(*around.between(count, most), expected);
                    }
                    assert_eq!(*around.at_least(count), counts_where(&|alive| alive >= count));
                    assert_eq!(*around.exactly(count), counts_where(&|alive| alive == count));
                }
            }
        }
    }
}
