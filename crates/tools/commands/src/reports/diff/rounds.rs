//! Says how a program's rounds were read, how far they agree, and what their first difference is.
//!
//! It is the body of `diff`'s report, and `grade` shows it for a failing case. A program prints each
//! round as a *count* of cells or as a *layout*, which is the whole grid. For counts it may say:
//!
//! ```text
//! Compared part 1 with your counts, reading `round 3: 52` as 52 occupied in round 3.
//! The last that agrees is round 2.
//! First difference at round 3: yours 52, expected 51.
//! ```
//!
//! A `Style` gives the puzzle's own words, such as `day` for a round. Anything that `--no-spoilers`
//! hides, such as an expected count, arrives here as `None`.

use coach::compare::{
    Agreement, Difference, Doubt, Mismatch, Notation, QuotedLine, Rounds, WrongCell,
};
use itertools::Itertools;
use puzzle_core::{Explanation, Style};

use crate::reports::{quote, worked};

/// The name of each direction, as seen from the middle.
const DIRECTIONS: [[&str; 3]; 3] = [
    ["north-west", "north", "north-east"],
    ["west", "", "east"],
    ["south-west", "south", "south-east"],
];

pub(super) fn text(style: &Style, rounds: &Rounds, difference: Option<&Difference>) -> String {
    let mut text = how_they_were_read(style, rounds) + &agreement(style, rounds);
    if let Some(difference) = difference {
        text += &first_difference(style, difference);
        text.extend(difference.doubt.as_ref().map(|doubt| hint(style, rounds, doubt)));
    }
    text
}

fn how_they_were_read(style: &Style, rounds: &Rounds) -> String {
    let QuotedLine { line, round, count } = &rounds.quoted;
    let meaning = match count {
        Some(count) => format!("{count} {} in {} {round}", style.counted, style.round),
        None => format!("the start of {} {round}", style.round),
    };
    let kind = if rounds.notation == Notation::Layouts { "layouts" } else { "counts" };
    let line = quote::line(line);
    format!("Compared part {} with your {kind}, reading `{line}` as {meaning}.\n", rounds.part)
}

/// Says how far the rounds agree, if any does.
fn agreement(style: &Style, rounds: &Rounds) -> String {
    let Some(agreed) = rounds.agreed else { return String::new() };
    let round_word = style.round;
    let last = format!("{round_word} {agreed}");
    match &rounds.agreement {
        Agreement::Complete => format!("All agree, through {last}.\n"),
        Agreement::RightAnswer => {
            format!("All agree, through {last}, and so does your final answer.\n")
        }
        Agreement::WrongAnswer { line, right } => {
            let line = quote::line(line);
            let mut text =
                format!("All agree, through {last}.\nBut your final answer is wrong: `{line}`.");
            if let Some(right) = right {
                text += &format!(" The right answer is {right}.");
            }
            text + "\n"
        }
        Agreement::NeverStops => format!(
            "All agree, through {last}.\nBut your program goes on printing {round_word}s after \
             the run has ended, as if it never stops. Look at how it tests whether anything has \
             changed.\n"
        ),
        Agreement::Short => {
            format!("Your output agrees through {last}, but stops before the end.\n")
        }
        Agreement::CutOff => format!("Your output agrees through {last}, where it was cut off.\n"),
        Agreement::Differs(_) => format!("The last that agrees is {last}.\n"),
    }
}

fn first_difference(style: &Style, Difference { round, mismatch, .. }: &Difference) -> String {
    let opening = format!("First difference at {} {round}", style.round);
    match mismatch {
        Mismatch::Count { yours, is_too_low, expected, step } => {
            let side = if *is_too_low { "low" } else { "high" };
            let mut text = match expected {
                Some(expected) => format!("{opening}: yours {yours}, expected {expected}.\n"),
                None => format!("{opening}: yours is {yours}, which is too {side}.\n"),
            };
            // A drawing of the right step into this round lets the reader count by hand.
            if let Some(step) = step {
                text.extend(worked::step(style, &*step.before, &*step.after));
            }
            text
        }
        Mismatch::Cell(cell) => format!("{opening}, {}", wrong_cell(style, *round, cell)),
        Mismatch::TooFewRows(rows) => format!("{opening}: yours stops after {rows} rows.\n"),
        Mismatch::CellsNotKept => format!("{opening}. To see the cell, use a smaller input.\n"),
    }
}

/// Says where the wrong cell is, why the rule gives it another state in this `round`, and how many
/// other cells differ.
fn wrong_cell(style: &Style, round: u64, cell: &WrongCell) -> String {
    let WrongCell { row, column, .. } = cell;
    let yours = style.states[usize::from(cell.yours)].symbol;
    let expected = style.states[usize::from(cell.expected)].symbol;
    let mut text = format!("row {row}, column {column}: yours `{yours}`, expected `{expected}`");
    match &cell.explanation {
        Some(Explanation { reason, neighbours_are, neighbours, distances }) => {
            text += &format!(": {reason}.\n");
            text += &format!("The cell and {neighbours_are} in {} {}:\n", style.round, round - 1);
            text += &neighbourhood(neighbours);
            text += &far_neighbours(distances);
        }
        None => text += ".\n",
    }
    text + &match cell.others {
        Some(0) => "No other cell differs.\n".into(),
        Some(1) => "1 other cell differs.\n".into(),
        Some(others) => format!("{others} other cells differ.\n"),
        None => String::new(),
    }
}

/// Draws a cell in brackets among its neighbours.
fn neighbourhood([above, [left, cell, right], below]: &[[char; 3]; 3]) -> String {
    let rows = [above.iter().join(" "), format!("{left}[{cell}]{right}"), below.iter().join(" ")];
    rows.map(|row| format!("    {row}").trim_end().to_owned() + "\n").concat()
}

/// Gives the distance and direction of each neighbour that is not adjacent, as in `3 cells north`.
fn far_neighbours(distances: &[[usize; 3]; 3]) -> String {
    let neighbours = distances.as_flattened().iter().zip(DIRECTIONS.as_flattened());
    let far = neighbours.filter(|&(&distance, _)| distance > 1);
    let places =
        far.map(|(distance, direction)| format!("{distance} cells {direction}")).join(", ");
    if places.is_empty() {
        return String::new();
    }
    format!("Not all of these are next to it: they lie {places}.\n")
}

/// Points out another way to read the first difference, such as that the output is for the other
/// part.
fn hint(style: &Style, rounds: &Rounds, doubt: &Doubt) -> String {
    let round_word = style.round;
    let other = rounds.part.other();
    match doubt {
        Doubt::OtherPart => format!(
            "Your output agrees for longer with part {other}; to compare with that, use \
             --part {other}.\n"
        ),
        Doubt::MisreadInput => {
            "If that is the input as your program read it, the fault is in how it reads.\n".into()
        }
        Doubt::FinalLayout => {
            format!(
                "If that is your final layout, print every {round_word} to see where it goes \
                 wrong.\n"
            )
        }
        Doubt::StartsAfterOneStep => format!(
            "Here {round_word} 0 is the input. If yours has had one step, the difference is in \
             {round_word} 1.\n"
        ),
        Doubt::UnprintedRound => {
            format!("The fault may be in an earlier {round_word} that you do not print.\n")
        }
        Doubt::StartsWithInput => {
            format!("If your first count is the input's, the difference is in {round_word} 1.\n")
        }
    }
}
