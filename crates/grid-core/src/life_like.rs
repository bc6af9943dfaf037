//! Turns the counts for birth and survival into bitwise logic, while the program is compiled.
//!
//! The counts are taken in pairs. Within a pair, a cell's fate depends only on whether it is alive
//! and whether its count is odd. Pairs that agree are merged, so most rules need one or two terms.
//!
//! ```text
//! count       0 1   2 3   4 5   6 7   8        Life: born with 3, survives with 2 or 3
//! if dead     . .   . #   . .   . .   .
//! if alive    . .   # #   . .   . .   .        next = between(2, 3) & (odd | alive)
//! ```

use crate::{Bits, Lattice, Neighbours, Rule};

/// Makes the [`Rule`] under which a dead cell is born, and a live one survives, with the listed
/// numbers of live neighbours. The lattice is `Square` or `Hex`.
///
/// It is as fast as a rule written by hand, and needs no attribute.
///
/// ```
/// use grid_core::{Plane, Point, life_like};
///
/// let lobby = life_like!(Hex, born: [2], survives: [1, 2]);
/// let mut floor = Plane::from_flips(vec![Point::new(0, 0), Point::new(1, 0)]);
/// floor.advance(lobby, 1);
/// assert_eq!(floor.count(), 4);
/// ```
///
/// A count that the lattice cannot have does not compile:
///
/// ```compile_fail,E0080
/// let rule = grid_core::life_like!(Hex, born: [7], survives: []);
/// ```
#[macro_export]
macro_rules! life_like {
    ($lattice:ident, born: $born:expr, survives: $survives:expr $(,)?) => {
        $crate::LifeLike::<
            { matches!($crate::Lattice::$lattice, $crate::Lattice::Hex) },
            { $crate::count_mask($crate::Lattice::$lattice, &$born) },
            { $crate::count_mask($crate::Lattice::$lattice, &$survives) },
        >
    };
}

/// The rule that [`life_like!`] makes. `BORN` and `SURVIVES` have bit `n` set for `n` neighbours.
#[derive(Clone, Copy, Debug)]
pub struct LifeLike<const HEX: bool, const BORN: u16, const SURVIVES: u16>;

/// Returns a mask with a bit for each of `counts`. Only [`life_like!`] calls this.
pub const fn count_mask(lattice: Lattice, mut counts: &[u8]) -> u16 {
    let mut mask = 0;
    while let [count, rest @ ..] = counts {
        assert!(*count <= most_neighbours(lattice), "a square has 8 neighbours, and a hexagon 6");
        mask |= 1 << *count;
        counts = rest;
    }
    mask
}

const fn most_neighbours(lattice: Lattice) -> u8 {
    match lattice {
        Lattice::Square => 8,
        Lattice::Hex => 6,
    }
}

impl<const HEX: bool, const BORN: u16, const SURVIVES: u16> Rule for LifeLike<HEX, BORN, SURVIVES> {
    const LATTICE: Lattice = if HEX { Lattice::Hex } else { Lattice::Square };

    #[inline(always)]
    fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
        // The terms are written out. A loop might not be unrolled, and would read them at run time.
        let [a, b, c, d, e] = const { Terms::shortest(Self::LATTICE, BORN, SURVIVES).list };
        a.apply(alive, around)
            | b.apply(alive, around)
            | c.apply(alive, around)
            | d.apply(alive, around)
            | e.apply(alive, around)
    }
}

/// One term of a rule. It decides the fate of the cells with from `least` to `most` live neighbours.
#[derive(Clone, Copy)]
struct Term {
    least: u8,
    most: u8,
    /// Which kinds of those cells are alive in the next round, as a sum of the constants below.
    lives: u8,
}

// The four kinds of cell: dead or alive now, and with an even or an odd number of live neighbours.
const DEAD_EVEN: u8 = 0b0001;
const DEAD_ODD: u8 = 0b0010;
const ALIVE_EVEN: u8 = 0b0100;
const ALIVE_ODD: u8 = 0b1000;

impl Term {
    /// Returns the cells that this term makes alive in the next round.
    #[inline(always)]
    fn apply<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
        let odd = around.odd();
        let lives = self.keep(DEAD_EVEN, !alive & !odd)
            | self.keep(DEAD_ODD, !alive & odd)
            | self.keep(ALIVE_EVEN, alive & !odd)
            | self.keep(ALIVE_ODD, alive & odd);
        around.between(self.least, self.most) & lives
    }

    /// Returns `cells` if that `kind` of cell lives, and otherwise no cell.
    #[inline(always)]
    fn keep<B: Bits>(self, kind: u8, cells: B) -> B {
        if self.lives & kind != 0 { cells } else { cells & !cells }
    }
}

/// A whole rule. The counts from 0 to 8 need at most five terms. Only the first `used` matter, and the
/// rest make no cell alive.
struct Terms {
    list: [Term; 5],
    used: usize,
}

impl Terms {
    /// Pairs the counts as (0, 1), (2, 3), ... or as (0), (1, 2), ..., whichever takes fewer terms.
    const fn shortest(lattice: Lattice, born: u16, survives: u16) -> Self {
        let zero_paired = Self::new(lattice, born, survives, 1);
        let zero_alone = Self::new(lattice, born, survives, 0);
        if zero_alone.used < zero_paired.used { zero_alone } else { zero_paired }
    }

    /// Makes a term for the counts from 0 to `most`, and a term for each pair of counts after them.
    const fn new(lattice: Lattice, born: u16, survives: u16, mut most: u8) -> Self {
        let mut terms = Self { list: [Term { least: 0, most: 0, lives: 0 }; 5], used: 0 };
        let (mut least, highest_count) = (0, most_neighbours(lattice));
        while least <= highest_count {
            // A count that has no partner stands for both the even and the odd one.
            let partner = if most > highest_count { least } else { most };
            let (even, odd) = if least % 2 == 0 { (least, partner) } else { (partner, least) };
            let lives = (born >> even & 1) as u8 * DEAD_EVEN
                + (born >> odd & 1) as u8 * DEAD_ODD
                + (survives >> even & 1) as u8 * ALIVE_EVEN
                + (survives >> odd & 1) as u8 * ALIVE_ODD;
            // The last term needs no upper bound.
            let upper_bound = if most < highest_count { most } else { u8::MAX };
            terms.push(Term { least, most: upper_bound, lives });
            (least, most) = (most + 1, most + 2);
        }
        terms
    }

    /// Adds a term, or merges it into the previous one if they agree. A term under which no cell lives
    /// is left out.
    const fn push(&mut self, term: Term) {
        if let Some(previous) = self.list.split_at_mut(self.used).0.last_mut()
            && previous.lives == term.lives
            && previous.most + 1 == term.least
        {
            previous.most = term.most;
        } else if term.lives != 0 {
            self.list[self.used] = term;
            self.used += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::{Terms, most_neighbours};
    use crate::{Lattice, Neighbours};

    #[test]
    fn the_terms_of_every_rule_give_its_counts() {
        // Bit `n` is a cell with `n` neighbours, which is `ones[0] + ones[1] + 2 * two + 4 * four`.
        let around = Neighbours::<u16> {
            ones: [0b1_1010_1010, 0b1_0000_0000],
            two: 0b1_1100_1100,
            four: 0b1_1111_0000,
            any: 0b1_1111_1110,
            one_or_two: None,
            in_sight: false,
        };
        for lattice in [Lattice::Square, Lattice::Hex] {
            let all = (2 << most_neighbours(lattice)) - 1;
            for (born, survives) in iproduct!(0..=all, 0..=all) {
                let terms = Terms::shortest(lattice, born, survives).list;
                let next =
                    |alive| terms.iter().fold(0, |any, term| any | term.apply(alive, around));
                assert_eq!((next(0) & all, next(!0) & all), (born, survives), "{lattice:?}");
            }
        }
    }
}
