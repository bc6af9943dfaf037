//! What the `--json` output of all commands shares. Each result is one object on a line, and users'
//! programs rely on every field.

use std::time::Duration;

use puzzle_core::{Answer, Error, InputError};
use serde_json::{Number, Value, json};

use crate::input::Input;

/// The JSON line for an input that could not be read or solved.
pub fn refusal(input: &Input, error: &Error) -> String {
    with_input(input, json!({ "error": error_object(error) }))
}

/// An error's message, with its line and column if it is about a place in an input, or else nulls.
pub fn error_object(error: &Error) -> Value {
    let (message, position) = match error.downcast_ref::<InputError>() {
        Some(input_error) => (input_error.fault.to_string(), input_error.position.as_deref()),
        None => (error.to_string(), None),
    };
    let (line, column) = position.map(|position| (position.line, position.column)).unzip();
    json!({ "message": message, "line": line, "column": column })
}

/// Adds the fields that name the day and the input to `object`, and gives its JSON line.
pub fn with_input(input: &Input, mut object: Value) -> String {
    object["day"] = input.number.into();
    object["title"] = input.day.title.into();
    object["input"] = input.name.to_string_lossy().into();
    object["example"] = input.is_example.into();
    line(object)
}

/// A duration in nanoseconds, which is the unit of times in the JSON.
pub fn nanoseconds(time: &Duration) -> u64 {
    time.as_nanos() as u64
}

/// An answer as a JSON number if it is a number that fits in 64 bits, and otherwise as a string.
pub fn value(answer: &Answer) -> Value {
    let number =
        if let Answer::Number(number) = answer { Number::from_i128(*number) } else { None };
    number.map_or_else(|| answer.to_string().into(), Value::Number)
}

/// The same as [`value`], for an answer that is known only as text.
pub fn text_value(answer: &str) -> Value {
    answer.parse().map_or(answer.into(), |number| value(&Answer::Number(number)))
}

/// The object as one line of JSON, with its keys sorted. All but printable ASCII is escaped, so that a
/// terminal gets no control character. JSON's `\u` escapes are UTF-16 units.
pub fn line(object: Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    object.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}
