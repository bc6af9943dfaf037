//! Grading results as JSON. Users' programs rely on every field here.

use coach::grade::Report;
use puzzle_core::Error;
use serde_json::json;

use crate::output::json::{line, nanoseconds};
use crate::output::marks;

/// A program that cannot be started has failed all of the `cases`.
pub(crate) fn grade(folder: String, outcome: &Result<Report, Error>, cases: usize) -> String {
    let report = match outcome {
        Ok(report) => report,
        Err(error) => {
            let error = json!({ "message": error.to_string(), "line": null, "column": null });
            return line(json!({
                "folder": folder, "passed": 0, "failed": cases, "mistakes": [], "cases": [],
                "error": error,
            }));
        }
    };
    let mistakes = report
        .mistakes
        .iter()
        .map(|&(part, found)| json!({ "part": part as u8, "name": found.name }));
    let marks = report.attempts.iter().map(|attempt| {
        json!({
            "name": attempt.test.name,
            "result": marks::name(attempt.mark),
            "nanoseconds": nanoseconds(&attempt.time),
        })
    });
    line(json!({
        "folder": folder,
        "passed": report.passed(),
        "failed": cases - report.passed(),
        "mistakes": Vec::from_iter(mistakes),
        "cases": Vec::from_iter(marks),
    }))
}
