//! What `grade --json` prints for each submission. Users' programs rely on every field here, and
//! `docs/grade.md` lists them.

use coach::Printed;
use coach::grade::{
    Ambiguity, AnswerVerdict, CaseResult, Cause, Failure, Mark, PartResult, Report,
};
use console::json::{error_object, line, nanoseconds, text_value};
use itertools::Itertools;
use serde_json::{Value, json};

use super::submission::{Outcome, Submission, mark_words};

/// The object for one submission, on a line.
pub(crate) fn object(submission: &Submission) -> String {
    let report = submission.result.as_ref().ok();
    let mut object = json!({
        "folder": submission.student.path.to_string_lossy(),
        "passed": submission.passed(),
        "failed": submission.cases() - submission.passed(),
        "cause": submission.reason(),
        "mistakes": report.map(mistakes).unwrap_or_default(),
        "cases": submission.results().iter().map(case).collect_vec(),
        "smallest": report.and_then(|report| failing_case(report.failures.first()?)),
        "student": submission.student.name,
        "id": submission.student.id,
        "late": submission.student.is_late,
        "outcome": submission.outcome().name(),
        "score": submission.score(),
        "ran": report.map(|report| &report.method.ran),
        "read": report.map(answers_read_elsewhere).unwrap_or_default(),
        "ambiguous": report.map(ambiguities).unwrap_or_default(),
    });
    match &submission.result {
        Err(error) => object["error"] = error_object(&error.clone().into()),
        // The program ran, but it is unclear which number is its answer.
        Ok(_) if submission.outcome() == Outcome::NotGraded => {
            object["error"] = error_object(&submission.reason().into());
        }
        Ok(_) => {}
    }
    line(object)
}

/// The named mistakes that would explain the program's results, each with its part.
fn mistakes(report: &Report) -> Vec<Value> {
    let mut objects = Vec::new();
    for cause in &report.causes {
        let Cause::WrongRule { part, alternatives } = cause else { continue };
        let named = alternatives.iter().flat_map(|faults| &faults.mistakes);
        for name in named.map(|mistake| mistake.name).unique() {
            objects.push(json!({ "part": *part as u8, "name": name }));
        }
    }
    objects
}

/// A sample line for each part whose answer was read somewhere other than where the output states it.
fn answers_read_elsewhere(report: &Report) -> Vec<Value> {
    let answers = report.method.answers_read_elsewhere.iter();
    answers.map(|(part, answer)| json!({ "part": *part as u8, "line": answer.line })).collect()
}

/// For each part whose answer is unclear, the printed number that is right and the one that is stated.
fn ambiguities(report: &Report) -> Vec<Value> {
    let quoted = |answer: &Printed| {
        let number = answer.number.map(|number| text_value(&number.to_string()));
        json!({ "line": answer.line, "number": number })
    };
    let object = |Ambiguity { part, quotes }: &Ambiguity| {
        let right = quotes.as_ref().map(|quotes| quoted(&quotes.right));
        let stated = quotes.as_ref().and_then(|quotes| quotes.stated.as_ref()).map(quoted);
        json!({ "part": *part as u8, "right": right, "stated": stated })
    };
    report.ambiguities.iter().map(object).collect()
}

fn case(case: &CaseResult) -> Value {
    json!({
        "name": case.name,
        "result": if case.mark == Mark::NoAnswer { "unreadable" } else { mark_words(case.mark) },
        "nanoseconds": case.time.as_ref().map_or(0, nanoseconds),
        "parts": case.parts.iter().map(answers).collect_vec(),
    })
}

/// The input of a failing case, with the answers in the part whose fault it shows.
fn failing_case(failure: &Failure) -> Option<Value> {
    let failed_part = failure.result.parts.iter().find(|result| result.part == failure.part)?;
    let mut object = answers(failed_part);
    object["input"] = String::from_utf8_lossy(&failure.input).into();
    Some(object)
}

/// What was expected in one part, and what the program gave.
fn answers(result: &PartResult) -> Value {
    let expected = result.expected.as_deref().map(text_value);
    let got = result.given.as_ref().and_then(|given| match result.verdict {
        AnswerVerdict::Right => expected.clone(),
        AnswerVerdict::DifferentText => Some(given.line.as_str().into()),
        _ => Some(text_value(&given.number?.to_string())),
    });
    json!({ "part": result.part as u8, "expected": expected, "got": got })
}
