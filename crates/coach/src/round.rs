//! One round of a run, as a program printed it.

/// What a program printed for one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoundValue {
    /// The number that the puzzle asks for.
    Count(u64),
    /// The state of every cell, as in [`puzzle_core::Frame::states`].
    Layout(Vec<u8>),
}

impl RoundValue {
    /// Whether `frame` has this count or this layout.
    pub(crate) fn is_in(&self, frame: &dyn puzzle_core::Frame) -> bool {
        match self {
            Self::Count(count) => *count == frame.count(),
            Self::Layout(cells) => Some(cells) == frame.states().as_ref(),
        }
    }
}
