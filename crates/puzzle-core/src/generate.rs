//! What input generators share: their signature, the size to make, and seeded random numbers.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rand_pcg::{Pcg32, rand_core::Rng};

use crate::Error;

/// Makes an input from a seed, puzzle-sized unless given a size.
///
/// Users keep seeds, so in every release a generator must give the same bytes for the same arguments.
pub type Generator = fn(u64, Option<Size>) -> Result<String, Error>;

/// The size of an input to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A grid, written `WxH`.
    Grid {
        /// Its columns.
        width: u64,
        /// Its rows.
        height: u64,
    },
    /// A number of lines.
    Lines(u64),
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let size = match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => {
                width.parse().and_then(|width| Ok(Self::Grid { width, height: height.parse()? }))
            }
            None => text.parse().map(Self::Lines),
        };
        size.map_err(|_| "expected WxH, such as 95x95, or a number of lines".into())
    }
}

/// Seeded numbers that are the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 2020))
    }

    /// A number in `range`, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        let choices = u64::from(range.end() - range.start()) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * choices) >> 32) as u32
    }

    /// True in `percent` of calls.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.within(0..=99) < percent
    }
}
