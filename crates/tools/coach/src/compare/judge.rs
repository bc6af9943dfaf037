//! Gives the verdict on a program's output: are the rounds that it prints right, and if not, why not?
//!
//! `choose` picks the lines that are the rounds. Each is a *record*, with a *value* (a count or a grid)
//! and perhaps a *label* (the program's number for the round). The records agree with the *true run*,
//! the right solver's rounds, up to some point. What comes next decides the verdict:
//!
//! ```text
//! a round that is wrong                              Differs
//! the last round again and again, with no end yet    NeverStops
//! the end of the run, and a wrong final answer       WrongAnswer
//! the end of the run                                 Complete
//! no more rounds, but the right final answer         RightAnswer
//! no more rounds yet                                 CutOff
//! no more rounds                                     Short
//! ```
//!
//! A right program must never be blamed. So where its lines may have been misread, there is no
//! verdict, and the reason is returned as an [`Unreadable`].

use puzzle_core::Part;

use super::align::{Alignment, MIN_MATCHES};
use super::answers::{answers_beside_rounds, answers_without_rounds};
use super::choose::{Candidate, choose};
use super::solver_run::{KEPT_ROUNDS, SolverRun, TrueRuns};
use super::verdict::{Agreement, QuotedLine, Rounds, Unreadable, Verdict};
use crate::transcript::Transcript;
use crate::transcript::answers::Printed;
use crate::transcript::series::{Notation, Record, RoundValue, Series, Wording};

/// A program that repeats the last round more often than this, and has not ended, is taken never to
/// stop.
const MAX_REPEATS: u64 = 3;

/// Which part the output is taken to be.
#[derive(Clone, Copy)]
pub(super) struct PartChoice {
    pub(super) part: Part,
    /// Whether the user left it open, so that the other part is taken if it agrees for longer.
    pub(super) may_change: bool,
}

/// Judges the output so far, by its rounds or, if it has none, by its final answers. If it has not
/// ended, it was cut off or is still arriving.
pub(super) fn judge(
    transcript: &Transcript,
    truth: &TrueRuns,
    choice: PartChoice,
    has_ended: bool,
) -> Verdict {
    let final_answers =
        if has_ended { answers_without_rounds(transcript, truth, choice.part) } else { Vec::new() };
    let has_final_answers = !final_answers.is_empty();
    let rounds = choose(transcript, truth, choice.part).and_then(|chosen| {
        Comparison::new(transcript, truth, chosen, choice, has_ended).rounds(has_final_answers)
    });
    let reason = match rounds {
        Ok(rounds) => return Verdict::Rounds(rounds),
        Err(reason) => reason,
    };
    // In noisy output, such as a dump of data, what looked like rounds was probably chance.
    let has_no_rounds = reason.leaves_only_answers() || transcript.is_noisy();
    if has_no_rounds && has_final_answers {
        Verdict::Answers(final_answers)
    } else {
        Verdict::Unreadable(reason)
    }
}

/// A program's rounds beside the true run of one part.
struct Comparison<'a, 'puzzle> {
    transcript: &'a Transcript,
    truth: &'a TrueRuns<'puzzle>,
    part: Part,
    /// All the lines of the chosen shape, which may hold the rounds of both parts.
    series: &'a Series,
    /// The records of `series` that are this part's, and how many of them agree.
    printed: Alignment<'a>,
    /// Whether the other part agrees for longer, although this one was asked for.
    suits_other_part: bool,
    /// The lines besides the rounds that may be this part's final answer.
    possible_answers: Vec<Printed>,
    has_ended: bool,
}

impl<'a, 'puzzle> Comparison<'a, 'puzzle> {
    /// `own` is the records lined up with `choice.part`, and `other` the same with the other part.
    fn new(
        transcript: &'a Transcript,
        truth: &'a TrueRuns<'puzzle>,
        Candidate { series, own, other }: Candidate<'a>,
        choice: PartChoice,
        has_ended: bool,
    ) -> Self {
        let changes_part = choice.may_change && other.agreed > own.agreed;
        let (part, printed) =
            if changes_part { (choice.part.other(), other) } else { (choice.part, own) };
        let suits_other_part = other.agreed > printed.agreed;
        let last_agreeing = &printed.records[printed.agreed.saturating_sub(1)];
        let possible_answers = answers_beside_rounds(transcript, series, last_agreeing, part);
        Self {
            transcript,
            truth,
            part,
            series,
            printed,
            suits_other_part,
            possible_answers,
            has_ended,
        }
    }

    fn true_run(&self) -> &SolverRun<'puzzle> {
        self.truth.of(self.part, self.series.notation)
    }

    /// Puts the verdict together. It quotes the record that differs, or else the first.
    fn rounds(&self, has_final_answers: bool) -> Result<Rounds, Unreadable> {
        let agreement = self.agreement()?;
        let differs = matches!(agreement, Agreement::Differs(_));
        if differs && self.may_be_last_round_alone(has_final_answers) {
            return Err(Unreadable::NoRounds);
        }
        let quoted = if differs { self.printed.agreed } else { 0 };
        let record = &self.printed.records[quoted];
        let length = if differs { self.printed.records.len() } else { self.printed.agreed };
        Ok(Rounds {
            part: self.part,
            fits_other_part: differs && self.suits_other_part,
            notation: self.series.notation,
            quoted: QuotedLine {
                line: record.line.clone(),
                round: self.printed.round(quoted),
                count: (self.series.notation != Notation::Layouts).then_some(record.value),
            },
            values: self.values(length),
            agreed: self.printed.reached(),
            agreement,
        })
    }

    /// Decides what follows the rounds that agree, by the table at the top of this file.
    fn agreement(&self) -> Result<Agreement, Unreadable> {
        let has_wrong_round = self.printed.differs
            && self.answer_after_counts().is_none()
            && !self.rest_is_other_output();
        if has_wrong_round {
            return self.wrong_value().map(Agreement::Differs);
        }
        // If no record is wrong and none agrees, the true run has no such rounds.
        let reached = self.printed.reached().ok_or(Unreadable::PastTheEnd)?;
        if !self.has_ended && reached > self.true_run().last() + MAX_REPEATS {
            return Ok(Agreement::NeverStops);
        }
        if self.printed.is_complete(self.true_run()) {
            return Ok(self.wrong_answer().unwrap_or(Agreement::Complete));
        }
        if self.has_right_answer() {
            return Ok(Agreement::RightAnswer);
        }
        if !self.has_ended {
            return Ok(Agreement::CutOff);
        }
        // Lines that count something else may end early although the program does not.
        self.check_that_it_is_the_count(&self.printed.records[self.printed.agreed - 1])?;
        Ok(Agreement::Short)
    }

    /// The last record, if it is a final answer printed just like the unnumbered counts before it. That
    /// is the 50 in `71`, `20`, `51`, `50`, if the true run ends with 51.
    fn answer_after_counts(&self) -> Option<&Record> {
        let [extra] = self.printed.rest() else { return None };
        let is_unnumbered = self.series.notation == Notation::Counts;
        (is_unnumbered && self.printed.differs && self.printed.is_complete(self.true_run()))
            .then_some(extra)
    }

    /// Whether the records after those that agree are something other than wrong rounds: the other
    /// part's rounds or, once this run is complete, a second run or a repeat of either part's last
    /// round.
    fn rest_is_other_output(&self) -> bool {
        let rest = self.printed.rest();
        // `choose` has already ended a run of labelled records where their labels start again.
        if rest[0].label.is_some() {
            return false;
        }
        let true_runs = [self.true_run(), self.truth.of(self.part.other(), self.series.notation)];
        let [own_matches, other_matches] = true_runs.map(|run| Alignment::new(rest, run).agreed);
        let starts_other_part = other_matches >= MIN_MATCHES && other_matches > own_matches;
        if starts_other_part {
            return true;
        }
        let starts_again = own_matches > 0;
        let is_a_last_round =
            |record: &Record| true_runs.iter().any(|run| run.last_value() == Some(record.value));
        self.printed.is_complete(self.true_run())
            && (starts_again || rest.iter().all(is_a_last_round))
    }

    /// The first value that differs, unless it may not be that round's value at all.
    fn wrong_value(&self) -> Result<RoundValue, Unreadable> {
        let wrong = &self.printed.rest()[0];
        if wrong.label.is_none() && self.printed.skips_rounds(self.true_run()) {
            return Err(Unreadable::SkipsRounds);
        }
        if self.series.notation == Notation::Layouts && self.transcript.has_doubtful_cuts() {
            return Err(Unreadable::UnevenRows);
        }
        self.check_that_it_is_the_count(wrong)?;
        let value = self.transcript.round_value(self.series.notation, wrong.value);
        // The grids of very long output are not all kept. An empty layout tells the report so.
        Ok(value.unwrap_or(RoundValue::Layout(Vec::new())))
    }

    /// Returns an error if the record's number may be some other tally, such as how many cells
    /// changed. That depends on its line's words, as in `alive: 5` (named), `total: 5` (neutral) and
    /// `flips: 5` (unfamiliar).
    fn check_that_it_is_the_count(&self, record: &Record) -> Result<(), Unreadable> {
        let is_the_count = match record.wording {
            Wording::Named => true,
            Wording::Neutral if record.label.is_some() => true,
            // A program with the right answer is unlikely to have had a wrong count, so its
            // unnumbered line probably counts something else.
            Wording::Neutral => !self.has_right_answer(),
            Wording::Unfamiliar => {
                // With unfamiliar words, enough earlier records must have been right. A right 0 does
                // not count, since every tally starts at 0.
                let agreeing = self.printed.records[..self.printed.agreed].iter();
                let alike =
                    agreeing.filter(|each| each.wording == record.wording && each.value > 0);
                alike.count() >= MIN_MATCHES && !self.has_right_answer()
            }
        };
        if is_the_count { Ok(()) } else { Err(Unreadable::Ambiguous(vec![record.line.clone()])) }
    }

    /// Whether the program may print only its last round, as in `Stable after round 5: 37`. A wrong
    /// value there does not show in which round it went wrong.
    fn may_be_last_round_alone(&self, has_final_answers: bool) -> bool {
        let true_run = self.true_run();
        let could_be_last = if self.series.notation == Notation::Layouts {
            // At most the input comes before it, and the program gives an answer too.
            has_final_answers && self.printed.round(self.printed.agreed) <= 1
        } else {
            // A run that goes on until it settles may end in any round. Otherwise the count has to be
            // the true last one.
            true_run.ends_by_repeating()
                || true_run.last_value() == Some(self.printed.rest()[0].value)
        };
        could_be_last && self.transcript.is_summary(self.series)
    }

    fn has_right_answer(&self) -> bool {
        self.possible_answers.iter().any(|answer| self.is_answer_to(self.part, answer.number))
    }

    fn is_answer_to(&self, part: Part, number: Option<i128>) -> bool {
        number.is_some() && number == self.truth.answer(part).map(i128::from)
    }

    /// The verdict on a finished program that states a wrong final answer, and no right one.
    fn wrong_answer(&self) -> Option<Agreement> {
        if !self.has_ended || self.has_right_answer() {
            return None;
        }
        // Unless its line names this part, the other part's right answer is taken to be for that part.
        let is_for_other_part = |number| self.is_answer_to(self.part.other(), number);
        let after_counts = self
            .answer_after_counts()
            .filter(|record| !is_for_other_part(Some(record.value.into())));
        let stated = self.possible_answers.iter().rfind(|answer| {
            self.transcript.is_plainly_stated(answer)
                && (answer.is_labelled || !is_for_other_part(answer.number))
        });
        let line = after_counts.map(|record| &record.line).or(stated.map(|answer| &answer.line))?;
        let right = self.truth.answer(self.part)?;
        Some(Agreement::WrongAnswer { line: line.clone(), right: Some(right) })
    }

    /// The program's first `length` rounds, or [`KEPT_ROUNDS`] at most. They end early at a round that
    /// the true run lacks, or at a grid that was not kept.
    fn values(&self, length: usize) -> Vec<(u64, RoundValue)> {
        let first = self.printed.rounds().take(length.min(KEPT_ROUNDS as usize));
        let within_run = first.take_while(|each| self.true_run().value(each.round).is_some());
        let values = within_run.map_while(|each| {
            Some((each.round, self.transcript.round_value(self.series.notation, each.value)?))
        });
        values.collect()
    }
}
