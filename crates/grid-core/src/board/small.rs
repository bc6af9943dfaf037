//! Boards that are stepped whole: one layout of bits, and a kernel for each kind of neighbour.

mod adjacent;
mod bands;
mod pair;
mod sight;

use fearless_simd::prelude::*;

use self::bands::{Bands, MAX_ROWS};
use self::sight::Sight;
use crate::simd::vectors::{Vectors, vectorise};
use crate::{BitGrid, Level, Rect, Rule};

/// On a wider board, skipping what is still pays better.
const MAX_COLUMNS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Small {
    /// There is a band for each lane of this level's vectors.
    level: Level,
    bands: Bands,
    /// `None` if neighbours are adjacent.
    sight: Option<Sight>,
}

impl Small {
    pub(super) fn holds(area: Rect) -> bool {
        area.width() <= MAX_COLUMNS && area.height() <= MAX_ROWS
    }

    pub(super) fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let level = Level::current();
        let bands = Bands::new(vectorise!(level, simd => lanes(simd)), sites, start);
        let sight = in_sight.then(|| vectorise!(level, simd => Sight::new(simd, &bands)));
        Self { level, bands, sight }
    }

    #[inline]
    pub(super) fn step<R: Rule>(&mut self, rule: R) -> bool {
        let Self { level, bands, sight } = self;
        // Each kernel has a function of its own, so that its loops get all of the registers.
        match sight {
            None => vectorise!(level, simd => adjacent::step(simd, rule, bands)),
            Some(sight) => vectorise!(level, simd => sight.step(simd, rule, bands)),
        }
    }

    pub(super) fn cells(&self, rounds_ago: usize) -> BitGrid {
        self.bands.unpack(rounds_ago)
    }

    pub(super) fn count(&self) -> u64 {
        vectorise!(self.level, _ => self.bands.count())
    }

    pub(super) fn is_still(&self) -> bool {
        self.bands.is_still()
    }
}

#[inline(always)]
fn lanes<S: Vectors>(_: S) -> usize {
    S::U64::LEN
}
