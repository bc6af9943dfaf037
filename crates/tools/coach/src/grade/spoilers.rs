//! Removes from a report whatever would give away an answer to the user's own input. This is
//! `grade --no-spoilers`, for somebody who still wants to solve the puzzle.
//!
//! So `expected 2126, got 2127` becomes `too high`. The program's own number goes too: it may be the
//! other part's answer, or reveal the right one if the program is off by the same amount on every case.

use super::report::{Cause, Report};
use crate::case::Privacy;

pub(super) fn remove(report: &mut Report) {
    let own_cases = report.cases.iter().filter(|case| case.privacy == Privacy::Own);
    let own_parts = own_cases.flat_map(|case| &case.parts);
    let secrets: Vec<String> = own_parts.filter_map(|part| part.expected.clone()).collect();

    for case in report.cases.iter_mut().filter(|case| case.privacy == Privacy::Own) {
        case.remove_answers();
    }
    for ambiguity in &mut report.ambiguities {
        ambiguity.quotes.take_if(|quotes| quotes.privacy == Privacy::Own);
    }
    for failure in report.failures.iter_mut().filter(|each| each.result.privacy == Privacy::Own) {
        failure.result.remove_answers();
        failure.last_lines = None;
        failure.rounds = None;
        failure.message = failure.message.as_deref().map(|message| masked(message, &secrets));
    }
    report.method.refusal = report.method.refusal.as_deref().map(|line| masked(line, &secrets));
    for cause in &mut report.causes {
        match cause {
            Cause::Crash(text) | Cause::ReturnsOther(text) => *text = masked(text, &secrets),
            // "Always one too high" would let the user work out the answer from their own.
            Cause::WrongRule { alternatives, .. } => {
                for miss in alternatives.iter_mut().filter_map(|faults| faults.miss.as_mut()) {
                    miss.is_by_one = false;
                }
            }
            _ => {}
        }
    }
}

/// Replaces each word of a message that is a secret, or a number as long as one, which may be the
/// program's own answer. So `assert 2127 == 2126 (line 7)` becomes `assert … == … (line 7)`.
fn masked(message: &str, secrets: &[String]) -> String {
    let is_hidden = |word: &str| {
        let is_number = word.parse::<u128>().is_ok();
        secrets.iter().any(|secret| secret == word || (is_number && secret.len() == word.len()))
    };
    let is_separator = |c: char| !c.is_alphanumeric();
    let mut masked = String::new();
    for piece in message.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        masked += if is_hidden(word) { "…" } else { word };
        masked += &piece[word.len()..];
    }
    masked
}
