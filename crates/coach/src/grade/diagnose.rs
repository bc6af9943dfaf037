//! What a program's answers, taken together, say about it.

use itertools::Itertools;
use puzzle_core::{Answer, Day, Mistake, Part, Text};

use super::report::{Attempt, Hint, Mark};
use crate::solutions::{answer_on, mistakes_in, outcome};

pub(super) fn mistakes(day: &Day, attempts: &[Attempt]) -> Vec<(Part, &'static Mistake)> {
    let ran = attempts.iter().filter(|attempt| attempt.mark != Mark::Skipped).collect_vec();
    let all = Part::BOTH
        .into_iter()
        .flat_map(|part| mistakes_in(day, part).map(move |mistake| (part, mistake)));
    let has_failed = ran.iter().any(|attempt| attempt.mark != Mark::Right);
    all.filter(|&(part, mistake)| has_failed && fits(mistake, part, &ran)).collect()
}

/// A mistake fits if it gives every answer that the program gave, and accounts for a failure and
/// for most of what ran. A crash, or a time-out where the mistake would end, shows nothing.
fn fits(mistake: &Mistake, part: Part, ran: &[&Attempt]) -> bool {
    let (mut accounted, mut explains_a_failure) = (0, false);
    for attempt in ran {
        let mut graded = attempt.test.expected.iter().zip(&attempt.answers);
        let Some(((_, expected), printed)) = graded.find(|((graded, _), _)| *graded == part) else {
            continue;
        };
        // Of a run that did not end well, only a labelled line is surely an answer.
        let printed =
            printed.as_ref().filter(|printed| attempt.is_answered() || printed.is_labelled);
        if printed.is_none() && attempt.mark != Mark::OutOfTime {
            continue;
        }
        let text = Text::decode(attempt.test.input.clone());
        let Some(gives) = text.ok().and_then(|text| outcome(mistake, &text, part).ok()) else {
            continue;
        };
        match printed {
            Some(printed) if !printed.gives(&gives.to_string()) => return false,
            Some(printed) => explains_a_failure |= !printed.gives(expected),
            None if matches!(gives, Answer::Missing { .. }) => explains_a_failure = true,
            None => continue,
        }
        accounted += 1;
    }
    explains_a_failure && 2 * accounted > ran.len()
}

pub(super) fn hint(day: &Day, attempts: &[Attempt]) -> Option<Hint> {
    let spoke = attempts
        .iter()
        .filter(|attempt| {
            attempt.mark != Mark::Crashed && attempt.answers.iter().any(Option::is_some)
        })
        .collect_vec();
    let always = |sign: &dyn Fn(&Attempt) -> bool| {
        !spoke.is_empty() && spoke.iter().all(|attempt| sign(attempt))
    };
    let said = |attempt: &&Attempt| {
        let answers = attempt.answers.iter().flatten();
        answers.map(|printed| printed.number.ok_or(printed.line.clone())).collect_vec()
    };
    let gives_other_part = |attempt: &Attempt| {
        let ([(part, _)], [Some(printed)]) = (&attempt.test.expected[..], &attempt.answers[..])
        else {
            return false;
        };
        let other = answer_on(day, &String::from_utf8_lossy(&attempt.test.input), part.other());
        other.is_some_and(|answer| printed.gives(&answer.to_string()))
    };
    if attempts.iter().all(|attempt| attempt.mark == Mark::Crashed) {
        Some(Hint::AlwaysCrashes)
    } else if spoke.iter().map(said).all_equal()
        && !spoke.iter().map(|attempt| &attempt.test.expected).all_equal()
    {
        Some(Hint::SameAnswer)
    } else if always(&|attempt| attempt.mark == Mark::Unreadable) {
        Some(Hint::OneAnswer)
    } else if spoke.iter().any(|attempt| attempt.mark == Mark::Wrong) && always(&gives_other_part) {
        Some(Hint::OtherPart)
    } else {
        None
    }
}
