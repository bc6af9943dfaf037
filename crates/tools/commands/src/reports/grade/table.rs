//! A class's marks for a person to read, a row at a time.
//!
//! A row is printed before the later ones are known, so the widths depend only on the names.

use console::text::BOLD;
use launcher::NotRun;
use textwrap::core::display_width;

use super::{Outcome, Student, Submission};

/// The width of the column for the file or method that was run. A longer name pushes the rest of its
/// row to the right.
const RAN_WIDTH: usize = 24;

/// The columns of one class's table.
pub(crate) struct Table {
    /// The width of each column but the last. `None` leaves out a column that is empty for every
    /// student.
    widths: [Option<usize>; 7],
}

impl Table {
    /// Makes room for these students.
    pub(crate) fn new(students: &[Student]) -> Self {
        let width = |heading: &str, cell: fn(&Student) -> String| {
            let widest = students.iter().map(|student| display_width(&cell(student))).max();
            match widest {
                None | Some(0) => None,
                Some(widest) => Some(widest.max(heading.len())),
            }
        };
        let widths = [
            width("Student", Student::label),
            width("ID", Student::shown_id),
            width("Late", |student| student.shown_lateness().into()),
            // This is the longest name of an outcome.
            Some(Outcome::NotGraded.name().len()),
            Some("Right".len()),
            Some("Score".len()),
            Some(RAN_WIDTH),
        ];
        Self { widths }
    }

    /// The first line.
    pub(crate) fn heading(&self) -> String {
        let headings = ["Student", "ID", "Late", "Outcome", "Right", "Score", "Ran"];
        format!("{BOLD}{}{BOLD:#}\n", self.line(headings.map(String::from), "Likely cause"))
    }

    /// The line for one submission.
    pub(crate) fn row(&self, submission: &Submission) -> String {
        let student = &submission.student;
        let (cases_right, score) = match submission.score() {
            Some(percent) => (
                format!("{}/{}", submission.passed(), submission.cases()),
                format!("{percent:>4}%"),
            ),
            None => (String::new(), String::new()),
        };
        let cells = [
            student.label(),
            student.shown_id(),
            student.shown_lateness().into(),
            submission.outcome().name().into(),
            format!("{cases_right:>5}"),
            score,
            submission.ran(),
        ];
        let cause = match submission.result {
            // The summary says this once for all the students.
            Err(NotRun::Toolchain(_) | NotRun::Shortage(_)) => {
                "a fault of this machine; see below".into()
            }
            _ => submission.reason_for_row(),
        };
        self.line(cells, &cause) + "\n"
    }

    fn line(&self, cells: [String; 7], last: &str) -> String {
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(self.widths) {
            let Some(width) = width else { continue };
            let padding = " ".repeat(width.saturating_sub(display_width(cell)));
            line += &format!("{cell}{padding}  ");
        }
        (line + last).trim_end().into()
    }
}
