//! The verdict, in words.

use itertools::Itertools;
use puzzle_core::{Error, Options, Style};

use super::recognise::Item;
use super::track::{NO_ROUNDS, Numbering, Reading, Track, agrees, layout};
use crate::input::Subject;
use crate::output::console::Status;

pub(super) fn verdict(
    mut track: Track,
    subject: &Subject,
    options: &Options,
) -> Result<(String, Status), Error> {
    let (style, name) = (subject.style, subject.style.round);
    let opening = std::mem::take(&mut track.opening);
    let (reading, complete) = track.into_best().ok_or(NO_ROUNDS)?;
    let is_numbered = matches!(opening[0], Item::Numbered { .. });
    // So little may be only the answers.
    let may_be_answers = opening.len() <= 2 && !is_numbered && reading.difference.is_some();
    let result =
        may_be_answers.then(|| subject.puzzle.last_frame(subject.part, options)).transpose()?;
    let suspects = || reading.difference.iter().map(|(_, item)| item).chain(opening.last());
    if result.as_ref().is_some_and(|last| suspects().any(|item| agrees(item, &**last))) {
        let problem = format!("the output has the right final result, but no {name}s to compare");
        return Err(format!("{problem}; print every {name}").into());
    }

    let kind = if matches!(opening[0], Item::Layout(_)) { "layouts" } else { "counts" };
    let start = match (is_numbered, reading.numbering) {
        (_, Numbering::BeforeAndAfter) => format!("your {kind}, before and after each {name}"),
        (false, Numbering::Offset(start)) => format!("your {kind}, starting at {name} {start}"),
        (true, Numbering::Offset(0)) => format!("your numbered counts, with the input as {name} 0"),
        (true, Numbering::Offset(1)) => format!("your numbered counts, taking your 0 as {name} 1"),
        (true, _) => format!("your numbered counts, taking your 1 as {name} 0, the input"),
    };
    let mut report = format!("Compared part {} with {start}.\n", subject.part);
    let agreed = reading.agreed.map(|round| format!("{name} {round}"));
    let (finding, status) = match (&reading.difference, &agreed) {
        (None, None) => {
            return Err(format!(
                "every count is for a {name} past the end of the run; set --rounds"
            )
            .into());
        }
        (None, Some(last)) if complete => (format!("All agree, through {last}."), Status::Success),
        (None, Some(last)) => (
            format!("Your output agrees through {last}, but stops before the end."),
            Status::Mismatch,
        ),
        (Some((round, item)), _) => {
            report += &match agreed {
                Some(last) => format!("The last that agrees is {last}.\n"),
                None if is_numbered => String::new(),
                None => format!("Your first matches neither {name} 0, the input, nor {name} 1.\n"),
            };
            let difference = match item {
                Item::Layout(cells) => wrong_layout(cells, *round, &reading, style),
                Item::Numbered { count, .. } | Item::Bare(count) => {
                    format!(": yours {count}, expected {}.", reading.frame_at(*round).count())
                }
            };
            (format!("First difference at {name} {round}{difference}"), Status::Mismatch)
        }
    };
    report += &(finding + "\n");
    if let Some(last) = result.filter(|last| kind == "counts" && last.round() > 1) {
        report += &format!(
            "If that is your final answer, it should be {}; print every {name} to see why.\n",
            last.count()
        );
    }
    Ok((report, status))
}

fn wrong_layout(yours: &[u8], round: u64, reading: &Reading, style: &Style) -> String {
    let (width, height) = reading.frame_at(round).size().unwrap_or((1, 1));
    let expected = layout(reading.frame_at(round));
    let mut wrong = yours.iter().zip(&expected).positions(|(yours, expected)| yours != expected);
    let Some(first) = wrong.next().filter(|_| yours.len() == expected.len()) else {
        return format!(
            ": yours stops after {} rows of {width} cells, expected {height}.",
            yours.len() / width
        );
    };
    let (row, column) = (first / width, first % width);
    let [yours, expected] =
        [yours[first], expected[first]].map(|state| style.states[usize::from(state)].symbol);
    let mut text =
        format!(", row {}, column {}: yours `{yours}`, expected `{expected}`", row + 1, column + 1);

    let before = round.checked_sub(1).map(|round| reading.frame_at(round));
    match before.and_then(|frame| frame.explain(column as i32, row as i32)) {
        Some(why) => {
            let (name, neighbours) = (style.round, why.neighbours_are);
            text +=
                &format!(": {}.\nThe cell and {neighbours} in {name} {}:\n", why.reason, round - 1);
            let [above, [left, cell, right], below] = why.neighbours;
            let spaced =
                |row: [char; 3]| format!("    {}", row.iter().format(" ")).trim_end().to_owned();
            let middle = format!("    {left}[{cell}]{right}");
            text += &format!("{}\n{}\n{}\n", spaced(above), middle.trim_end(), spaced(below));
        }
        None => text += ".\n",
    }
    text + &match wrong.count() {
        0 => "No other cell differs.".into(),
        1 => "1 other cell differs.".into(),
        others => format!("{others} other cells differ."),
    }
}
