//! Prints each student's result and writes their feedback as soon as it is ready, so that an
//! interrupted run keeps the results so far.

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

    /// Writes out the result of the student at this index.
    pub(super) fn add(&mut self, index: usize, submission: &Submission) -> Result<(), Error> {
        if let Some(feedback) = &self.feedback {
            feedback.write(index, &report::text(submission, Audience::Student))?;
        }
        let is_graded = submission.outcome() != Outcome::NotGraded;
        match &self.format {
            Format::Json => console::print(&json::object(submission))?,
            Format::Csv => console::print(&csv::row(submission)?)?,
            Format::Table(table) => console::print(&table.row(submission))?,
            Format::Report if is_graded || submission.result.is_ok() => {
                console::say(&report_for_user(submission))?
            }
            // A program that could not be run has no report to print. A lone program's reason is
            // returned as an error below.
            Format::Report => Status::Refused,
        };
        self.summary.add(submission);
        self.printed += 1;
        match &submission.result {
            Err(reason) if !is_graded && !self.is_class => {
                Err(about(&submission.student.path, &printable(&reason.to_string())).into())
            }
            _ => Ok(()),
        }
    }

    /// Prints a class's summary, and gives the status of the whole command.
    pub(super) fn finish(self) -> Result<Status, Error> {
        let Self { summary, total, printed, .. } = self;
        match self.format {
            _ if !self.is_class || printed == 0 => {}
            Format::Table(_) => drop(console::say(&summary.text())?),
            _ => console::print_to_stderr(&summary.text()),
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

fn report_for_user(submission: &Submission) -> String {
    let failure = submission.result.iter().find_map(|report| report.failures.first());
    let saved_case = failure.map(|failure| file::save_case(&failure.input));
    report::text(submission, Audience::User { saved_case })
}

/// A message with the path that it is about, unless that is only the current folder.
fn about(path: &Path, message: &str) -> String {
    if path == "." { message.into() } else { format!("{}: {message}", shown(path)) }
}
