//! Removes from the results of `why` and `diff` all that gives away an answer to the user's input.
//!
//! That is the answer itself, and anything from which it follows: that a number is the other part's
//! answer, or is one away from the right one. Reports can then print whatever is left. This is
//! `--no-spoilers`, for somebody who still wants to solve the puzzle.
//!
//! ```text
//! before   46 is too high, the right answer is 37, and the mistake limit-too-high gives 46
//! after    46 is too high, and the mistake limit-too-high gives 46
//! ```

use puzzle_core::{Answer, Mistake, Options, Part};

use crate::compare::{Agreement, Mismatch};
use crate::diff::{Diff, Review};
use crate::solutions::{Subject, outcome};
use crate::why::Finding;

/// Removes the spoilers from what `why` has found.
pub fn remove_from_findings(findings: &mut [Finding]) {
    for finding in findings {
        remove_from_trials(finding);
        hide(&mut finding.right);
        // If the user's number is the other part's answer, naming a round with that count could give
        // that away.
        if finding.coincidences.is_other_parts_answer == Some(true) {
            finding.coincidences.rounds.clear();
        }
        finding.coincidences.is_other_parts_answer = None;
        // "Nothing explains it" is never said, since its absence would show that a match is hidden.
        finding.is_unexplained = false;
    }
}

/// Removes the spoilers from what `diff` has found about this `subject`.
pub fn remove_from_diff(diff: &mut Diff, subject: &Subject) {
    match diff {
        Diff::Rounds(review) => remove_from_review(review, subject),
        Diff::Answers { findings, is_for_other_part } => {
            remove_from_findings(findings);
            *is_for_other_part = false;
        }
        Diff::Unreadable { .. } => {}
    }
}

/// A *trial* is a known mistake that was tried on the input. `answer` is the user's number, if any.
fn remove_from_trials(Finding { answer, right, trials, .. }: &mut Finding) {
    if answer.is_none() {
        // Without an answer, every mistake is listed, and some give the right answer or one near it.
        trials.iter_mut().for_each(|trial| hide(&mut trial.gives));
        return;
    }
    // Naming a mistake that is off by one would tell the user what to add to their number.
    trials.retain(|trial| !differ_by_one(trial.gives.as_ref(), right.as_ref()));
    for trial in trials {
        // A counterexample is a built-in case that shows the mistake. If it has the same right and
        // mistaken answers as the user's input, it may be that input, and would show its answer.
        trial.counterexample.take_if(|case| {
            Some(&case.right) == right.as_ref() && Some(&case.mistaken) == trial.gives.as_ref()
        });
    }
}

/// A *review* is what `diff` says of a program's printed rounds.
fn remove_from_review(review: &mut Review, subject: &Subject) {
    let part = review.rounds.part;
    review.mistakes.retain(|mistake| !is_off_by_one(subject, part, mistake));
    if let Agreement::WrongAnswer { right, .. } = &mut review.rounds.agreement {
        *right = None;
    }
    match review.difference.as_mut().map(|difference| &mut difference.mismatch) {
        // Any round's count may be an answer, and a drawing can be counted.
        Some(Mismatch::Count { expected, step, .. }) => {
            *expected = None;
            *step = None;
        }
        // In the last round, the number of wrong cells shows how far off the answer is.
        Some(Mismatch::Cell(cell)) => cell.others = None,
        Some(Mismatch::TooFewRows(_) | Mismatch::CellsNotKept) | None => {}
    }
}

/// Hides an answer. `Answer::Missing`, as when a run never settles, is kept: it gives nothing away.
fn hide(answer: &mut Option<Answer>) {
    answer.take_if(|answer| !matches!(answer, Answer::Missing { .. }));
}

fn is_off_by_one(subject: &Subject, part: Part, mistake: &Mistake) -> bool {
    let gives = outcome(mistake, subject.text, part).ok();
    let right = subject.puzzle.solve(part, &Options::default()).ok();
    differ_by_one(gives.as_ref(), right.as_ref())
}

fn differ_by_one(first: Option<&Answer>, second: Option<&Answer>) -> bool {
    match (first, second) {
        (Some(Answer::Number(first)), Some(Answer::Number(second))) => first.abs_diff(*second) == 1,
        _ => false,
    }
}
