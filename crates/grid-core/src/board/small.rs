//! Boards that are stepped whole.

pub(super) mod bands;
pub(super) mod sight;
