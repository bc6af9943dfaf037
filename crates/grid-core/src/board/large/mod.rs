//! Boards too large to step whole. Start at [`frontier`].

mod agenda;
pub(super) mod frontier;
mod gaps;
