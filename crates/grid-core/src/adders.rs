//! From neighbours' cells to their count, three at a time.

use crate::simd::Gates;
use crate::{Direction, Lattice, Neighbours};

/// Three neighbours of each cell, added up. The compiler drops the fields that go unused.
#[derive(Clone, Copy)]
pub(crate) struct Trio<B> {
    /// Their count is `odd + 2 * most`.
    pub(crate) odd: B,
    pub(crate) most: B,
    pub(crate) any: B,
}

impl<B: Gates> Trio<B> {
    #[inline(always)]
    fn new(a: B, b: B, c: B) -> Self {
        Self { odd: B::odd(a, b, c), most: B::most(a, b, c), any: a | b | c }
    }

    /// The three in the row to the north. A hexagon lacks the western one.
    #[inline(always)]
    pub(crate) fn north(lattice: Lattice, west: B, middle: B, east: B) -> Self {
        Self::new(if lattice == Lattice::Hex { none(west) } else { west }, east, middle)
    }

    /// The three in the row to the south. A hexagon lacks the eastern one.
    #[inline(always)]
    pub(crate) fn south(lattice: Lattice, west: B, middle: B, east: B) -> Self {
        Self::new(west, if lattice == Lattice::Hex { none(east) } else { east }, middle)
    }

    /// Adds the two in a cell's own row.
    #[inline(always)]
    pub(crate) fn add_sides(self, west: B, east: B) -> Five<B> {
        let ones = Self::new(west, east, self.odd);
        Five { odd: ones.odd, twos: [self.most, ones.most], any: self.any | west | east }
    }
}

/// Five neighbours of each cell, added up.
#[derive(Clone, Copy)]
pub(crate) struct Five<B> {
    /// Their count is `odd + 2 * (twos[0] + twos[1])`.
    pub(crate) odd: B,
    pub(crate) twos: [B; 2],
    pub(crate) any: B,
}

impl<B: Gates> Five<B> {
    /// Adds the last three.
    #[inline(always)]
    pub(crate) fn add(self, rest: Trio<B>, in_sight: bool) -> Neighbours<B> {
        let twos = Trio::new(self.twos[0], self.twos[1], rest.most);
        Neighbours {
            ones: [self.odd, rest.odd],
            two: twos.odd,
            four: twos.most,
            any: self.any | rest.any,
            one_or_two: None,
            in_sight,
        }
    }
}

/// The count of the cells in each of [`Direction::ALL`].
#[inline(always)]
pub(crate) fn count_neighbours<B: Gates>(
    lattice: Lattice,
    cells: [B; 8],
    in_sight: bool,
) -> Neighbours<B> {
    use Direction::*;
    let [nw, n, ne] = [cells[NorthWest as usize], cells[North as usize], cells[NorthEast as usize]];
    let [w, e] = [cells[West as usize], cells[East as usize]];
    let [sw, s, se] = [cells[SouthWest as usize], cells[South as usize], cells[SouthEast as usize]];
    if lattice == Lattice::Square {
        return Trio::new(nw, n, ne).add_sides(w, e).add(Trio::new(sw, s, se), in_sight);
    }
    // Six make two trios. For 1 or 2 in all, one has 1 or 2 and the other 0, or both have 1.
    let (a, b) = (Trio::new(w, sw, s), Trio::new(n, ne, e));
    let (a_mixed, b_mixed) = (B::mixed(w, sw, s), B::mixed(n, ne, e));
    let one_or_two = (a_mixed ^ (b_mixed & !a.odd)) & (b_mixed ^ (a_mixed & !b.odd));
    Neighbours {
        ones: [a.odd, b.odd],
        two: a.most ^ b.most,
        four: a.most & b.most,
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

    use super::{Trio, count_neighbours};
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
            let five = Trio::north(lattice, nw, n, ne).add_sides(w, e);
            let by_rows = five.add(Trio::south(lattice, sw, s, se), false);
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
