//! A board that is stepped whole. It has one layout, and a kernel for each kind of neighbour.

mod adjacent;
mod bands;
mod rays;
mod sight;
mod split_row;

use self::bands::{Bands, MAX_ROWS, MAX_STRIPS};
use self::sight::Sight;
use crate::simd::vectorise;
use crate::{BitGrid, Level, Rule};

#[derive(Clone, Debug)]
pub(super) struct DenseBoard {
    pub(super) bands: Bands,
    /// This is `None` if only adjacent sites are neighbours.
    sight: Option<Sight>,
}

impl DenseBoard {
    pub(super) fn can_hold(sites: &BitGrid) -> bool {
        sites.strips.len() <= MAX_STRIPS && sites.strips.height() <= MAX_ROWS
    }

    pub(super) fn new(sites: &BitGrid, start: &BitGrid, in_sight: bool) -> Self {
        let level = Level::current();
        let bands = Bands::new(level, sites, start);
        let sight = in_sight.then(|| vectorise!(level, simd => Sight::new(simd, &bands)));
        Self { bands, sight }
    }

    #[inline]
    pub(super) fn step<R: Rule>(&mut self, rule: R) -> bool {
        let (level, Self { bands, sight }) = (self.bands.level, self);
        // Each kernel has a function of its own, so that its loops get all of the registers.
        match sight {
            None => vectorise!(level, simd => adjacent::step(simd, rule, bands)),
            Some(sight) => vectorise!(level, simd => sight.step(simd, rule, bands)),
        }
    }
}
