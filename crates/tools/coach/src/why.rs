//! Explains a rejected answer, for the `why` and `diff` commands. It says whether the answer is right,
//! and if not, what gives that number:
//!
//! - A *mistake*, which is a known bug that the day has a solver for.
//! - A *coincidence*: the number is the count of another round, the other part's answer, or the answer
//!   to the example.
//!
//! ```text
//! asked     is 2088 the answer to part 2?
//! Finding   it is too low; no mistake gives it; it is the count of round 99, and the last round is 100
//! ```

use std::cmp::Ordering;

use itertools::Itertools;
use puzzle_core::{Answer, Case, Day, Error, Mistake, Part, Text};

use crate::parallel;
use crate::solutions::{Subject, answer_on, mistakes_in, outcome};

/// How many rounds past the last are searched for a count, in case a program runs a few too many.
const ROUNDS_OVER: u64 = 5;

/// What is known about the user's answer in one part.
#[derive(Debug)]
pub struct Finding {
    /// The part.
    pub part: Part,
    /// The user's answer, if they gave one.
    pub answer: Option<String>,
    /// How the user's answer compares with the right one, if they gave an answer.
    pub judgement: Option<Judgement>,
    /// The right answer, unless it is hidden as a spoiler.
    pub right: Option<Answer>,
    /// The mistakes that give the user's wrong answer, or every mistake if there is no answer.
    pub trials: Vec<Trial>,
    /// The ways in which a right solution could also produce the user's wrong answer.
    pub coincidences: Coincidences,
    /// If the mistakes could not be tried, the reason.
    pub untried: Option<String>,
    /// Whether everything was tried, and nothing gives the user's wrong answer.
    pub is_unexplained: bool,
}

/// How an answer compares with the right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// They are the same.
    Right,
    /// It is a greater number.
    TooHigh,
    /// It is a smaller number.
    TooLow,
    /// They differ, and one of them is text.
    Wrong,
    /// There is no right answer, as when a run never settles.
    NoAnswer,
}

/// A mistake that was tried on the input.
#[derive(Debug)]
pub struct Trial {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// Its answer, unless that is hidden.
    pub gives: Option<Answer>,
    /// How its answer compares with the right one.
    pub judgement: Judgement,
    /// The smallest case that shows the mistake, if it gives the user's answer.
    pub counterexample: Option<Counterexample>,
}

/// A case on which a mistake gives a wrong answer.
#[derive(Debug)]
pub struct Counterexample {
    /// The case.
    pub case: &'static Case,
    /// The right answer.
    pub right: Answer,
    /// The mistake's answer.
    pub mistaken: Answer,
}

/// The ways in which a right solution could produce the user's wrong answer.
#[derive(Debug, Default)]
pub struct Coincidences {
    /// Whether it is the other part's answer. It is `None` if spoilers are hidden.
    pub is_other_parts_answer: Option<bool>,
    /// Whether it is the example's answer.
    pub is_examples_answer: bool,
    /// The rounds whose count it is, in order.
    pub rounds: Vec<u64>,
    /// The round whose count is the right answer, if there is one and the rounds were searched.
    pub last_round: Option<u64>,
}

impl Finding {
    /// Whether the answer is right.
    pub fn is_right(&self) -> bool {
        self.judgement == Some(Judgement::Right)
    }

    /// Whether a mistake or anything else gives the answer.
    pub fn has_a_match(&self) -> bool {
        let Coincidences { is_other_parts_answer, is_examples_answer, rounds, .. } =
            &self.coincidences;
        !self.trials.is_empty()
            || *is_other_parts_answer == Some(true)
            || *is_examples_answer
            || !rounds.is_empty()
    }
}

impl Judgement {
    fn of(answer: &str, right: &Answer) -> Self {
        let right_number = match right {
            Answer::Number(number) => Some(*number),
            Answer::Text(text) if text == answer => return Self::Right,
            Answer::Text(text) => text.parse().ok(),
            _ => return Self::NoAnswer,
        };
        let numbers = answer.parse::<i128>().ok().zip(right_number);
        match numbers.map(|(number, right)| number.cmp(&right)) {
            Some(Ordering::Greater) => Self::TooHigh,
            Some(Ordering::Less) => Self::TooLow,
            // `007` matches the number 7, but not an answer that is the text `7`.
            Some(Ordering::Equal) if matches!(right, Answer::Number(_)) => Self::Right,
            _ => Self::Wrong,
        }
    }
}

/// Judges `answer` in each of `parts`. If it is right in some part, the parts in which it is wrong
/// are left out. Without an answer, the findings list what every mistake gives.
pub fn why(subject: &Subject, parts: &[Part], answer: Option<&str>) -> Result<Vec<Finding>, Error> {
    let mut findings = Vec::new();
    for &part in parts {
        findings.push(judge(subject, part, answer)?);
    }
    if findings.iter().any(Finding::is_right) {
        findings.retain(Finding::is_right);
        return Ok(findings);
    }
    let takes_text = findings.iter().any(|finding| matches!(finding.right, Some(Answer::Text(_))));
    let is_given_text = answer.is_some_and(|answer| answer.parse::<i128>().is_err());
    if is_given_text && !takes_text {
        return Err("expected a whole number as the answer, digits only".into());
    }
    for finding in &mut findings {
        match trials(subject, finding) {
            Ok(trials) => finding.trials = trials,
            Err(refusal) => finding.untried = Some(refusal.to_string()),
        }
        if let Some(answer) = answer {
            finding.coincidences = coincidences(subject, finding, answer)?;
            finding.is_unexplained = !finding.has_a_match() && finding.untried.is_none();
        }
    }
    Ok(findings)
}

/// Compares the answer with the right one. The trials and coincidences are filled in later.
fn judge(subject: &Subject, part: Part, answer: Option<&str>) -> Result<Finding, Error> {
    let right = subject.puzzle.solve(part, &subject.options)?;
    Ok(Finding {
        part,
        answer: answer.map(String::from),
        judgement: answer.map(|answer| Judgement::of(answer, &right)),
        right: Some(right),
        trials: Vec::new(),
        coincidences: Coincidences {
            is_other_parts_answer: Some(false),
            ..Coincidences::default()
        },
        untried: None,
        is_unexplained: false,
    })
}

fn is_same(answer: &str, other: &Answer) -> bool {
    Judgement::of(answer, other) == Judgement::Right
}

/// Tries every mistake of the part. If the user gave an answer, only those that give it are kept.
fn trials(subject: &Subject, finding: &Finding) -> Result<Vec<Trial>, Error> {
    let Subject { day, text, options, .. } = *subject;
    if options.rounds.is_some() {
        return Err("mistakes are tried only on a whole run".into());
    }
    let right = finding.right.as_ref().ok_or("the right answer is hidden")?;
    let try_mistake = |&mistake: &&'static Mistake| -> Result<Option<Trial>, Error> {
        let gives = outcome(mistake, text, finding.part)?;
        let counterexample = match &finding.answer {
            Some(answer) if is_same(answer, &gives) => counterexample(day, mistake, finding.part),
            Some(_) => return Ok(None),
            None => None,
        };
        let judgement = Judgement::of(&gives.to_string(), right);
        Ok(Some(Trial { mistake, gives: Some(gives), judgement, counterexample }))
    };
    let mistakes = mistakes_in(day, finding.part).collect_vec();
    let all_cores = None;
    parallel::map(all_cores, &mistakes, try_mistake).into_iter().flatten_ok().collect()
}

/// Finds the smallest case on which a mistake gives a wrong answer. A `strict-` case, which is unlike
/// any real input, is the last resort, since a right solution may fail it too.
fn counterexample(day: &Day, mistake: &Mistake, part: Part) -> Option<Counterexample> {
    let mut cases =
        day.cases.iter().sorted_by_key(|case| (Case::is_strict(case.name), case.text.len()));
    cases.find_map(|case| {
        let right = answer_on(day, case.text, part)?;
        let mistaken = outcome(mistake, &Text::new(case.text).ok()?, part).ok()?;
        (right != mistaken).then_some(Counterexample { case, right, mistaken })
    })
}

fn coincidences(subject: &Subject, finding: &Finding, answer: &str) -> Result<Coincidences, Error> {
    let Subject { day, puzzle, mut options, .. } = *subject;
    let part = finding.part;
    let other_parts = puzzle.solve(part.other(), &options);
    let examples = answer_on(day, day.example, part);
    let mut found = Coincidences {
        is_other_parts_answer: Some(other_parts.is_ok_and(|other| is_same(answer, &other))),
        is_examples_answer: examples.is_some_and(|example| is_same(answer, &example)),
        ..Coincidences::default()
    };
    let day_has_rounds = day.style.is_some();
    // The rounds are not searched if the user has set their number, since there may be very many.
    if day_has_rounds && options.rounds.is_none() {
        let last = puzzle.last_round(part, &options)?;
        options.rounds = Some(last + ROUNDS_OVER);
        let frames = puzzle.frames(part, &options)?;
        let with_count = frames.filter(|frame| answer.parse() == Ok(frame.count()));
        found.rounds = with_count.map(|frame| frame.round()).collect();
        found.last_round = (finding.judgement != Some(Judgement::NoAnswer)).then_some(last);
    }
    Ok(found)
}
