//! Every kernel against a cell-by-cell oracle, on what the days leave untried: any rule, both
//! lattices in each world, and cells far from the origin.
//!
//! These are unit tests so that the portable level runs at 512 bits (see `simd/vectors.rs`).

mod misuse;
mod oracle;
mod worlds;
