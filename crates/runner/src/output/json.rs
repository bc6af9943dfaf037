//! Results as JSON, one object a line. Users' programs rely on every field here.

use std::time::Duration;

use coach::why::{Coincidence, Finding, Trial};
use itertools::Itertools;
use puzzle_core::{Answer, Error, InputError, Part};
use serde_json::{Number, Value, json};

use crate::days::Entry;
use crate::input::Source;
use crate::output::findings::{self, Spoilers};
use crate::solve::{Solved, Times, median};

pub(crate) fn run(day: &Solved<Duration>) -> String {
    with_answers(day, json!({ "nanoseconds": stages(&day.solution.times, nanoseconds) }))
}

/// `day` has each stage's times in ascending order.
pub(crate) fn time(day: &Solved<Vec<Duration>>, simd: &'static str) -> String {
    let times = &day.solution.times;
    let mut object = stages(
        times,
        |sorted| json!({ "median_ns": nanoseconds(&median(sorted)), "min_ns": nanoseconds(&sorted[0]) }),
    );
    object["samples"] = times.total.len().into();
    object["simd"] = simd.into();
    with_answers(day, object)
}

pub(crate) fn refusal(entry: &Entry, source: &Source, error: &Error) -> String {
    with_input(entry, source, json!({ "error": error_object(error) }))
}

pub(crate) fn error_object(error: &Error) -> Value {
    let input = error.downcast_ref::<InputError>();
    let message = input.map_or_else(|| error.to_string(), |error| error.fault.to_string());
    let position = input.and_then(|error| error.position.as_deref());
    let (line, column) = position.map(|position| (position.line, position.column)).unzip();
    json!({ "message": message, "line": line, "column": column })
}

pub(crate) fn why(
    entry: &Entry,
    source: &Source,
    answer: Option<&str>,
    findings: &[Finding],
    spoilers: Spoilers,
) -> String {
    let mistake = |Trial { mistake, gives, counterexample }: &Trial| {
        let case = counterexample.as_ref().map(|it| {
            json!({
                "name": it.case.name,
                "input": it.case.text,
                "right": value(&it.right),
                "mistaken": value(&it.mistaken),
            })
        });
        let gives = if answer.is_some() { value(gives) } else { secret(gives, spoilers) };
        json!({ "name": mistake.name, "advice": mistake.advice, "gives": gives, "case": case })
    };
    let part = |finding: &Finding| {
        let rounds = finding.coincidences.iter().flat_map(|it| match it {
            Coincidence::Rounds { rounds, .. } => &rounds[..],
            _ => &[],
        });
        json!({
            "part": finding.part as u8,
            "right": secret(&finding.right, spoilers),
            "verdict": answer.map(|_| findings::verdict(&finding.right, finding.ordering)),
            "mistakes": finding.trials.iter().map(mistake).collect_vec(),
            "untried": finding.untried,
            "rounds": rounds.collect_vec(),
            "is_other_parts": spoilers.reveal(Some(finding.coincidences.contains(&Coincidence::OtherPart))),
            "is_examples": finding.coincidences.contains(&Coincidence::Example),
        })
    };
    let answer = answer.map(text_value);
    let parts = findings.iter().map(part).collect_vec();
    with_input(entry, source, json!({ "answer": answer, "parts": parts }))
}

fn with_answers<T>(day: &Solved<T>, mut object: Value) -> String {
    for (part, answer) in Part::BOTH.into_iter().zip(&day.solution.answers) {
        let key = format!("part{part}");
        object["answers"][&key] = match answer {
            Some(Answer::Missing { label, reason }) => {
                object["unanswered"][&key] = json!({ "label": label, "reason": reason });
                Value::Null
            }
            answer => answer.as_ref().map(value).into(),
        };
    }
    with_input(day.entry, &day.source, object)
}

fn with_input(entry: &Entry, source: &Source, mut object: Value) -> String {
    object["day"] = entry.number.into();
    object["title"] = entry.day.title.into();
    object["input"] = source.name().to_string_lossy().into();
    object["example"] = source.is_example().into();
    line(object)
}

fn stages<T, U: Into<Value>>(times: &Times<T>, measure: impl Fn(&T) -> U) -> Value {
    let Times { parse, parts: [part1, part2], total } = times.map(|time| measure(time).into());
    json!({ "parse": parse, "part1": part1, "part2": part2, "total": total })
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

/// An answer to the user's own input, or `null` if that would be a spoiler.
fn secret(answer: &Answer, spoilers: Spoilers) -> Value {
    match answer {
        Answer::Missing { .. } => value(answer),
        _ => spoilers.reveal(value(answer)),
    }
}

/// The object with its keys sorted, and in ASCII, so that a terminal gets no control character.
pub(crate) fn line(object: Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    object.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}

/// The same as [`value`], for an answer that is known only as text.
pub(crate) fn text_value(answer: &str) -> Value {
    answer.parse().map_or(answer.into(), |number| value(&Answer::Number(number)))
}
