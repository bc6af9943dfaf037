//! Decides which final answers a verdict may rest on.
//!
//! `transcript::answers` finds an answer in any output that has a number. But output that is meant to
//! show rounds is full of other numbers, so this module keeps only those clearly meant as answers.
//!
//! After a program's rounds, `Part 1: 36` is such an answer. A `36` in the middle of them is not, and
//! neither is a line that is printed in every round. An answer is *labelled* if its line names its
//! part.

use puzzle_core::Part;

use super::solver_run::TrueRuns;
use crate::transcript::Transcript;
use crate::transcript::answers::Printed;
use crate::transcript::series::{Record, Series};

/// The answers in output that has no rounds. An unlabelled answer counts only if the output has no
/// numbers besides the answers. A lone answer without a label is taken to be for `part`.
pub(super) fn answers_without_rounds(
    transcript: &Transcript,
    truth: &TrueRuns,
    part: Part,
) -> Vec<(Part, Printed)> {
    // A user who gives a pattern for the rounds' lines wants those judged, and nothing else.
    if transcript.has_pattern() {
        return Vec::new();
    }
    let found = transcript.answers.of(&Part::BOTH);
    let has_no_other_numbers = transcript.numbers_read == found.len();
    let has_labels = found.iter().any(|(_, answer)| answer.is_labelled);
    // Two unlabelled numbers are read as parts 1 and 2. But if the second is part 1's right answer,
    // only that one is an answer.
    let is_one_answer = match &found[..] {
        [_, (_, last)] => last.number == truth.answer(Part::One).map(i128::from),
        _ => true,
    };
    let parts = if is_one_answer && !has_labels { &[part][..] } else { &Part::BOTH };

    let mut answers = transcript.answers.of(parts);
    answers.retain(|(_, answer)| {
        (answer.is_labelled || has_no_other_numbers) && stands_out(transcript, answer)
    });
    answers
}

/// The lines that may be the answer to `part`, in output whose `rounds` are right as far as the
/// record `last`. Such a line is labelled or comes after `last`, and is not given as the other part's.
pub(super) fn answers_beside_rounds(
    transcript: &Transcript,
    rounds: &Series,
    last: &Record,
    part: Part,
) -> Vec<Printed> {
    let stated = &transcript.answers;
    let mut answers = match stated.named(part) {
        Some(named) => vec![named.answer.clone()],
        // Either of the last two lines may be this part's.
        None => stated.of(&Part::BOTH).into_iter().map(|(_, answer)| answer).collect(),
    };
    answers.retain(|answer| {
        let is_printed_every_round = rounds.has_line(answer.line_number)
            || transcript.series().any(|each| each.is_long() && each.has_line(answer.line_number));
        let follows_rounds = answer.line_number > last.line_number;
        let is_for_other_part =
            stated.named(part.other()).is_some_and(|other| other.answer == *answer);
        (answer.is_labelled || follows_rounds)
            && !is_printed_every_round
            && !is_for_other_part
            && stands_out(transcript, answer)
    });
    answers
}

/// Whether an answer is unlikely to be there by chance. Noisy output, such as a dump of data, is
/// bound to have something like `p1 7`, so there the line has to spell out `part`.
fn stands_out(transcript: &Transcript, answer: &Printed) -> bool {
    if !transcript.is_noisy() {
        return true;
    }
    let spells_out_its_part = answer.is_labelled && answer.line.to_lowercase().contains("part");
    spells_out_its_part && transcript.is_plainly_stated(answer)
}
