//! Gives the verdict on the lines that have been chosen as a program's rounds.
//!
//! The rounds agree with the true run up to some point. What comes next decides the verdict:
//!
//! ```text
//! a round that is wrong                              Differs
//! the last round, again and again                    NeverStops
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
use super::answers;
use super::choose::{Candidate, choose};
use super::solver_run::{KEPT_ROUNDS, SolverRun, TrueRuns};
use super::verdict::{Agreement, QuotedLine, Rounds, Unreadable, Verdict};
use crate::transcript::Transcript;
use crate::transcript::answers::Printed;
use crate::transcript::series::{Notation, Record, RoundValue, Series, Wording};

/// A program that repeats the last round more often than this is taken never to stop.
const MAX_REPEATS: u64 = 3;

/// Which part the output is taken to be.
#[derive(Clone, Copy)]
pub(super) struct PartChoice {
    pub(super) part: Part,
    /// Whether the user left it open, so that the other part is taken if it agrees for longer.
    pub(super) may_change: bool,
}

/// Judges the output so far. If it has not ended, it was cut off or is still arriving.
pub(super) fn judge(
    transcript: &Transcript,
    truth: &TrueRuns,
    choice: PartChoice,
    has_ended: bool,
) -> Verdict {
    let answers = match has_ended {
        true => answers::without_rounds(transcript, truth, choice.part),
        false => Vec::new(),
    };
    let rounds = choose(transcript, truth, choice.part).and_then(|chosen| {
        Comparison::new(transcript, truth, chosen, choice, has_ended).rounds(!answers.is_empty())
    });
    match rounds {
        Ok(rounds) => Verdict::Rounds(rounds),
        Err(cause)
            if (cause.leaves_only_answers() || transcript.is_noisy()) && !answers.is_empty() =>
        {
            Verdict::Answers(answers)
        }
        Err(cause) => Verdict::Unreadable(cause),
    }
}

/// A program's run beside the true run of one part.
struct Comparison<'a, 'puzzle> {
    transcript: &'a Transcript,
    truth: &'a TrueRuns<'puzzle>,
    part: Part,
    series: &'a Series,
    /// The records of `series` that are this part's run.
    run: Alignment<'a>,
    /// Whether the other part agrees for longer, although this one was asked for.
    suits_other_part: bool,
    /// The lines besides the rounds that may be this part's final answer.
    answers: Vec<Printed>,
    has_ended: bool,
}

impl<'a, 'puzzle> Comparison<'a, 'puzzle> {
    fn new(
        transcript: &'a Transcript,
        truth: &'a TrueRuns<'puzzle>,
        Candidate { series, own, other }: Candidate<'a>,
        choice: PartChoice,
        has_ended: bool,
    ) -> Self {
        let changes_part = choice.may_change && other.agreed > own.agreed;
        let (part, run) =
            if changes_part { (choice.part.other(), other) } else { (choice.part, own) };
        let suits_other_part = other.agreed > run.agreed;
        let last_right = &run.records[run.agreed.saturating_sub(1)];
        let answers = answers::beside_rounds(transcript, series, last_right, part);
        Self { transcript, truth, part, series, run, suits_other_part, answers, has_ended }
    }

    fn true_run(&self) -> &SolverRun<'puzzle> {
        self.truth.of(self.part, self.series.notation)
    }

    /// Puts the verdict together. `has_answers` says whether there are answers to judge instead.
    fn rounds(&self, has_answers: bool) -> Result<Rounds, Unreadable> {
        let agreement = self.agreement()?;
        let differs = matches!(agreement, Agreement::Differs(_));
        if differs && self.may_be_only_a_result(has_answers) {
            return Err(Unreadable::NoRounds);
        }
        let quoted = if differs { self.run.agreed } else { 0 };
        let record = &self.run.records[quoted];
        Ok(Rounds {
            part: self.part,
            fits_other_part: differs && self.suits_other_part,
            notation: self.series.notation,
            quoted: QuotedLine {
                line: record.line.clone(),
                round: self.run.round(quoted),
                count: (self.series.notation != Notation::Layouts).then_some(record.value),
            },
            values: self.values(if differs { self.run.records.len() } else { self.run.agreed }),
            agreed: self.run.reached(),
            agreement,
        })
    }

    /// Decides what follows the rounds that agree, by the table at the top of this file.
    fn agreement(&self) -> Result<Agreement, Unreadable> {
        if self.run.differs && self.answer_among_counts().is_none() && !self.another_run_follows() {
            return self.wrong_value().map(Agreement::Differs);
        }
        let reached = self.run.reached().ok_or(Unreadable::PastTheEnd)?;
        if !self.has_ended && reached > self.true_run().last() + MAX_REPEATS {
            return Ok(Agreement::NeverStops);
        }
        if self.run.is_complete(self.true_run()) {
            return Ok(self.wrong_answer().unwrap_or(Agreement::Complete));
        }
        if self.has_right_answer() {
            return Ok(Agreement::RightAnswer);
        }
        if !self.has_ended {
            return Ok(Agreement::CutOff);
        }
        self.check_that_it_is_the_count(&self.run.records[self.run.agreed - 1])?;
        Ok(Agreement::Short)
    }

    /// The program's final answer, if it is one more lone number after a whole run of lone counts.
    fn answer_among_counts(&self) -> Option<&Record> {
        let [extra] = self.run.rest() else { return None };
        let follows_counts = self.series.notation == Notation::Counts && self.run.differs;
        (follows_counts && self.run.is_complete(self.true_run())).then_some(extra)
    }

    /// Whether the records that do not agree are the start of another run, or only right results.
    fn another_run_follows(&self) -> bool {
        let rest = self.run.rest();
        // Numbered records have been cut into runs already.
        if rest[0].label.is_some() {
            return false;
        }
        let runs = [self.true_run(), self.truth.of(self.part.other(), self.series.notation)];
        let [as_own_part, as_other_part] = runs.map(|run| Alignment::new(rest, run).agreed);
        if as_other_part >= MIN_MATCHES && as_other_part > as_own_part {
            return true;
        }
        let is_result = |record: &Record| runs.iter().any(|run| run.result() == Some(record.value));
        self.run.is_complete(self.true_run()) && (as_own_part > 0 || rest.iter().all(is_result))
    }

    /// The first value that differs, unless it may not be that round's value at all.
    fn wrong_value(&self) -> Result<RoundValue, Unreadable> {
        let wrong = &self.run.rest()[0];
        if wrong.label.is_none() && self.run.skips_rounds(self.true_run()) {
            return Err(Unreadable::SkipsRounds);
        }
        if self.series.notation == Notation::Layouts && self.transcript.has_doubtful_cuts() {
            return Err(Unreadable::UnevenRows);
        }
        self.check_that_it_is_the_count(wrong)?;
        let value = self.transcript.round_value(self.series.notation, wrong.value);
        Ok(value.unwrap_or(RoundValue::Layout(Vec::new())))
    }

    /// Returns an error if the record's number may be some other tally, such as how many cells
    /// changed.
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
                let right = self.run.records[..self.run.agreed].iter();
                let alike = right.filter(|each| each.wording == record.wording && each.value > 0);
                alike.count() >= MIN_MATCHES && !self.has_right_answer()
            }
        };
        if is_the_count { Ok(()) } else { Err(Unreadable::Ambiguous(vec![record.line.clone()])) }
    }

    /// Whether the wrong record may be the run's last round on its own, which does not show where
    /// the run went wrong.
    fn may_be_only_a_result(&self, has_answers: bool) -> bool {
        let truth = self.true_run();
        let could_be_last = match self.series.notation {
            Notation::Layouts => has_answers && self.run.round(self.run.agreed) <= 1,
            _ => {
                // A run that goes on until it settles may end in any round.
                let runs_until_settled = truth.value(truth.last() + 1).is_some();
                runs_until_settled || truth.result() == Some(self.run.rest()[0].value)
            }
        };
        could_be_last && self.transcript.is_summary(self.series)
    }

    fn has_right_answer(&self) -> bool {
        self.answers.iter().any(|answer| self.is_answer_to(self.part, answer.number))
    }

    fn is_answer_to(&self, part: Part, number: Option<i128>) -> bool {
        number.is_some() && number == self.truth.answer(part).map(i128::from)
    }

    /// The verdict on a finished program that states a wrong final answer, and no right one.
    fn wrong_answer(&self) -> Option<Agreement> {
        if !self.has_ended || self.has_right_answer() {
            return None;
        }
        // Without a label, the other part's answer is taken to be for that part.
        let is_for_other_part = |number| self.is_answer_to(self.part.other(), number);
        let extra = self.answer_among_counts();
        let extra = extra.filter(|record| !is_for_other_part(Some(record.value.into())));
        let stated = self.answers.iter().rfind(|answer| {
            self.transcript.is_plainly_stated(answer)
                && (answer.is_labelled || !is_for_other_part(answer.number))
        });
        let line = extra.map(|record| &record.line).or(stated.map(|answer| &answer.line))?;
        let right = self.truth.answer(self.part)?;
        Some(Agreement::WrongAnswer { line: line.clone(), right: Some(right) })
    }

    /// The program's first `length` rounds, as far as they were kept and the true run has them too.
    fn values(&self, length: usize) -> Vec<(u64, RoundValue)> {
        let printed = self.run.rounds().take(length.min(KEPT_ROUNDS as usize));
        let within_run = printed.take_while(|each| self.true_run().value(each.round).is_some());
        let values = within_run.map_while(|each| {
            Some((each.round, self.transcript.round_value(self.series.notation, each.value)?))
        });
        values.collect()
    }
}
