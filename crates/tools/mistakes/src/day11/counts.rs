//! Sets of neighbour counts, such as the counts at which a seat empties.

/// A set of the counts from 0 to 8, in which bit `n` stands for `n` occupied neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts(u16);

impl Counts {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(0b1_1111_1111);

    pub(super) fn exactly(count: u32) -> Self {
        Self(1 << count)
    }

    pub(super) fn at_least(lowest: u32) -> Self {
        Self((Self::ALL.0 << lowest) & Self::ALL.0)
    }

    pub(super) fn at_most(highest: u32) -> Self {
        Self(Self::ALL.0 & !Self::at_least(highest + 1).0)
    }

    pub(super) fn has(self, count: u32) -> bool {
        (self.0 >> count) & 1 == 1
    }

    pub(super) fn add(&mut self, count: u32) {
        self.0 |= 1 << count;
    }

    /// Adds the count if it is missing, and otherwise removes it.
    pub(super) fn toggle(&mut self, count: u32) {
        self.0 ^= 1 << count;
    }

    /// Removes the lowest of each run of counts, so that "4 or more" becomes "5 or more".
    pub(super) fn raise_limit(&mut self) {
        self.0 &= self.0 << 1;
    }

    /// Adds the count below each run of counts, so that "4 or more" becomes "3 or more".
    pub(super) fn lower_limit(&mut self) {
        self.0 |= self.0 >> 1;
    }
}
