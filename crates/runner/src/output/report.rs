//! Results as a table or as JSON.

use std::time::Duration;

use itertools::Itertools;
use puzzle_core::{Answer, Error, InputError, Part, printable};
use serde_json::{Number, Value, json};

use crate::commands::run::Answers;
use crate::input::Source;
use crate::output::console::{BOLD, note, shown};
use crate::{DAYS, Entry};

/// A day that has run.
pub(crate) struct Solved {
    pub(crate) entry: &'static Entry,
    pub(crate) source: Source,
    pub(crate) answers: Answers,
}

/// A measure of each stage of a day. A part that did not run has none.
pub(crate) struct Times<T> {
    pub(crate) parse: T,
    pub(crate) parts: [Option<T>; 2],
    pub(crate) total: T,
}

impl<T> Times<T> {
    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Times<U> {
        let parts = self.parts.each_ref().map(|part| part.as_ref().map(&change));
        Times { parse: change(&self.parse), parts, total: change(&self.total) }
    }

    pub(crate) fn json(&self, value: impl Fn(&T) -> Value) -> Value {
        let Times { parse, parts: [part1, part2], total } = self.map(value);
        json!({ "parse": parse, "part1": part1, "part2": part2, "total": total })
    }
}

pub(crate) fn nanoseconds(time: &Duration) -> Value {
    (time.as_nanos() as u64).into()
}

impl Solved {
    /// One line of JSON: the day and its answers, added to `fields`.
    pub(crate) fn json(&self, mut fields: Value) -> String {
        fields["answers"] = json!({ "part1": null, "part2": null });
        for (part, answer) in &self.answers {
            let key = format!("part{part}");
            match answer {
                Answer::Missing { label, reason } => {
                    fields["unanswered"][key] = json!({ "label": label, "reason": reason })
                }
                Answer::Number(number) => {
                    fields["answers"][key] = Number::from_i128(*number)
                        .map_or_else(|| number.to_string().into(), Value::Number)
                }
                text => fields["answers"][key] = text.to_string().into(),
            }
        }
        json_line(self.entry, &self.source, fields)
    }
}

pub(crate) fn failure_json(entry: &Entry, source: &Source, error: &Error) -> String {
    let input = error.downcast_ref::<InputError>();
    let message = input.map_or_else(|| error.to_string(), |error| error.fault.to_string());
    let position = input.and_then(|error| error.position.as_deref());
    let (line, column) = position.map(|position| (position.line, position.column)).unzip();
    json_line(
        entry,
        source,
        json!({ "error": { "message": message, "line": line, "column": column } }),
    )
}

fn json_line(entry: &Entry, source: &Source, mut fields: Value) -> String {
    fields["day"] = entry.number.into();
    fields["title"] = entry.day.title.into();
    fields["input"] = source.name().to_string_lossy().into();
    fields["example"] = matches!(source, Source::Example(_)).into();
    // JSON allows some control characters raw, but a terminal should never get them.
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    fields.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}

pub(crate) fn table(days: &[(Solved, Times<Duration>)]) -> String {
    if days.is_empty() {
        return String::new();
    }
    let heading =
        ["Day", "Title", "Input", "Part 1", "Part 2", "Parse", "Time 1", "Time 2", "Total"];
    let mut rows = vec![heading.map(String::from)];
    for (Solved { entry, source, answers }, times) in days {
        let [first, second] = Part::BOTH.map(|part| {
            let answer = answers.iter().find(|(answered, _)| *answered == part);
            answer.map_or("-".into(), |(_, answer)| printable(&answer.to_string()))
        });
        let Times { parse, parts, total } = times.map(|&time| duration(time));
        let [time1, time2] = parts.map(|time| time.unwrap_or("-".into()));
        rows.push([
            entry.id(),
            entry.day.title.into(),
            shown(source.name()),
            first,
            second,
            parse,
            time1,
            time2,
            total,
        ]);
    }
    if days.len() > 1 {
        let mut all: [String; 9] = Default::default();
        (all[0], all[8]) =
            ("All".into(), duration(days.iter().map(|(_, times)| times.total).sum()));
        rows.push(all);
    }
    align(&rows, 3)
}

pub(crate) fn list() -> String {
    let heading = ["Day", "Title", "Crate", "Extras"].map(String::from);
    let days = DAYS.iter().map(|entry| {
        let extras = [entry.day.style.map(|_| "rounds"), entry.day.generate.map(|_| "generator")];
        [entry.id(), entry.day.title.into(), entry.name.into(), extras.iter().flatten().join(", ")]
    });
    align(&[heading].into_iter().chain(days).collect_vec(), 4)
}

pub(crate) fn warn_of_debug_build() {
    if cfg!(debug_assertions) {
        note("this is a debug build, so its times mean little; build with --release");
    }
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// Lines up the rows under a bold heading, the first `left` columns to the left.
fn align<const N: usize>(rows: &[[String; N]], left: usize) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let mut cells = row.iter().enumerate().map(|(column, cell)| match width(column) {
            width if column < left => format!("{cell:<width$}"),
            width => format!("{cell:>width$}"),
        });
        let (line, style) = (cells.join("  "), if index == 0 { BOLD } else { Default::default() });
        format!("{style}{}{style:#}\n", line.trim_end())
    });
    lines.collect()
}
