//! Counts the live neighbours of many cells at once, with full adders made of bitwise operations.

use crate::simd::Gates;
use crate::{Lattice, Neighbours};

/// The sum of three neighbours of each cell, which is `odd + 2 * carry`. The compiler drops the
/// fields that a rule does not use.
#[derive(Clone, Copy)]
pub(crate) struct SumOfThree<B> {
    pub(crate) odd: B,
    pub(crate) carry: B,
    pub(crate) any: B,
}

impl<B: Gates> SumOfThree<B> {
    #[inline(always)]
    fn new(a: B, b: B, c: B) -> Self {
        Self { odd: B::xor3(a, b, c), carry: B::majority(a, b, c), any: a | b | c }
    }

    /// Adds the neighbours in the row to the north. A hexagon lacks the western one.
    #[inline(always)]
    pub(crate) fn north(lattice: Lattice, west: B, middle: B, east: B) -> Self {
        Self::new(if lattice == Lattice::Hex { none(west) } else { west }, east, middle)
    }

    /// Adds the neighbours in the row to the south. A hexagon lacks the eastern one.
    #[inline(always)]
    pub(crate) fn south(lattice: Lattice, west: B, middle: B, east: B) -> Self {
        Self::new(west, if lattice == Lattice::Hex { none(east) } else { east }, middle)
    }

    /// Adds the two neighbours in a cell's own row.
    #[inline(always)]
    pub(crate) fn add_sides(self, west: B, east: B) -> SumOfFive<B> {
        let ones = Self::new(west, east, self.odd);
        SumOfFive { odd: ones.odd, twos: [self.carry, ones.carry], any: self.any | west | east }
    }
}

/// The sum of five neighbours of each cell, which is `odd + 2 * (twos[0] + twos[1])`.
#[derive(Clone, Copy)]
pub(crate) struct SumOfFive<B> {
    pub(crate) odd: B,
    pub(crate) twos: [B; 2],
    pub(crate) any: B,
}

impl<B: Gates> SumOfFive<B> {
    /// Adds the last three neighbours.
    #[inline(always)]
    pub(crate) fn add(self, rest: SumOfThree<B>, in_sight: bool) -> Neighbours<B> {
        let twos = SumOfThree::new(self.twos[0], self.twos[1], rest.carry);
        Neighbours {
            ones: [self.odd, rest.odd],
            two: twos.odd,
            four: twos.carry,
            any: self.any | rest.any,
            one_or_two: None,
            in_sight,
        }
    }
}

/// Adds up `cells`, which has the neighbours in each of `Direction::ALL`.
#[inline(always)]
pub(crate) fn count_neighbours<B: Gates>(
    lattice: Lattice,
    cells: [B; 8],
    in_sight: bool,
) -> Neighbours<B> {
    let [n, ne, e, se, s, sw, w, nw] = cells;
    if lattice == Lattice::Square {
        return SumOfThree::new(nw, n, ne)
            .add_sides(w, e)
            .add(SumOfThree::new(sw, s, se), in_sight);
    }
    // The six neighbours form two groups of three. The total is 1 or 2 if one group has 1 or 2 and
    // the other has none, or if each has 1.
    let (a, b) = (SumOfThree::new(w, sw, s), SumOfThree::new(n, ne, e));
    let (a_mixed, b_mixed) = (B::not_all_equal(w, sw, s), B::not_all_equal(n, ne, e));
    let one_or_two = (a_mixed ^ (b_mixed & !a.odd)) & (b_mixed ^ (a_mixed & !b.odd));
    Neighbours {
        ones: [a.odd, b.odd],
        two: a.carry ^ b.carry,
        four: a.carry & b.carry,
        any: a.any | b.any,
        one_or_two: Some(one_or_two),
        in_sight,
    }
}

#[inline(always)]
fn none<B: Gates>(like: B) -> B {
    like & !like
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Fallback, prelude::*, u64x4};

    use super::{SumOfThree, count_neighbours};
    use crate::{Direction, Lattice};

    #[test]
    fn every_count_of_every_neighbourhood_is_right() {
        // Each of the 256 bits is one neighbourhood, with a neighbour for each bit of its number.
        let those = |test: &dyn Fn(usize) -> bool| {
            let word = |lane| (0..64).map(|bit| u64::from(test(64 * lane + bit)) << bit).sum();
            u64x4::from_fn(Fallback::new(), word)
        };
        let cells = Direction::ALL.map(|to| those(&|pattern| pattern >> to as usize & 1 == 1));
        let [n, ne, e, se, s, sw, w, nw] = cells;
        for (lattice, used) in
            [(Lattice::Square, &Direction::ALL[..]), (Lattice::Hex, &Direction::HEX[..])]
        {
            let with = |test: &dyn Fn(u8) -> bool| {
                *those(&|pattern| test(used.iter().map(|&to| pattern as u8 >> to as u8 & 1).sum()))
            };
            let five = SumOfThree::north(lattice, nw, n, ne).add_sides(w, e);
            let by_rows = five.add(SumOfThree::south(lattice, sw, s, se), false);
            for around in [count_neighbours(lattice, cells, false), by_rows] {
                assert_eq!(*around.any(), with(&|alive| alive > 0));
                assert_eq!(*around.odd(), with(&|alive| alive % 2 == 1));
                for count in 0..=u8::MAX {
                    for most in 0..10 {
                        let expected = with(&|alive| (count..=most).contains(&alive));
                        assert_eq!(*around.between(count, most), expected);
                    }
                    assert_eq!(*around.at_least(count), with(&|alive| alive >= count));
                    assert_eq!(*around.exactly(count), with(&|alive| alive == count));
                }
            }
        }
    }
}
