//! Answers and times as JSON, one object a line. Users' programs rely on every field here.

use std::time::Duration;

use console::json::{nanoseconds, value, with_input};
use console::solve::{Solved, Times, median};
use puzzle_core::{Answer, Part};
use serde_json::{Value, json};

/// The line that `run` prints for a day.
pub(crate) fn run(day: &Solved<Duration>) -> String {
    with_answers(day, json!({ "nanoseconds": stages(&day.solution.times, nanoseconds) }))
}

/// The line that `time` prints for a day. `day` must have each stage's times in ascending order.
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

/// Adds the answers and the input's description to `object`, and returns it as a line. A part with no
/// answer is `null`, and `unanswered` says why if the part was run.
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
    with_input(&day.source.described(day.entry), object)
}

fn stages<T, U: Into<Value>>(times: &Times<T>, measure: impl Fn(&T) -> U) -> Value {
    let Times { parse, parts: [part1, part2], total } = times.map(|time| measure(time).into());
    json!({ "parse": parse, "part1": part1, "part2": part2, "total": total })
}
