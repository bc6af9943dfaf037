//! Works out what is wrong in a program's first wrong round, and what else could explain it.
//!
//! `diff` reports this once the comparison has found that round. A *layout* is a printed grid.
//!
//! ```text
//! Rounds       round 2 differs, which is all that the comparison says
//! Mismatch     row 1, column 2 has the wrong state, and 3 other cells do too
//! Doubt        round 1 is not printed, so the bug may be there
//! ```

use itertools::Itertools;
use puzzle_core::{Error, Explanation, Frame, Options};

use super::verdict::{Agreement, Rounds};
use crate::solutions::Subject;
use crate::transcript::series::{Notation, RoundValue};

/// A program's first wrong round.
pub struct Difference {
    /// The number of the round.
    pub round: u64,
    /// How it differs from the true one.
    pub mismatch: Mismatch,
    /// What could explain that, other than a bug in this round.
    pub doubt: Option<Doubt>,
}

/// How a printed round differs from the true one.
pub enum Mismatch {
    /// Its count is wrong.
    Count {
        /// The program's count.
        yours: u64,
        /// Whether that is less than the true one.
        is_too_low: bool,
        /// The true count, unless it is hidden.
        expected: Option<u64>,
        /// The true round and the one before it, unless they are hidden or this is round 0.
        step: Option<Step>,
    },
    /// Its layout has a wrong cell.
    Cell(WrongCell),
    /// Its layout has only this many rows.
    TooFewRows(usize),
    /// Its layout is wrong, but the output was too long to keep the cells.
    CellsNotKept,
}

/// Two true rounds in succession.
pub struct Step {
    /// The earlier one.
    pub before: Box<dyn Frame>,
    /// The later one.
    pub after: Box<dyn Frame>,
}

/// The first cell of a layout that is wrong, in reading order.
pub struct WrongCell {
    /// Its row, counted from 1.
    pub row: usize,
    /// Its column, counted from 1.
    pub column: usize,
    /// The state that the program gives it.
    pub yours: u8,
    /// Its true state.
    pub expected: u8,
    /// What in the round before decides that state.
    pub explanation: Option<Explanation>,
    /// How many other cells are wrong, unless that is hidden.
    pub others: Option<usize>,
}

/// Something other than a bug in the wrong round that would give the same output.
pub enum Doubt {
    /// The output is the other part's.
    OtherPart,
    /// The layout is the input, which the program has misread.
    MisreadInput,
    /// The layout is the program's final result, and not its first round.
    FinalLayout,
    /// What was taken for round 0 is really the state after one step.
    StartsAfterOneStep,
    /// The bug is in an earlier round that is not printed.
    UnprintedRound,
    /// The first count is the input's, so that the wrong round is round 1.
    StartsWithInput,
}

impl Difference {
    /// Explains the first wrong round among `rounds`, if there is one.
    pub fn find(subject: &Subject, rounds: &Rounds) -> Result<Option<Self>, Error> {
        let Agreement::Differs(yours) = &rounds.agreement else { return Ok(None) };
        let round = rounds.quoted.round;
        let expected = true_frame(subject, rounds, round)?;
        let before = round.checked_sub(1).map(|before| true_frame(subject, rounds, before));
        let before = before.transpose()?;
        let mismatch = match yours {
            RoundValue::Count(count) => Mismatch::Count {
                yours: *count,
                is_too_low: *count < expected.count(),
                expected: Some(expected.count()),
                step: before.map(|before| Step { before, after: expected }),
            },
            RoundValue::Layout(cells) if cells.is_empty() => Mismatch::CellsNotKept,
            RoundValue::Layout(cells) => layout_mismatch(cells, &*expected, before.as_deref())?,
        };
        Ok(Some(Self { round, mismatch, doubt: doubt(subject, rounds, yours)? }))
    }
}

/// One true round of the part that was compared, even past the end of its run.
fn true_frame(subject: &Subject, rounds: &Rounds, round: u64) -> Result<Box<dyn Frame>, Error> {
    let mut options = Options::default();
    options.rounds = Some(round);
    subject.puzzle.last_frame(rounds.part, &options)
}

fn layout_mismatch(
    yours: &[u8],
    frame: &dyn Frame,
    before: Option<&dyn Frame>,
) -> Result<Mismatch, Error> {
    let (expected, (width, _)) = frame.states().zip(frame.size()).ok_or("this day has no grid")?;
    let mut wrong = yours.iter().zip(&expected).positions(|(yours, expected)| yours != expected);
    let first = match wrong.next() {
        Some(first) if yours.len() == expected.len() => first,
        // The layouts are known to differ, and a printed one is never read as taller than the input.
        _ => return Ok(Mismatch::TooFewRows(yours.len() / width)),
    };
    let (x, y) = (first % width, first / width);
    Ok(Mismatch::Cell(WrongCell {
        row: y + 1,
        column: x + 1,
        yours: yours[first],
        expected: expected[first],
        explanation: before.and_then(|before| before.explain(x as i32, y as i32)),
        others: Some(wrong.count()),
    }))
}

/// The likeliest other explanation of `yours`, which is the first value that is wrong.
fn doubt(subject: &Subject, rounds: &Rounds, yours: &RoundValue) -> Result<Option<Doubt>, Error> {
    if rounds.fits_other_part {
        return Ok(Some(Doubt::OtherPart));
    }
    let wrong_round = rounds.quoted.round;
    let first_printed = rounds.values.first().map(|&(round, _)| round);
    let last_printed = rounds.values.last().map(|&(round, _)| round);
    let input = true_frame(subject, rounds, 0)?;

    if let RoundValue::Layout(cells) = yours {
        // A step usually brings in a higher cell state than the input has, such as an occupied seat.
        // A first layout without one seems to be meant as the input.
        let highest_state = input.states().and_then(|states| states.into_iter().max());
        if rounds.agreed.is_none() && cells.iter().copied().max() == highest_state {
            return Ok(Some(Doubt::MisreadInput));
        }
        let is_only_layout_besides_input = wrong_round <= 1 && last_printed == Some(wrong_round);
        if is_only_layout_besides_input {
            return Ok(Some(Doubt::FinalLayout));
        }
    }
    if wrong_round == 0 {
        return Ok(Some(Doubt::StartsAfterOneStep));
    }
    let follows_a_gap = wrong_round > rounds.agreed.unwrap_or(0) + 1;
    if follows_a_gap {
        return Ok(Some(Doubt::UnprintedRound));
    }
    // If rounds 0 and 1 have the same count, an unnumbered first count may be either. If it is round
    // 0, the count that was taken for round 2 is round 1's.
    let may_start_with_input = rounds.notation == Notation::Counts
        && first_printed == Some(1)
        && wrong_round == 2
        && input.count() == true_frame(subject, rounds, 1)?.count();
    Ok(may_start_with_input.then_some(Doubt::StartsWithInput))
}
