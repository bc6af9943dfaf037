//! From a number to all that gives it.

use std::cmp::Ordering;

use itertools::Itertools;
use puzzle_core::{Answer, Case, Day, Ending, Error, Frame, Mistake, Options, Part, Text};

use crate::compare::{End, Rounds};
use crate::solutions::{answer_on, mistakes_in, outcome};
use crate::{Subject, parallel};

/// How far past its end a loop is looked for.
const ROUNDS_OVER: u64 = 5;

/// A mistake's solver is slow, so its rounds are compared only up to this one.
const MAX_MATCHED_ROUNDS: u64 = 200;

/// How an answer stands in one part.
#[derive(Debug)]
pub struct Finding {
    /// The part.
    pub part: Part,
    /// Its right answer.
    pub right: Answer,
    /// The answer beside the right one, if there is an answer and the right one is a number.
    pub standing: Option<Ordering>,
    /// The mistakes that give a wrong answer, or every mistake if there is no answer.
    pub trials: Vec<Trial>,
    /// What else gives it.
    pub leads: Vec<Lead>,
    /// Why no mistake was tried, if none could be.
    pub untried: Option<String>,
}

/// What a mistake gives.
#[derive(Debug)]
pub struct Trial {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// Its answer on the input.
    pub gives: Answer,
    /// The smallest case that shows it, when it gives the answer in question.
    pub witness: Option<Witness>,
}

/// A case on which a mistake gives a wrong answer.
#[derive(Debug)]
pub struct Witness {
    /// The case.
    pub case: &'static Case,
    /// The right answer.
    pub right: Answer,
    /// The mistake's.
    pub mistaken: Answer,
}

/// Where a wrong number turns up in a right solution.
#[derive(Debug, PartialEq, Eq)]
pub enum Lead {
    /// It is the count in some rounds.
    Rounds {
        /// Those rounds, in order.
        rounds: Vec<u64>,
        /// The round that gives the right answer.
        last: u64,
    },
    /// It is the other part's answer.
    OtherPart,
    /// It is the example's answer.
    Example,
}

impl Finding {
    /// Whether the answer is right.
    pub fn is_right(&self) -> bool {
        self.standing == Some(Ordering::Equal)
    }
}

/// Judges `answer` in each of `parts`. If it is right in any, the others are left out.
pub fn why(subject: &Subject, parts: &[Part], answer: Option<i128>) -> Result<Vec<Finding>, Error> {
    let judged = parts.iter().map(|&part| judge(subject, part, answer));
    let mut findings: Vec<Finding> = judged.try_collect()?;
    if findings.iter().any(Finding::is_right) {
        findings.retain(Finding::is_right);
        return Ok(findings);
    }
    for finding in &mut findings {
        match trials(subject, finding.part, answer) {
            Ok(trials) => finding.trials = trials,
            Err(refusal) => finding.untried = Some(refusal.to_string()),
        }
        if let Some(answer) = answer {
            finding.leads = leads(subject, finding.part, answer)?;
        }
    }
    Ok(findings)
}

/// The known mistakes that give all the printed `rounds`, of which one has to be wrong.
pub fn matching_mistakes(subject: &Subject, rounds: &Rounds) -> Vec<&'static Mistake> {
    let (wrong_round, _) = rounds.read_as;
    let last =
        rounds.values.iter().map(|&(round, _)| round).rfind(|&round| round <= MAX_MATCHED_ROUNDS);
    if !matches!(rounds.end, End::Differs(_)) || last < Some(wrong_round) {
        return Vec::new();
    }
    let mut options = Options::default();
    options.rounds = last;
    let fits = |mistake: &&Mistake| {
        let Ok(puzzle) = (mistake.parse)(subject.text) else { return false };
        let Ok(mut frames) = puzzle.frames(rounds.part, &options) else { return false };
        let mut frame: Option<Box<dyn Frame>> = None;
        rounds.values.iter().take_while(|(round, _)| Some(*round) <= last).all(|(round, value)| {
            frame = frames.by_ref().find_or_last(|frame| frame.round() == *round).or(frame.take());
            frame.as_ref().is_some_and(|frame| match frame.round() == *round {
                true => value.is_in(&**frame),
                // Anything may follow a whole run, once its last round has shown the mistake.
                false if *round > wrong_round => true,
                false => frame.ending() == Some(Ending::Settled) && value.is_in(&**frame),
            })
        })
    };
    mistakes_in(subject.day, rounds.part).filter(fits).collect()
}

fn judge(subject: &Subject, part: Part, answer: Option<i128>) -> Result<Finding, Error> {
    let right = subject.puzzle.solve(part, &subject.options)?;
    let standing = match (&right, answer) {
        (Answer::Number(right), Some(answer)) => Some(answer.cmp(right)),
        (Answer::Text(right), Some(answer)) => right.parse().ok().map(|right| answer.cmp(&right)),
        _ => None,
    };
    Ok(Finding { part, right, standing, trials: Vec::new(), leads: Vec::new(), untried: None })
}

fn trials(subject: &Subject, part: Part, answer: Option<i128>) -> Result<Vec<Trial>, Error> {
    let Subject { day, text, options, .. } = *subject;
    if options.rounds.is_some() {
        return Err("mistakes are tried only on a whole run".into());
    }
    let trials = parallel::map(&mistakes_in(day, part).collect_vec(), |&mistake| {
        let gives = outcome(mistake, text, part)?;
        Ok::<_, Error>(match answer {
            None => Some(Trial { mistake, gives, witness: None }),
            Some(answer) => (gives == Answer::Number(answer)).then(|| Trial {
                mistake,
                gives,
                witness: witness(day, mistake, part),
            }),
        })
    });
    trials.into_iter().flatten_ok().collect()
}

/// A strict case is the last resort, since a right solution may fail it too.
fn witness(day: &Day, mistake: &Mistake, part: Part) -> Option<Witness> {
    let mut cases =
        day.cases.iter().sorted_by_key(|case| (Case::is_strict(case.name), case.text.len()));
    cases.find_map(|case| {
        let right = answer_on(day, case.text, part)?;
        let mistaken = outcome(mistake, &Text::new(case.text).ok()?, part).ok()?;
        (right != mistaken).then_some(Witness { case, right, mistaken })
    })
}

fn leads(subject: &Subject, part: Part, answer: i128) -> Result<Vec<Lead>, Error> {
    let Subject { day, puzzle, mut options, .. } = *subject;
    let mut leads = Vec::new();
    if puzzle.solve(part.other(), &options).ok() == Some(answer.into()) {
        leads.push(Lead::OtherPart);
    }
    if answer_on(day, day.example, part) == Some(answer.into()) {
        leads.push(Lead::Example);
    }
    // Round by round, a run that was made long on purpose would take many times as long again.
    if day.style.is_some() && options.rounds.is_none() {
        let last = puzzle.last_round(part, &options)?;
        options.rounds = Some(last + ROUNDS_OVER);
        let frames = puzzle.frames(part, &options)?;
        let matching = frames.filter(|frame| i128::from(frame.count()) == answer);
        let rounds = matching.map(|frame| frame.round()).collect_vec();
        leads.extend((!rounds.is_empty()).then_some(Lead::Rounds { rounds, last }));
    }
    Ok(leads)
}
