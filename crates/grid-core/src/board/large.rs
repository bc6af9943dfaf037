//! Boards too large to step whole.

mod agenda;
pub(super) mod frontier;
mod gaps;
