//! Quotes the two numbers that may be a program's answer, so that a person can decide between them.
//!
//! A part is *ambiguous* if the number that is read as its answer fails, while another number in the
//! output is right on every case. The marker finds that out, and the program is then not graded.
//!
//! ```text
//! Taken: 37       right: this one is the right answer on every case
//! Left: 34        stated: this one is read as the answer, since it comes last
//! ```

use std::time::Instant;

use launcher::NotRun;
use puzzle_core::{Day, Part};

use super::forms::Graded;
use super::key;
use super::limits::USUAL_LIMIT;
use super::marker::Marker;
use super::tester::Tester;
use crate::case::Privacy;
use crate::case_run::UnmarkedRun;
use crate::transcript::answers::Printed;
use crate::transcript::emphasis::Emphasis;

/// A part whose stated answer fails, while another number is right on every case.
#[derive(Clone, Debug)]
pub struct Ambiguity {
    /// The part.
    pub part: Part,
    /// The two numbers on one case. They are absent if the reader may not see that case.
    pub quotes: Option<Quotes>,
}

/// The two numbers in one run that may be a part's answer.
#[derive(Clone, Debug)]
pub struct Quotes {
    /// The one that is right.
    pub right: Printed,
    /// The one that is stated as the answer, if any is.
    pub stated: Option<Printed>,
    /// Whether printing the right one last would be enough, with no label.
    pub needs_no_label: bool,
    /// Who may see the case.
    pub(super) privacy: Privacy,
}

/// Each part that the marker finds ambiguous, quoted from one of these runs.
pub(super) fn in_runs(day: &Day, marker: &Marker, runs: &[UnmarkedRun]) -> Vec<Ambiguity> {
    let in_part = |part| {
        let quoted = runs.iter().filter_map(|run| Some((run, Quotes::of(marker, run, part)?)));
        // A public case is best, since a private one may have to be hidden. Of those, the example is
        // the one that people know.
        let best = quoted.min_by_key(|(run, _)| {
            let is_private = run.case.privacy != Privacy::Public;
            (is_private, run.text != day.example)
        });
        Ambiguity { part, quotes: best.map(|(_, quotes)| quotes) }
    };
    marker.ambiguous_parts().map(in_part).collect()
}

/// The ambiguities to report. If students get feedback, a quote from the *key* (the teacher's secret
/// cases) is replaced by one from a run on a public input, where such a run can be found.
pub(super) fn to_report(tester: &mut Tester, graded: &Graded) -> Result<Vec<Ambiguity>, NotRun> {
    let mut ambiguities = graded.results.ambiguities.clone();
    for Ambiguity { part, quotes } in &mut ambiguities {
        let is_from_key = quotes.as_ref().is_some_and(|quotes| quotes.privacy == Privacy::Key);
        if is_from_key && tester.exam.policy.writes_feedback {
            let deadline = Instant::now() + USUAL_LIMIT;
            let quote = |run| Quotes::of(&graded.results.marker, &run, *part);
            if let Some(public) = key::first_public_run(tester, graded, deadline, quote)? {
                *quotes = Some(public);
            }
        }
    }
    Ok(ambiguities)
}

impl Quotes {
    /// The two numbers in a run, if in this run the other number is right and the stated one is not.
    fn of(marker: &Marker, run: &UnmarkedRun, part: Part) -> Option<Self> {
        let (right, stated) = (marker.alternative(run, part)?, marker.answer(run, part));
        if !run.case.is_right(part, Some(&right)) || run.case.is_right(part, stated.as_ref()) {
            return None;
        }
        let wins_only_by_coming_later = |stated: &Printed| {
            stated.emphasis == Emphasis::Plain
                && !stated.is_labelled
                && right.line_number <= stated.line_number
        };
        // With two parts in the output, only labels can say which answer is which.
        let has_one_part = marker.parts.len() == 1 && run.answers.named(part.other()).is_none();
        let needs_no_label = has_one_part && stated.as_ref().is_some_and(wins_only_by_coming_later);
        Some(Self { right, stated, needs_no_label, privacy: run.case.privacy })
    }
}
