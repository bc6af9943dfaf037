//! Removes from a report whatever would give away an answer to the user's own input.
//!
//! The program's own number goes too: it may be the other part's answer, or lie at the same
//! distance from the right one as on the other cases.

use super::report::{CaseResult, Cause, Report};

pub(super) fn remove(report: &mut Report) {
    let own_cases = report.cases.iter().filter(|case| case.is_own);
    let own_parts = own_cases.flat_map(|case| &case.parts);
    let secrets: Vec<String> = own_parts.filter_map(|part| part.expected.clone()).collect();

    for case in &mut report.cases {
        remove_answers(case);
    }
    if let Some(failure) = report.failure.as_mut().filter(|failure| failure.result.is_own) {
        remove_answers(&mut failure.result);
        failure.last_lines = None;
        failure.rounds = None;
        failure.message = failure.message.as_deref().map(|message| masked(message, &secrets));
    }
    for cause in &mut report.causes {
        match cause {
            Cause::Crash(message) => *message = masked(message, &secrets),
            Cause::WrongRule { alternatives, .. } => {
                for miss in alternatives.iter_mut().filter_map(|faults| faults.miss.as_mut()) {
                    miss.is_by_one = false;
                }
            }
            _ => {}
        }
    }
}

fn remove_answers(case: &mut CaseResult) {
    if case.is_own {
        for part in &mut case.parts {
            part.expected = None;
            part.given = None;
        }
    }
}

/// Replaces each word of a message that is a secret, as in a failed assertion.
fn masked(message: &str, secrets: &[String]) -> String {
    let is_separator = |c: char| !c.is_alphanumeric();
    let mut masked = String::new();
    for piece in message.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        masked += if secrets.iter().any(|secret| secret == word) { "…" } else { word };
        masked += &piece[word.len()..];
    }
    masked
}
