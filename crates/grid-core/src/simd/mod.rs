//! The instruction sets, and what the kernels need from them.

pub(crate) mod gates;
pub(crate) mod level;
pub(crate) mod scan;
pub(crate) mod vectors;
