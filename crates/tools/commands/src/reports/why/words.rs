//! The words for a judgement and for mistakes, which several reports share.

use coach::why::Judgement;
use console::text::BOLD;
use puzzle_core::Mistake;

/// How an answer compares with the right one, as in `too high`. JSON has these words too.
pub(super) fn judgement(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Right => "right",
        Judgement::TooHigh => "too high",
        Judgement::TooLow => "too low",
        Judgement::Wrong => "wrong",
        Judgement::NoAnswer => "no answer",
    }
}

/// A mistake's name and its advice, on one line.
pub(crate) fn advice(mistake: &Mistake) -> String {
    format!("{BOLD}{}{BOLD:#}: {}\n", mistake.name, mistake.advice)
}
