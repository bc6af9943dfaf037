//! What a series amounts to, read in one way.

use itertools::Itertools;
use puzzle_core::{Mistake, Options, Part, Puzzle};

use super::run::{HORIZON, Run};
use super::walk::{Numbering, Walk};
use crate::Subject;
use crate::transcript::series::{Item, Kind, Series};

/// A series is tried from at most this many of its items.
const MAX_STARTS: usize = 8;

/// The runs that one kind of series is held against.
pub(super) struct Runs<'a> {
    pub(super) right: Run<'a>,
    pub(super) other_part: Run<'a>,
    mistaken: Vec<(&'static Mistake, Run<'a>)>,
}

pub(super) struct Reading<'a> {
    pub(super) series: &'a Series,
    /// The items before this one are something else.
    pub(super) start: usize,
    pub(super) numbering: Numbering,
    pub(super) walk: Walk,
    pub(super) outcome: Outcome,
    /// The mistakes that give exactly these items, if they differ from the right ones.
    pub(super) mistakes: Vec<&'static Mistake>,
    /// How many items they account for.
    pub(super) mistaken: usize,
    /// The same items along the other part's run, if they are that run so far.
    pub(super) other_part: Option<Walk>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Complete,
    Short,
    Differs,
    /// The items are true rounds, but some are left out and nothing says which.
    Skips,
    /// The first item is for a round that the run does not have.
    Beyond,
}

impl<'a> Runs<'a> {
    pub(super) fn new(
        subject: &Subject<'a>,
        part: Part,
        mistaken: &'a [(&'static Mistake, Box<dyn Puzzle>)],
        kind: Kind,
    ) -> Self {
        let [right, other_part] =
            [part, part.other()].map(|part| Run::new(subject.puzzle, part, subject.options, kind));
        // The plain solvers are slow, and a mistake may never end.
        let mut brief = Options::default();
        brief.rounds = Some(subject.options.rounds.map_or(HORIZON, |rounds| rounds.min(HORIZON)));
        let mistaken = mistaken
            .iter()
            .map(|(mistake, puzzle)| (*mistake, Run::new(&**puzzle, part, brief, kind)));
        Self { right, other_part, mistaken: mistaken.collect() }
    }

    /// Every reading, the likeliest first. A run may start wherever an item looks like a start.
    pub(super) fn readings<'s>(&self, series: &'s Series) -> Vec<Reading<'s>> {
        let items = &series.items;
        let starts = (0..items.len()).filter(|&at| match items[at].label {
            _ if at == 0 => true,
            Some(label) => Some(label) <= items[at - 1].label,
            None => self.opens_a_run(items[at]),
        });
        let numbered = |start: usize| {
            let numberings = Numbering::possible(&items[start..]).iter();
            let walks = numberings
                .map(|&it| (it, Walk::new(&self.right, &items[start..], it)))
                .collect_vec();
            let most = walks.iter().map(|(_, walk)| walk.agreed).max().unwrap_or(0);
            walks
                .into_iter()
                .map(move |(numbering, walk)| self.read(series, start, numbering, walk, most))
        };
        starts.take(MAX_STARTS).flat_map(numbered).collect()
    }

    /// Another run counts only if it agrees with more than the `most` items that the right one does
    /// under any numbering.
    fn read<'s>(
        &self,
        series: &'s Series,
        start: usize,
        numbering: Numbering,
        walk: Walk,
        most: usize,
    ) -> Reading<'s> {
        let items = &series.items[start..];
        let follows = |run: &Run| {
            let along = Walk::new(run, items, numbering);
            // What comes after the whole of a run may be anything.
            let is_whole = || along.agreed == items.len() || along.reaches_end(run);
            (along.agreed > most && is_whole()).then_some(along)
        };
        // Trying the mistakes is slow.
        let latest_start = if walk.agreed > 0 || series.is_familiar { HORIZON } else { 1 };
        let is_promising = items[0].label.is_none_or(|label| label <= latest_start);
        let (mut mistakes, mut mistaken, mut other_part) = (Vec::new(), 0, None);
        if walk.difference.is_some() && is_promising {
            let fitting =
                self.mistaken.iter().filter_map(|(it, run)| Some((*it, follows(run)?.agreed)));
            for (mistake, agreed) in fitting.max_set_by_key(|&(_, agreed)| agreed) {
                mistakes.push(mistake);
                mistaken = agreed;
            }
            other_part = follows(&self.other_part);
        }
        let rest = &items[walk.agreed..];
        let outcome = match walk.difference {
            None if walk.agreed == 0 => Outcome::Beyond,
            None if walk.reaches_end(&self.right) => Outcome::Complete,
            None => Outcome::Short,
            Some(_) if rest[0].label.is_some() => Outcome::Differs,
            Some(round)
                if round > self.right.last()
                    && self.is_afterword(series, rest, round, !mistakes.is_empty()) =>
            {
                Outcome::Complete
            }
            Some(round)
                if mistakes.is_empty() && other_part.is_none() && self.skips(rest, round) =>
            {
                Outcome::Skips
            }
            Some(_) => Outcome::Differs,
        };
        if outcome == Outcome::Complete {
            (mistakes, mistaken, other_part) = Default::default();
        }
        Reading { series, start, numbering, walk, outcome, mistakes, mistaken, other_part }
    }

    fn opens_a_run(&self, item: Item) -> bool {
        [0, 1].into_iter().any(|round| self.right.value(round) == Some(item.value))
    }

    fn is_result(&self, item: &Item) -> bool {
        [&self.right, &self.other_part].iter().any(|run| run.result() == Some(item.value))
    }

    /// Whether what follows a whole run, from `round` on, is something other than more rounds.
    fn is_afterword(
        &self,
        series: &Series,
        rest: &[Item],
        round: u64,
        fits_a_mistake: bool,
    ) -> bool {
        let is_run = |run: &Run| {
            Numbering::possible(rest).iter().map(|&numbering| Walk::new(run, rest, numbering)).any(
                |walk| {
                    walk.reaches_end(run)
                        && rest.len() - walk.agreed <= 2
                        && rest[walk.agreed..].iter().all(|item| self.is_result(item))
                },
            )
        };
        let could_be_answers = series.kind == Kind::Counts && rest.len() <= 2;
        let is_right = is_run(&self.right)
            || is_run(&self.other_part)
            || (could_be_answers && rest.iter().all(|item| self.is_result(item)));
        let has_repeated = round > self.right.last() + 1;
        is_right
            || (series.is_alone
                && !fits_a_mistake
                && (has_repeated || could_be_answers || self.opens_a_run(rest[0])))
    }

    /// Whether the items are only inputs and results, or else true rounds that come after `round`.
    fn skips(&self, rest: &[Item], mut round: u64) -> bool {
        let is_landmark =
            |item: &Item| self.right.value(0) == Some(item.value) || self.is_result(item);
        let mut is_later = |item: &Item| {
            let found = (round + 1..round + HORIZON)
                .find(|&later| self.right.value(later) == Some(item.value));
            found.inspect(|&later| round = later).is_some()
        };
        (rest.len() <= 4 && rest.iter().all(is_landmark)) || rest.iter().all(&mut is_later)
    }
}
