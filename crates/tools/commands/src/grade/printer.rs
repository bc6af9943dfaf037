//! The output of `grade`. It prints each student's result and writes their feedback as soon as it is
//! ready, so that an interrupted command keeps the results so far.

use std::path::Path;

use coach::grade::TestCase;
use console::progress::SharedBar;
use console::text::shown;
use console::{Status, note};
use puzzle_core::{Error, printable};

use super::args::GradeArgs;
use super::feedback::FeedbackFolder;
use crate::file;
use crate::reports::grade::report::{self, Audience};
use crate::reports::grade::summary::Summary;
use crate::reports::grade::table::Table;
use crate::reports::grade::{Outcome, Student, Submission, csv, failure, json};

/// Where the results go, and what is known of those so far.
pub(super) struct Printer {
    format: Format,
    is_class: bool,
    feedback: Option<FeedbackFolder>,
    summary: Summary,
    /// How many submissions there are, and how many of them have been printed.
    total: usize,
    printed: usize,
}

enum Format {
    Json,
    Csv,
    Table(Table),
    /// The full report on one program.
    Report,
}

impl Printer {
    /// Makes the folder for feedback, and prints the heading.
    pub(super) fn start(args: &GradeArgs, students: &[Student]) -> Result<Self, Error> {
        let mut feedback = None;
        if let Some(folder) = &args.feedback {
            let submissions = folders_of_submissions(args, students);
            feedback = Some(FeedbackFolder::create(folder, &submissions, students)?);
        }
        let format = if args.json {
            Format::Json
        } else if args.csv {
            console::print(&csv::heading()?)?;
            Format::Csv
        } else if args.is_class() {
            let table = Table::new(students);
            console::print(&table.heading())?;
            Format::Table(table)
        } else {
            Format::Report
        };
        let (is_class, total) = (args.is_class(), students.len());
        Ok(Self { format, is_class, feedback, summary: Summary::default(), total, printed: 0 })
    }

    /// Writes out the result of the student at this index. If the only program could not be run at
    /// all, the reason is returned as an error.
    pub(super) fn add(&mut self, index: usize, submission: &Submission) -> Result<(), Error> {
        if let Some(feedback) = &self.feedback {
            feedback.write(index, &report::text(submission, Audience::Student))?;
        }
        // A failed build is no obstacle, since it has an outcome and a report of its own.
        let obstacle = match &submission.result {
            Err(reason) if submission.outcome() == Outcome::NotGraded => Some(reason),
            _ => None,
        };
        match &self.format {
            Format::Json => _ = console::print(&json::object(submission))?,
            Format::Csv => _ = console::print(&csv::row(submission)?)?,
            Format::Table(table) => _ = console::print(&table.row(submission))?,
            Format::Report if obstacle.is_none() => _ = console::say(&report_for_user(submission))?,
            // The error below takes the report's place.
            Format::Report => {}
        }
        self.summary.add(submission);
        self.printed += 1;
        match obstacle {
            Some(reason) if !self.is_class => {
                Err(about(&submission.student.path, &printable(&reason.to_string())).into())
            }
            _ => Ok(()),
        }
    }

    /// Prints a class's summary, and gives the status of the whole command.
    pub(super) fn finish(self) -> Result<Status, Error> {
        let Self { summary, total, printed, .. } = self;
        if self.is_class && printed > 0 {
            if matches!(self.format, Format::Table(_)) {
                console::say(&summary.text())?;
            } else {
                // Stdout has to stay valid CSV or JSON.
                console::print_to_stderr(&summary.text());
            }
        }
        if printed < total {
            if self.is_class {
                note(format!("interrupted, with {} of {total} left to grade", total - printed));
            }
            Ok(Status::Interrupted)
        } else if summary.count(Outcome::NotGraded) == total {
            Ok(Status::Refused)
        } else if summary.count(Outcome::Right) == total {
            Ok(Status::Success)
        } else {
            Ok(Status::Mismatch)
        }
    }
}

/// Shows a failing case on the terminal while the program is still being graded.
pub(super) fn show_early(case: &TestCase, bar: &SharedBar) {
    bar.hide_while(|| console::print_to_stderr(&failure::early_notice(case)));
}

/// The paths of a class's work, which the feedback folder has to stay out of. One program alone has
/// none.
fn folders_of_submissions<'a>(args: &'a GradeArgs, students: &'a [Student]) -> Vec<&'a Path> {
    match &args.class {
        Some(download) => vec![download],
        None if args.is_class() => students.iter().map(|student| &*student.path).collect(),
        None => Vec::new(),
    }
}

/// Saves the first failing case in a temporary file, and gives the full report, which names that file.
fn report_for_user(submission: &Submission) -> String {
    let failure = submission.result.as_ref().ok().and_then(|report| report.failures.first());
    let saved_case = failure.map(|failure| file::save_case(&failure.input));
    report::text(submission, Audience::User { saved_case })
}

/// A message with the path that it is about, unless that is only the current folder.
fn about(path: &Path, message: &str) -> String {
    if path == "." { message.into() } else { format!("{}: {message}", shown(path)) }
}
