//! A class's marks for a spreadsheet. Users' scripts rely on every column, and on their order.

use console::text::shown;
use itertools::Itertools;
use puzzle_core::{Error, printable};

use super::Submission;

const COLUMNS: [&str; 11] = [
    "submission",
    "passed",
    "cases",
    "cause",
    "seconds",
    "student",
    "id",
    "late",
    "outcome",
    "score",
    "ran",
];

/// The first line. Excel reads a file as UTF-8 only if it starts with a byte-order mark.
pub(crate) fn heading() -> Result<String, Error> {
    Ok(format!("\u{feff}{}", line(COLUMNS.map(String::from))?))
}

/// The line for one submission.
pub(crate) fn row(submission: &Submission) -> Result<String, Error> {
    let student = &submission.student;
    line([
        shown(&student.path),
        submission.passed().to_string(),
        submission.cases().to_string(),
        submission.reason_for_row(),
        format!("{:.2}", submission.seconds()),
        printable(&student.name),
        student.shown_id(),
        student.shown_lateness().into(),
        submission.outcome().name().into(),
        // Work that was not graded gets an empty score, since a gradebook would import a 0 as a mark.
        submission.score().map(|score| score.to_string()).unwrap_or_default(),
        submission.ran(),
    ])
}

fn line(cells: [String; COLUMNS.len()]) -> Result<String, Error> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(cells.map(|cell| as_text(&cell)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Puts an apostrophe wherever a spreadsheet could start a formula. That includes after a semicolon,
/// since some spreadsheets split rows there.
fn as_text(cell: &str) -> String {
    let is_formula =
        |text: &str| text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    cell.split(';')
        .map(|text| if is_formula(text) { format!("'{text}") } else { text.into() })
        .join(";")
}
