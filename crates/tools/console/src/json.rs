//! What all JSON output shares. Each result is one object on a line, and users' programs rely on
//! every field.

use std::time::Duration;

use puzzle_core::{Answer, Error, InputError};
use serde_json::{Number, Value, json};

use crate::input::Input;

/// The line for an input that was refused.
pub fn refusal(input: &Input, error: &Error) -> String {
    with_input(input, json!({ "error": error_object(error) }))
}

/// An error's message, with its position if it is in an input.
pub fn error_object(error: &Error) -> Value {
    let input = error.downcast_ref::<InputError>();
    let message = input.map_or_else(|| error.to_string(), |error| error.fault.to_string());
    let position = input.and_then(|error| error.position.as_deref());
    let (line, column) = position.map(|position| (position.line, position.column)).unzip();
    json!({ "message": message, "line": line, "column": column })
}

/// The line for `object`, with the fields that name the day and the input.
pub fn with_input(input: &Input, mut object: Value) -> String {
    object["day"] = input.number.into();
    object["title"] = input.day.title.into();
    object["input"] = input.name.to_string_lossy().into();
    object["example"] = input.is_example.into();
    line(object)
}

/// A time as a whole number.
pub fn nanoseconds(time: &Duration) -> u64 {
    time.as_nanos() as u64
}

/// An answer as a JSON number if it is a number that fits in 64 bits, and otherwise as a string.
pub fn value(answer: &Answer) -> Value {
    let number =
        if let Answer::Number(number) = answer { Number::from_i128(*number) } else { None };
    number.map_or_else(|| answer.to_string().into(), Value::Number)
}

/// The object with its keys sorted, and in ASCII, so that a terminal gets no control character.
pub fn line(object: Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    object.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}

/// The same as [`value`], for an answer that is known only as text.
pub fn text_value(answer: &str) -> Value {
    answer.parse().map_or(answer.into(), |number| value(&Answer::Number(number)))
}
