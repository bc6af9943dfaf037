//! From the lines so far to a verdict.

use itertools::Itertools;
use puzzle_core::{Error, Frame, Mistake, Part, Puzzle, Style};

use super::finals::Finals;
use super::flaw;
use super::policy::{self, Context};
use super::reading::{Outcome, Reading, Runs};
use super::verdict::{Difference, End, Flaw, Rounds, Unreadable, Verdict};
use crate::transcript::layouts::Layouts;
use crate::transcript::sentence::{abridged, sentences};
use crate::transcript::series::{Counts, Kind};
use crate::{Subject, why::why};

/// A program that prints the last round more often than this is not just making sure of it.
const MAX_REPEATS: usize = 3;
/// A layout with so many times more wrong cells than another does not fit as well.
const FAR_LESS_ALIKE: usize = 10;

pub(super) struct Judge<'a> {
    subject: Subject<'a>,
    part: Part,
    counts: Counts,
    count_runs: Runs<'a>,
    layouts: Option<Layouts>,
    layout_runs: Runs<'a>,
    finals: Finals,
}

/// How far the output has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// Whether further output is unlikely to change the verdict.
    pub(super) is_decided: bool,
    /// The most rounds that it has of either part.
    pub(super) rounds: usize,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        subject: &Subject<'a>,
        part: Part,
        style: &'static Style,
        input: &dyn Frame,
        mistaken: &'a [(&'static Mistake, Box<dyn Puzzle>)],
    ) -> Self {
        let [count_runs, layout_runs] =
            [Kind::Counts, Kind::Layouts].map(|kind| Runs::new(subject, part, mistaken, kind));
        let (counts, layouts) = (Counts::new(style, subject.number), Layouts::new(style, input));
        Self {
            subject: *subject,
            part,
            counts,
            count_runs,
            layouts,
            layout_runs,
            finals: Finals::default(),
        }
    }

    pub(super) fn read(&mut self, line: &str) {
        if self.layouts.as_mut().is_some_and(|layouts| layouts.read(line)) {
            return;
        }
        let line = &abridged(line);
        let whole = sentences(line);
        whole.iter().for_each(|sentence| self.finals.add(line, sentence, self.subject.number));
        // `1,337` may be a round and its count.
        let split =
            if line.contains(',') { sentences(&line.replace(',', " ")) } else { Vec::new() };
        let split = split.iter().filter(|sentence| !whole.contains(sentence));
        split.chain(&whole).for_each(|sentence| self.counts.add(sentence));
    }

    /// The best readings of the layouts, and of each series of counts.
    fn readings(&self) -> Vec<Vec<Reading<'_>>> {
        let guesses = self.layouts.iter().flat_map(Layouts::all);
        let layouts = policy::best_cut(guesses.map(|series| self.layout_runs.readings(series)));
        let counts = self.counts.all().map(|series| policy::best(self.count_runs.readings(series)));
        [layouts].into_iter().chain(counts).collect()
    }

    fn context(&self) -> Context {
        let Runs { right, other_part, .. } = &self.count_runs;
        Context {
            has_right_answer: self.finals.has(self.part, right.result()),
            first_answer: if self.part == Part::One { right.result() } else { other_part.result() },
            last_round: right.last(),
        }
    }

    pub(super) fn standing(&mut self) -> Standing {
        let readings = self.readings();
        let is_decided = match policy::choose(&readings, &self.context()) {
            Some([best, ..]) => match best.other_part {
                // This part's rounds may be still to come.
                Some(walk) => walk.agreed > walk.explained + 1 + MAX_REPEATS,
                None => best.outcome != Outcome::Short,
            },
            _ => self.layouts.as_ref().is_some_and(|layouts| layouts.other_width.is_some()),
        };
        let walks =
            readings.iter().flatten().map(|reading| reading.other_part.unwrap_or(reading.walk));
        let rounds = walks.map(|walk| walk.explained).max().unwrap_or(0);
        if let Some(layouts) = &mut self.layouts {
            // A true layout can be made again, so a long output need not fill the memory.
            let known = self.layout_runs.right.known();
            layouts.cells.retain(|fingerprint, _| !known.contains_key(fingerprint));
        }
        Standing { is_decided, rounds }
    }

    /// The verdict on output that has ended, or else on output that is still coming.
    pub(super) fn verdict(mut self, has_ended: bool) -> Result<Verdict, Error> {
        self.layouts.iter_mut().filter(|_| has_ended).for_each(Layouts::interrupt);
        let (readings, context) = (self.readings(), self.context());
        let Some(tied @ [best, ..]) = policy::choose(&readings, &context) else {
            return self.without_rounds(&readings, has_ended);
        };
        let right = &self.runs(best).right;
        let repeats = best.walk.round.map_or(0, |round| round.saturating_sub(right.last()));
        let labelled = self.finals.labelled(self.part);
        let end = match (best.outcome, labelled.zip(self.count_runs.right.result())) {
            (Outcome::Complete, _) if !has_ended && repeats > MAX_REPEATS as u64 => End::NeverStops,
            (Outcome::Complete, Some((printed, count)))
                if has_ended && !context.has_right_answer =>
            {
                End::OtherAnswer(printed, count)
            }
            (Outcome::Complete, _) => End::Complete,
            (Outcome::Short, _) if context.has_right_answer => End::RightAnswer,
            (Outcome::Differs, _) => End::Differs {
                differences: self.differences(tied),
                mistakes: best.mistakes.clone(),
                is_other_part: best
                    .other_part
                    .is_some_and(|walk| walk.reaches_end(&self.runs(best).other_part)),
                may_be_result: best.series.kind == Kind::Layouts
                    && best.walk.explained == 0
                    && best.mistakes.is_empty()
                    && best.items().len() == best.walk.agreed + 1,
            },
            _ => End::Short,
        };
        let agreed = best.walk.round.map(|round| round.min(right.last()));
        Ok(Verdict::Rounds(Rounds {
            kind: best.series.kind,
            numbering: best.numbering,
            agreed,
            end,
        }))
    }

    fn runs(&self, reading: &Reading) -> &Runs<'a> {
        match reading.series.kind {
            Kind::Counts => &self.count_runs,
            Kind::Layouts => &self.layout_runs,
        }
    }

    /// A difference for each round that the readings name, but for those that are far less alike.
    fn differences(&self, tied: &[Reading]) -> Vec<Difference> {
        let all = tied.iter().filter_map(|reading| self.difference(reading));
        let mut all = all.unique_by(|difference| difference.round).collect_vec();
        let cells =
            |it: &Difference| if let Flaw::Cell { others, .. } = it.flaw { others + 1 } else { 1 };
        let fewest = all.iter().map(cells).min().unwrap_or(0);
        all.retain(|difference| cells(difference) <= FAR_LESS_ALIKE * fewest);
        all
    }

    fn difference(&self, reading: &Reading) -> Option<Difference> {
        let (run, round) = (&self.runs(reading).right, reading.walk.difference?);
        let yours = reading.items()[reading.walk.agreed].value;
        if reading.series.kind == Kind::Counts {
            return Some(Difference {
                round,
                flaw: Flaw::Count { yours, expected: run.value(round)? },
            });
        }
        let kept = self.layouts.as_ref()?.cells.get(&yours).cloned();
        let yours = kept.or_else(|| run.frame(*run.known().get(&yours)?)?.states())?;
        Some(Difference { round, flaw: flaw::in_layout(&yours, run, round)? })
    }

    fn without_rounds(&self, readings: &[Vec<Reading>], has_ended: bool) -> Result<Verdict, Error> {
        let answers = self.finals.sure(self.part, self.context().first_answer);
        if has_ended && !answers.is_empty() {
            let judged = answers.into_iter().map(|(part, printed)| {
                let finding = why(&self.subject, &[part], printed.number)?.remove(0);
                Ok((printed, finding))
            });
            return judged.collect::<Result<_, _>>().map(Verdict::Answers);
        }
        let has = |outcome| {
            readings
                .iter()
                .flatten()
                .any(|reading| reading.outcome == outcome && reading.series.is_familiar)
        };
        Ok(Verdict::Unreadable(
            match self.layouts.as_ref().and_then(|layouts| layouts.other_width) {
                Some(width) => Unreadable::OtherWidth(width),
                None if has(Outcome::Skips) => Unreadable::Skips,
                None if has(Outcome::Beyond) => Unreadable::Beyond,
                None => Unreadable::NoRounds,
            },
        ))
    }
}
