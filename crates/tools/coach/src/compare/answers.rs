//! Decides which final answers a verdict may rest on.
//!
//! `transcript::answers` finds an answer in any output that has a number. But output that is meant to
//! show rounds is full of other numbers, so this module keeps only those clearly meant as answers.
//!
//! After a program's rounds, `Part 1: 36` is such an answer. A `36` in the middle of them is not, and
//! neither is a line that is printed in every round.

use puzzle_core::Part;

use super::solver_run::TrueRuns;
use crate::transcript::Transcript;
use crate::transcript::answers::Printed;
use crate::transcript::series::{Record, Series};

/// The answers in output that has no rounds. An unlabelled answer counts only if the output has no
/// numbers besides the answers. A lone answer without a label is taken to be for `part`.
pub(super) fn without_rounds(
    transcript: &Transcript,
    truth: &TrueRuns,
    part: Part,
) -> Vec<(Part, Printed)> {
    if transcript.has_pattern() {
        return Vec::new();
    }
    let found = transcript.answers.of(&Part::BOTH);
    let has_no_other_numbers = transcript.numbers_read == found.len();
    let has_labels = found.iter().any(|(_, answer)| answer.is_labelled);
    // Two unlabelled numbers are read as parts 1 and 2. But if the second is part 1's right answer,
    // only that one is an answer.
    let only_last_number_counts = match &found[..] {
        [_, (_, last)] => last.number == truth.answer(Part::One).map(i128::from),
        _ => true,
    };
    let parts = if only_last_number_counts && !has_labels { &[part][..] } else { &Part::BOTH };

    let mut answers = transcript.answers.of(parts);
    answers.retain(|(_, answer)| {
        (answer.is_labelled || has_no_other_numbers) && stands_out(transcript, answer)
    });
    answers
}

/// The lines that may be the answer to `part`, in output whose `rounds` are right as far as `last`.
pub(super) fn beside_rounds(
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
        (answer.is_labelled || answer.line_number > last.line_number)
            && !is_printed_every_round
            && stated.named(part.other()).is_none_or(|other| other.answer != *answer)
            && stands_out(transcript, answer)
    });
    answers
}

/// Whether an answer is unlikely to be there by chance. Noisy output, such as a dump of data, is
/// bound to have something like `p1 7`, so there the line has to spell out `part`.
fn stands_out(transcript: &Transcript, answer: &Printed) -> bool {
    let spells_out_its_part = answer.is_labelled && answer.line.to_lowercase().contains("part");
    !transcript.is_noisy() || (spells_out_its_part && transcript.is_plainly_stated(answer))
}
