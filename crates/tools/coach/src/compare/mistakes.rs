//! Finds the known mistakes that give exactly the rounds that a program printed, for `diff` to name.
//!
//! Say that the program printed 71, 30 and 55, and round 2 is the first that is wrong. A mistake that
//! gives 71, 30 and 55 matches. A mistake that gives 71, 30 and 54 does not, although it has the same
//! first wrong round.

use puzzle_core::{Mistake, Options};

use super::matcher::{PrintedRound, match_rounds};
use super::solver_run::SolverRun;
use super::verdict::{Agreement, Rounds};
use crate::solutions::{Subject, mistakes_in};

/// A mistake's solver is slow, so its rounds are compared only up to this one.
const LAST_COMPARED_ROUND: u64 = 200;

/// Finds the known mistakes that give the printed `rounds`, up to round 200. There are
/// none if no round up to that one is wrong.
pub fn matching_mistakes(subject: &Subject, rounds: &Rounds) -> Vec<&'static Mistake> {
    let Agreement::Differs(_) = rounds.agreement else { return Vec::new() };
    // A verdict with a difference quotes the first round that differs.
    let wrong_round = rounds.quoted.round;
    let printed: Vec<PrintedRound> = (rounds.values.iter())
        .map(|(round, value)| PrintedRound { round: *round, value: value.as_number() })
        .take_while(|printed| printed.round <= LAST_COMPARED_ROUND)
        .collect();
    let last_compared = printed.last().map(|last| last.round);
    if last_compared.is_none_or(|last| last < wrong_round) {
        return Vec::new();
    }

    let mut options = Options::default();
    options.rounds = last_compared;
    let gives_these_rounds = |mistake: &&Mistake| {
        let Ok(puzzle) = (mistake.parse)(subject.text) else { return false };
        let run = SolverRun::new(&*puzzle, rounds.part, options, rounds.notation);
        let matched = match_rounds(printed.iter().copied(), |round| run.value(round));
        let first_mismatch = printed.get(matched.agreed);
        match first_mismatch {
            None => true,
            // A mismatch is allowed only after the wrong round and past the end of the mistake's run,
            // where the program may be printing an answer or the other part.
            Some(next) => next.round > wrong_round && next.round > run.last(),
        }
    };
    mistakes_in(subject.day, rounds.part).filter(gives_these_rounds).collect()
}
