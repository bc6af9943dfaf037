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

/// Finds the known mistakes that give all the printed `rounds`. Right rounds match no mistake.
pub fn matching_mistakes(subject: &Subject, rounds: &Rounds) -> Vec<&'static Mistake> {
    let printed: Vec<PrintedRound> = (rounds.values.iter())
        .map(|(round, value)| PrintedRound { round: *round, value: value.as_number() })
        .take_while(|printed| printed.round <= LAST_COMPARED_ROUND)
        .collect();
    let wrong_round = rounds.quoted.round;
    let last_compared = printed.last().map(|last| last.round);
    let has_wrong_round = matches!(rounds.agreement, Agreement::Differs(_));
    let reaches_wrong_round = last_compared.is_some_and(|last| last >= wrong_round);
    if !has_wrong_round || !reaches_wrong_round {
        return Vec::new();
    }

    let mut options = Options::default();
    options.rounds = last_compared;
    let gives_these_rounds = |mistake: &&Mistake| {
        let Ok(puzzle) = (mistake.parse)(subject.text) else { return false };
        let run = SolverRun::new(&*puzzle, rounds.part, options, rounds.notation);
        let matched = match_rounds(printed.iter().copied(), |round| run.value(round));
        match printed.get(matched.agreed) {
            None => true,
            // A mismatch is allowed only after the wrong round and past the end of the mistake's run,
            // where the program may be printing an answer or the other part.
            Some(next) => next.round > wrong_round && next.round > run.last(),
        }
    };
    mistakes_in(subject.day, rounds.part).filter(gives_these_rounds).collect()
}
