//! Finds how far a program's rounds follow a rule's.
//!
//! If the program prints 71, 20 and 50 where the rule has 71, 20 and 51, two rounds agree and the
//! next differs. The rule may be the right one, a named mistake, or a guess in the search for a
//! cause.

use puzzle_core::Ending;

/// A round that a program printed.
#[derive(Clone, Copy)]
pub(crate) struct PrintedRound {
    pub(crate) round: u64,
    /// Its count, or its layout's fingerprint.
    pub(crate) value: u64,
}

/// How far some printed rounds follow a rule.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    /// How many of them agree, from the first on.
    pub(crate) agreed: usize,
    /// Whether the next round differs. If not, no more were printed, or the rule has no value for it.
    pub(crate) differs: bool,
}

/// Compares each printed round, in order, with the rule's `value_of` it, until one does not agree.
pub(crate) fn match_rounds(
    printed: impl IntoIterator<Item = PrintedRound>,
    value_of: impl Fn(u64) -> Option<u64>,
) -> Match {
    let mut agreed = 0;
    for PrintedRound { round, value } in printed {
        match value_of(round) {
            Some(expected) if expected == value => agreed += 1,
            expected => return Match { agreed, differs: expected.is_some() },
        }
    }
    Match { agreed, differs: false }
}

/// For a `round` past the `last` round of a run that settles or alternates, the round that it
/// repeats.
pub(crate) fn repeated_round(round: u64, last: u64, ending: Ending) -> Option<u64> {
    let rounds_over = round.checked_sub(last)?;
    match ending {
        Ending::Settled => Some(last),
        Ending::Alternates => last.checked_sub(rounds_over % 2),
    }
}
