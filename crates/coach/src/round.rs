//! One round of a run, as a program printed it.

/// What a program printed for one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoundValue {
    /// The number that the puzzle asks for.
    Count(u64),
    /// The state of every cell, as in [`puzzle_core::Frame::states`].
    Layout(Vec<u8>),
}
