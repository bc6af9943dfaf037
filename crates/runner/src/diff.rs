//! The `diff` command: where somebody's own rounds depart from the rules.
//!
//! Their output may hold layouts, numbered counts and bare counts. Each kind is followed on its own
//! [`Track`], and the first of those kinds that appears at all gives the verdict.

mod explain;
mod recognise;
mod stream;
mod track;

use std::path::Path;

use puzzle_core::Error;

use crate::cli::Show;
use crate::console::{self, Status};
use crate::input::Subject;
use crate::progress::without_bar;
use recognise::{Item, Recogniser};
use stream::Lines;
use track::Track;

/// After a verdict that later output could still overturn, read this many more lines at most.
const LINES_OF_GRACE: usize = 10_000;
/// An endless stream of other text is refused after this many lines in a row, or bytes.
const MAX_IGNORED: (usize, usize) = (1_000_000, 32 << 20);

pub(crate) fn diff(show: &Show, mine: &Path) -> Result<Status, Error> {
    if mine == "-" && show.choice.file.as_ref().is_some_and(|file| file == "-") {
        return Err("the input and --mine cannot both be standard input".into());
    }
    let subject = Subject::load(show)?;
    let options = without_bar(show.choice.rounds);
    let start =
        subject.puzzle.frames(subject.part, &options)?.next().ok_or("the run has no rounds")?;
    let mut recogniser = Recogniser::new(subject.style, start.size(), subject.part);
    let mut lines = Lines::open(mine)?;
    // Layouts, numbered counts and bare counts.
    let mut tracks: [Option<Track>; 3] = [None, None, None];
    let top_rank = usize::from(start.size().is_none());
    let (mut ignored, mut grace) = ((0, 0), LINES_OF_GRACE);

    while grace > 0 && !tracks[top_rank].as_ref().is_some_and(Track::has_failed) {
        let leader = tracks.iter().flatten().next();
        let decided = leader.is_some_and(|track| track.has_failed() || track.is_finished());
        // Numbers that have never agreed may be no counts at all, so the rounds are worth a wait.
        let line = lines.next(decided && leader.is_some_and(Track::has_agreed))?;
        let item = match &line {
            Some(line) => recogniser.read(line),
            None => recogniser.finish().filter(|_| !decided),
        };
        let rank = match item {
            Some(Item::Layout(_)) => Some(0),
            // `Day 24: 2208` names the puzzle, unless it comes in its turn.
            Some(Item::Numbered { label, .. }) => (label != u64::from(show.day.number)
                || tracks[1].as_ref().is_some_and(|track| track.expects(label)))
            .then_some(1),
            Some(Item::Bare(_)) => Some(2),
            None => None,
        };
        if let Some((item, rank)) = item.zip(rank) {
            let track = match &mut tracks[rank] {
                Some(track) => track,
                unused => unused.insert(Track::new(&subject, &options, &item)?),
            };
            if track.follow(item) {
                ignored = (0, 0);
            }
        }
        let Some(line) = line else { break };
        if !decided {
            grace = LINES_OF_GRACE;
        } else if tracks[0].is_some() || !recogniser.is_within_layout() {
            grace -= 1;
        }
        if !recogniser.is_within_layout() {
            ignored = (ignored.0 + 1, ignored.1 + line.len());
        }
        if !decided && (ignored.0 > MAX_IGNORED.0 || ignored.1 > MAX_IGNORED.1) {
            let limit =
                format!("the limit of {} lines or {} MiB", MAX_IGNORED.0, MAX_IGNORED.1 >> 20);
            return Err(format!("{}: no new round within {limit}", lines.name).into());
        }
    }

    let Some(track) = tracks.into_iter().flatten().next() else {
        return Err(
            format!("{}: found no rounds; expected {}", lines.name, recogniser.expected()).into()
        );
    };
    let (report, status) = explain::verdict(track, &subject, &options)?;
    Ok(console::print(&report)?.max(status))
}
