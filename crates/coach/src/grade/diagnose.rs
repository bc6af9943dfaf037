//! What a program's answers, taken together, say about it.

use itertools::Itertools;
use puzzle_core::{Answer, Day, Mistake, Options, Part, Text};

use super::report::{Attempt, Hint, Mark};
use crate::solutions::{answer_on, mistakes_in, outcome};
use crate::transcript::sentence::{abridged, sentences};

pub(super) fn mistakes(day: &Day, attempts: &[Attempt]) -> Vec<(Part, &'static Mistake)> {
    let ran = attempts.iter().filter(|attempt| attempt.mark != Mark::Skipped).collect_vec();
    let all = Part::BOTH
        .into_iter()
        .flat_map(|part| mistakes_in(day, part).map(move |mistake| (part, mistake)));
    let has_failed = ran.iter().any(|attempt| attempt.mark != Mark::Right);
    all.filter(|&(part, mistake)| has_failed && fits(mistake, part, &ran)).collect()
}

/// A mistake fits if it gives every answer that the program gave, and accounts for a failure and
/// for most of what ran. A crash shows nothing, nor do time-outs alone or where the mistake would end.
fn fits(mistake: &Mistake, part: Part, ran: &[&Attempt]) -> bool {
    let (mut accounted, mut has_answered, mut explains_a_failure) = (0, false, false);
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
        has_answered |= printed.is_some();
    }
    has_answered && explains_a_failure && 2 * accounted > ran.len()
}

pub(super) fn hint(day: &Day, attempts: &[Attempt]) -> Option<Hint> {
    let spoke = attempts
        .iter()
        .filter(|attempt| {
            !matches!(attempt.mark, Mark::Crashed | Mark::OutOfTime)
                && attempt.answers.iter().any(Option::is_some)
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
    } else if attempts.iter().all(|attempt| attempt.mark >= Mark::OutOfTime) {
        Some(Hint::NeverEnds)
    } else if spoke.iter().all(|attempt| attempt.mark == Mark::Right) {
        None
    } else if always(&gives_other_part) {
        Some(Hint::OtherPart)
    } else if always(&|attempt| is_off_by(day, attempt, -1)) {
        Some(Hint::StopsEarly)
    } else if always(&|attempt| is_off_by(day, attempt, 1)) {
        Some(Hint::RunsOver)
    } else if always(&has_answers_somewhere) {
        Some(Hint::Misread)
    } else if spoke.iter().map(said).all_equal()
        && !spoke.iter().map(|attempt| &attempt.test.expected).all_equal()
    {
        Some(Hint::SameAnswer)
    } else {
        always(&|attempt| attempt.mark == Mark::Unreadable).then_some(Hint::OneAnswer)
    }
}

/// Whether each answer is right, or else the count so many rounds from the last.
fn is_off_by(day: &Day, attempt: &Attempt, rounds: i64) -> bool {
    let count = |part| {
        let text = day.style.and(Text::decode(attempt.test.input.clone()).ok())?;
        let (puzzle, mut options) = ((day.parse)(&text, &mut Vec::new()).ok()?, Options::default());
        options.rounds = Some(puzzle.last_round(part, &options).ok()?.checked_add_signed(rounds)?);
        Some(puzzle.last_frame(part, &options).ok()?.count().to_string())
    };
    attempt.test.expected.iter().zip(&attempt.answers).all(|((part, expected), printed)| {
        let gives = |answer: &str| printed.as_ref().is_some_and(|printed| printed.gives(answer));
        gives(expected) || count(*part).is_some_and(|count| gives(&count))
    })
}

fn has_answers_somewhere(attempt: &Attempt) -> bool {
    let sentences = attempt.stdout.iter().flat_map(|line| sentences(&abridged(line)));
    let mut numbers = sentences.flat_map(|sentence| sentence.numbers);
    attempt
        .test
        .expected
        .iter()
        .all(|(_, right)| numbers.any(|number| number.to_string() == *right))
}
