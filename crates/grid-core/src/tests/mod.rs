//! Checks every kernel against a cell-by-cell oracle, on what the days leave untried: any rule,
//! both lattices, and cells far from the origin.
//!
//! These are unit tests so that the portable level runs at 512 bits (see `emulated.rs`).

mod board;
pub(crate) mod emulated;
mod limits;
mod oracle;

use itertools::Itertools;
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::oracle::{Cells, CountRule, PARITY, points};
use crate::{Level, Plane};

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_plane_carries_life_across_the_corner_of_four_sectors(
        mut cells in btree_set((470..550i64, -550..-470i64), 1..6),
        outlier in (-500..470i64, -500..-400i64),
        rounds in 0..70u64,
        hex: bool,
    ) {
        // The outlier makes a sector taller, which makes its batches of rounds longer.
        cells.insert(outlier);
        let start = Plane::from_flips(points(&cells));
        for _ in 0..rounds {
            cells = oracle::next(PARITY, hex, &cells, &Cells::new(), |(y, x), (dy, dx)| Some((y + dy, x + dx)));
        }
        for level in Level::available() {
            let mut plane = start.clone();
            level.scope(|| if hex { plane.advance(CountRule::<true>(PARITY), rounds) } else { plane.advance(CountRule::<false>(PARITY), rounds) });
            prop_assert_eq!(plane.cells().collect_vec(), points(&cells), "{}", level.name());
            prop_assert_eq!(plane.count(), cells.len() as u64);
        }
    }
}
