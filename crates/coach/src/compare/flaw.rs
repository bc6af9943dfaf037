//! What is wrong with a layout.

use itertools::Itertools;

use super::run::Run;
use super::verdict::Flaw;

pub(super) fn in_layout(yours: &[u8], run: &Run, round: u64) -> Option<Flaw> {
    let frame = run.frame(round)?;
    let (expected, (width, _)) = (frame.states()?, frame.size()?);
    let mut wrong = yours.iter().zip(&expected).positions(|(yours, expected)| yours != expected);
    let Some(first) = wrong.next().filter(|_| yours.len() == expected.len()) else {
        return Some(Flaw::Rows(yours.len() / width));
    };
    let (row, column, states) = (first / width, first % width, [yours[first], expected[first]]);
    let before = round.checked_sub(1).and_then(|round| run.frame(round));
    let explanation = before.and_then(|frame| frame.explain(column as i32, row as i32));
    Some(Flaw::Cell { row, column, states, explanation, others: wrong.count() })
}
