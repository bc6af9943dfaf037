//! Results as JSON, one object a line. Users' programs rely on every field here.

use std::collections::BTreeMap;
use std::time::Duration;

use coach::why::{Finding, Lead, Trial};
use puzzle_core::{Answer, Error, InputError, Part};
use serde::Serialize;
use serde_json::{Number, Value};

use crate::days::Entry;
use crate::input::Source;
use crate::output::findings;
use crate::solve::{Solved, Times, median};

/// What every object about one input has.
#[derive(Serialize)]
struct About<'a, T> {
    day: u8,
    title: &'a str,
    input: String,
    example: bool,
    #[serde(flatten)]
    rest: T,
}

#[derive(Serialize)]
struct Answered<T> {
    answers: Parts<Value>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unanswered: BTreeMap<String, Unanswered>,
    #[serde(flatten)]
    measures: T,
}

#[derive(Serialize)]
struct Parts<T> {
    part1: Option<T>,
    part2: Option<T>,
}

#[derive(Serialize)]
struct Unanswered {
    label: &'static str,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Stages<T> {
    parse: T,
    part1: Option<T>,
    part2: Option<T>,
    total: T,
}

#[derive(Serialize)]
struct Ran {
    nanoseconds: Stages<u64>,
}

#[derive(Serialize)]
struct Sampled {
    samples: usize,
    simd: &'static str,
    #[serde(flatten)]
    stages: Stages<Spread>,
}

#[derive(Serialize)]
struct Spread {
    median_ns: u64,
    min_ns: u64,
}

#[derive(Serialize)]
struct Refused {
    error: Refusal,
}

#[derive(Serialize)]
struct Refusal {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct Explained {
    answer: Option<Value>,
    parts: Vec<Judged>,
}

#[derive(Serialize)]
struct Judged {
    part: u8,
    right: Value,
    verdict: Option<&'static str>,
    mistakes: Vec<Tried>,
    untried: Option<String>,
    rounds: Vec<u64>,
    is_other_parts: bool,
    is_examples: bool,
}

#[derive(Serialize)]
struct Tried {
    name: &'static str,
    advice: &'static str,
    gives: Value,
    case: Option<Shown>,
}

#[derive(Serialize)]
struct Shown {
    name: &'static str,
    input: &'static str,
    right: Value,
    mistaken: Value,
}

pub(crate) fn run(day: &Solved<Duration>) -> String {
    answered(day, Ran { nanoseconds: stages(day.solution.times.map(nanoseconds)) })
}

/// `day` has each stage's times in ascending order.
pub(crate) fn time(day: &Solved<Vec<Duration>>, simd: &'static str) -> String {
    let times = &day.solution.times;
    let spreads = times.map(|sorted| Spread {
        median_ns: nanoseconds(&median(sorted)),
        min_ns: nanoseconds(&sorted[0]),
    });
    answered(day, Sampled { samples: times.total.len(), simd, stages: stages(spreads) })
}

pub(crate) fn refusal(entry: &Entry, source: &Source, error: &Error) -> String {
    about(entry, source, refused(error))
}

pub(crate) fn why(entry: &Entry, source: &Source, answer: Option<i128>, all: &[Finding]) -> String {
    let tried = |Trial { mistake, gives, witness }: &Trial| Tried {
        name: mistake.name,
        advice: mistake.advice,
        gives: value(gives),
        case: witness.as_ref().map(|witness| Shown {
            name: witness.case.name,
            input: witness.case.text,
            right: value(&witness.right),
            mistaken: value(&witness.mistaken),
        }),
    };
    let rounds = |lead: &Lead| match lead {
        Lead::Rounds { rounds, .. } => rounds.clone(),
        _ => Vec::new(),
    };
    let judged = |finding: &Finding| Judged {
        part: finding.part as u8,
        right: value(&finding.right),
        verdict: answer.map(|_| findings::standing(finding)),
        mistakes: finding.trials.iter().map(tried).collect(),
        untried: finding.untried.clone(),
        rounds: finding.leads.iter().flat_map(rounds).collect(),
        is_other_parts: finding.leads.contains(&Lead::OtherPart),
        is_examples: finding.leads.contains(&Lead::Example),
    };
    let answer = answer.map(|answer| value(&answer.into()));
    about(entry, source, Explained { answer, parts: all.iter().map(judged).collect() })
}

fn answered<T>(day: &Solved<T>, measures: impl Serialize) -> String {
    let (mut found, mut unanswered) = ([None, None], BTreeMap::new());
    for (part, answer) in Part::BOTH.into_iter().zip(day.solution.answers.clone()) {
        match answer {
            Some(Answer::Missing { label, reason }) => {
                unanswered.insert(format!("part{part}"), Unanswered { label, reason });
            }
            answer => found[part.index()] = answer.as_ref().map(value),
        }
    }
    let [part1, part2] = found;
    about(
        day.entry,
        &day.source,
        Answered { answers: Parts { part1, part2 }, unanswered, measures },
    )
}

fn refused(error: &Error) -> Refused {
    let input = error.downcast_ref::<InputError>();
    let message = input.map_or_else(|| error.to_string(), |error| error.fault.to_string());
    let position = input.and_then(|error| error.position.as_deref());
    let (line, column) = position.map(|position| (position.line, position.column)).unzip();
    Refused { error: Refusal { message, line, column } }
}

fn stages<T>(Times { parse, parts: [part1, part2], total }: Times<T>) -> Stages<T> {
    Stages { parse, part1, part2, total }
}

pub(crate) fn nanoseconds(time: &Duration) -> u64 {
    time.as_nanos() as u64
}

/// A number if it fits in 64 bits, and otherwise a string.
fn value(answer: &Answer) -> Value {
    let number =
        if let Answer::Number(number) = answer { Number::from_i128(*number) } else { None };
    number.map_or_else(|| answer.to_string().into(), Value::Number)
}

fn about(entry: &Entry, source: &Source, rest: impl Serialize) -> String {
    let (input, example) = (source.name().to_string_lossy().into(), source.is_example());
    line(About { day: entry.number, title: entry.day.title, input, example, rest })
}

/// With its keys sorted, and in ASCII, since a terminal should never get a raw control character.
pub(crate) fn line(object: impl Serialize) -> String {
    let sorted = serde_json::to_value(object).expect("every key is a string");
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    sorted.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}
