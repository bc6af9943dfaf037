//! The instruction sets.

pub(crate) mod level;
pub(crate) mod scan;
