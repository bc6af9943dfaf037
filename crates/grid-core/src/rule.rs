//! Rules, and the neighbour counts that they are written in.
//!
//! A rule works on many cells at once, with a bit for each. Here is Life on four cells:
//!
//! ```text
//! live neighbours                      1  2  2  3
//! alive                                1  1  0  0
//! exactly(3) | (alive & exactly(2))    0  1  0  1
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// An integer or a vector that holds many cells, with one bit for each.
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
    /// Hexagons in axial coordinates: the same eight, except `(x - 1, y - 1)` and `(x + 1, y + 1)`.
    Hex,
}

/// What a cell becomes in the next round.
///
/// [`life_like!`](crate::life_like!) makes most rules in one line. A rule that you write yourself can
/// have fields, or ask a cheaper question than a count:
///
/// ```
/// use grid_core::{Bits, Board, Neighbours, Rule};
///
/// #[derive(Clone, Copy)]
/// struct Spread;
///
/// impl Rule for Spread {
///     #[inline(always)]
///     fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
///         alive | around.any()
///     }
/// }
///
/// let mut board = Board::from_text("#...", '#')?;
/// board.advance(Spread, 2);
/// assert_eq!(board.cells().to_string(), "###.\n");
/// # Ok::<(), grid_core::RaggedRow>(())
/// ```
pub trait Rule: Copy + Sync {
    /// Which cells are neighbours.
    const LATTICE: Lattice = Lattice::Square;

    /// Returns the next state of many cells. Each bit of `alive` is one cell.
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
    /// The count is `ones[0] + ones[1] + 2 * two + 4 * four`.
    pub(crate) ones: [B; 2],
    pub(crate) two: B,
    pub(crate) four: B,
    /// The cells with a live neighbour, found without an adder.
    pub(crate) any: B,
    /// The cells with one or two live neighbours, if the lattice has a cheap formula for that.
    pub(crate) one_or_two: Option<B>,
    /// Whether a neighbour is the first site in each direction, and not simply the adjacent cell.
    pub(crate) in_sight: bool,
}

impl<B: Bits> Neighbours<B> {
    /// Whether the neighbours are found by line of sight, as on a
    /// [`Board::in_sight`](crate::Board::in_sight).
    ///
    /// One rule that branches on this is compiled once, where two rules would each be compiled.
    #[inline(always)]
    pub fn in_sight(self) -> bool {
        self.in_sight
    }

    /// The cells with a live neighbour. This needs no adder, so it is the cheapest question.
    #[inline(always)]
    pub fn any(self) -> B {
        self.any
    }

    /// The cells with an odd number of live neighbours.
    #[inline(always)]
    pub fn odd(self) -> B {
        self.ones[0] ^ self.ones[1]
    }

    /// The cells with `count` or more live neighbours.
    #[inline(always)]
    pub fn at_least(self, count: u8) -> B {
        let Self { ones: [a, b], two, four, any, .. } = self;
        // Half of the sum is `carry + two + 2 * four`, which is compared with half of `count`. If
        // `count` is odd both halves are rounded up, so either of the ones makes a carry.
        let carry = if count % 2 == 1 { a | b } else { a & b };
        // `any | !any` is every cell, and `any & !any` is none, since `Bits` has no constants.
        match count {
            0 => any | !any,
            1 => any,
            2 => four | two | carry,
            3 | 4 => four | (two & carry),
            5 | 6 => four & (two | carry),
            7 | 8 => four & two & carry,
            _ => any & !any,
        }
    }

    /// The cells with from `least` to `most` live neighbours, inclusive.
    #[inline(always)]
    pub fn between(self, least: u8, most: u8) -> B {
        match (least, most, self.one_or_two) {
            (1, 2, Some(cells)) => cells,
            _ => self.at_least(least) & !self.at_least(most.saturating_add(1)),
        }
    }

    /// The cells with exactly `count` live neighbours.
    #[inline(always)]
    pub fn exactly(self, count: u8) -> B {
        // Exactly 3 is "2 or 3, and odd". For such a pair, `between` calls `at_least` only with even
        // numbers, which share a carry, so it needs fewer gates.
        let in_pair = self.between(count & !1, count | 1);
        in_pair & if count % 2 == 1 { self.odd() } else { !self.odd() }
    }
}

/// A rule's result for every count of neighbours. For a rule without fields, the compiler works
/// this out, so a kernel can branch on it at no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TruthTable {
    lattice: Lattice,
    /// The next state of a dead cell, with a bit for each value of the four count bits in
    /// [`Neighbours`]. Bit 0 is for no live neighbour. `if_alive` is the same for a live cell.
    if_dead: u16,
    if_alive: u16,
}

impl TruthTable {
    #[inline(always)]
    pub(crate) fn of<R: Rule>(rule: R, in_sight: bool) -> Self {
        // The rule is run on 16 cells, which have every combination of the four count bits. Only the
        // cell at bit 0 has no live neighbour.
        let (ones, two, four) = ([0xaaaa, 0xcccc], 0xf0f0, 0xff00);
        let around = Neighbours { ones, two, four, any: !1, one_or_two: None, in_sight };
        Self { lattice: R::LATTICE, if_dead: rule.next(0, around), if_alive: rule.next(!0, around) }
    }

    /// Whether a cell with no live neighbour comes alive.
    #[inline(always)]
    pub(crate) fn births_from_nothing(self) -> bool {
        self.if_dead & 1 == 1
    }
}

/// Applies `rule`, and keeps only the cells that are on `sites`, the places where one may live.
#[inline(always)]
pub(crate) fn next_on_sites<R: Rule, B: Bits>(
    rule: R,
    alive: B,
    around: Neighbours<B>,
    sites: B,
) -> B {
    match TruthTable::of(rule, around.in_sight) {
        // With no births, no cell can appear off the sites.
        TruthTable { if_dead: 0, .. } => rule.next(alive, around),
        // With no deaths, only the births need the mask, which then takes one instruction fewer.
        TruthTable { if_alive: u16::MAX, .. } => {
            let all_dead = alive & !alive;
            alive | rule.next(all_dead, around) & sites
        }
        _ => rule.next(alive, around) & sites,
    }
}
