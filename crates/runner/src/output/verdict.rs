//! How printed rounds compare with the true ones, in words.

use coach::compare::{
    Difference, End, Flaw, Kind, MAX_IDLE_BYTES, MAX_IDLE_LINES, Numbering, Rounds, Unreadable,
};
use itertools::Itertools;
use puzzle_core::{Explanation, Part, Style};

use crate::output::{findings, quote};

pub(crate) fn rounds(
    Rounds { kind, numbering, agreed, end }: &Rounds,
    style: &Style,
    part: Part,
) -> String {
    let name = style.round;
    let kind = if *kind == Kind::Layouts { "layouts" } else { "counts" };
    let how = match numbering {
        Numbering::BeforeAndAfter => format!("{kind}, before and after each {name}"),
        Numbering::From(start) => format!("{kind}, starting at {name} {start}"),
        Numbering::Labelled(0) => format!("numbered counts, with the input as {name} 0"),
        Numbering::Labelled(1) => format!("numbered counts, taking your 0 as {name} 1"),
        Numbering::Labelled(_) => format!("numbered counts, taking your 1 as {name} 0, the input"),
    };
    let last = format!("{name} {}", agreed.unwrap_or(0));
    let ending = match end {
        End::Complete => format!("All agree, through {last}.\n"),
        End::RightAnswer => format!("All agree, through {last}, and so does your final answer.\n"),
        End::OtherAnswer(printed, count) => format!(
            "All agree, through {last}.\nBut the answer is {count}, and you print `{}`.\n",
            quote::line(&printed.line)
        ),
        End::NeverStops => format!(
            "All agree, through {last}.\nBut it goes on repeating that, like a program that never stops. Look \
             at its test for a change: it may compare references, or never reset a flag.\n"
        ),
        End::Short => format!("Your output agrees through {last}, but stops before the end.\n"),
        End::Differs { differences, mistakes, is_other_part, may_be_result } => {
            let mut text = String::new();
            text.extend(agreed.map(|_| format!("The last that agrees is {last}.\n")));
            let mut readings = differences.iter().map(|found| difference(found, style));
            text += &readings.join("Your output fits as well if it starts elsewhere. Then:\n");
            for mistake in mistakes {
                text += &format!("Just these {name}s come from {}", findings::advice(mistake));
            }
            if *is_other_part {
                let other = part.other();
                text += &format!(
                    "Your output agrees with part {other}; to compare with that, add --part {other}.\n"
                );
            }
            if *may_be_result {
                text += &format!("If that is your final layout, print every {name} to see why.\n");
            }
            text
        }
    };
    format!("Compared part {part} with your {how}.\n{ending}")
}

fn difference(Difference { round, flaw }: &Difference, style: &Style) -> String {
    let name = style.round;
    let rest = match flaw {
        Flaw::Count { yours, expected } => format!(": yours {yours}, expected {expected}."),
        Flaw::Rows(rows) => format!(": yours stops after {rows} rows."),
        Flaw::Cell { row, column, states, explanation, others } => {
            let [yours, expected] = states.map(|state| style.states[usize::from(state)].symbol);
            let cause =
                explanation.as_ref().map_or(".\n".into(), |why| cause(why, name, round - 1));
            let others = match others {
                0 => "No other cell differs.".into(),
                1 => "1 other cell differs.".into(),
                others => format!("{others} other cells differ."),
            };
            let place = format!("row {}, column {}", row + 1, column + 1);
            format!(", {place}: yours `{yours}`, expected `{expected}`{cause}{others}")
        }
    };
    format!("First difference at {name} {round}{rest}\n")
}

fn cause(
    Explanation { reason, neighbours_are, neighbours }: &Explanation,
    name: &str,
    round: u64,
) -> String {
    let [above, [left, cell, right], below] = neighbours;
    let rows = [above.iter().join(" "), format!("{left}[{cell}]{right}"), below.iter().join(" ")];
    let rows = rows.map(|row| format!("    {row}").trim_end().to_owned()).join("\n");
    format!(": {reason}.\nThe cell and {neighbours_are} in {name} {round}:\n{rows}\n")
}

/// What could not be read, and what was expected. `size` is the input's, if it is a grid.
pub(crate) fn unreadable(
    cause: &Unreadable,
    style: &Style,
    size: Option<(usize, usize)>,
) -> String {
    let name = style.round;
    let layouts =
        size.map(|(width, height)| format!("layouts of {height} rows of {width} cells, or "));
    let expected = format!(
        "expected {}a count for each {name}, as in `{name} 3: 51` or `51`",
        layouts.unwrap_or_default()
    );
    match cause {
        Unreadable::NoRounds => format!("found no {name}s; {expected}"),
        Unreadable::OtherWidth(width) => format!("your rows have {width} cells; {expected}"),
        Unreadable::Skips => format!(
            "it has true {name}s, but seems to leave others out; print every {name}, or number \
             your counts"
        ),
        Unreadable::Beyond => {
            format!(
                "every count is for a {name} past the end of the run; set --rounds, if it is longer"
            )
        }
        Unreadable::Idle => format!(
            "no new {name} within the limit of {MAX_IDLE_LINES} lines or {} MiB; {expected}",
            MAX_IDLE_BYTES >> 20
        ),
    }
}
