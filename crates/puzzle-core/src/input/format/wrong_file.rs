//! Recognises a file that is not this day's input at all.

use super::syntax::{Syntax, content, filled_lines, indent, is_padding};
use crate::{Fault, InputError, Line, Text};

/// Another day, whose inputs consist of these letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookalike {
    pub(super) day: u8,
    pub(super) letters: &'static str,
}

/// The start of a line in lower case, which is enough to recognise it by.
fn opening(line: Line) -> String {
    content(line.text).chars().take(200).collect::<String>().to_lowercase()
}

/// Markup is refused even if data follows its tags, since a tag may share a line with data.
pub(super) fn refuse_markup(text: &Text) -> Result<(), InputError> {
    let Some(first) = filled_lines(text).next() else { return Ok(()) };
    let tags = ["<!doctype", "<html", "<?xml", "<head", "<body", "<pre"];
    let fault = match opening(first) {
        start if start.starts_with(r"{\rtf") => Fault::RichText,
        start if tags.iter().any(|tag| start.starts_with(tag)) => Fault::WebPage,
        _ => return Ok(()),
    };
    Err(first.error(indent(first.text).len(), fault))
}

/// Replaces `error` with a better one if the whole file is something else.
pub(super) fn diagnose(
    syntax: &Syntax,
    lookalike: Option<Lookalike>,
    text: &Text,
    error: InputError,
) -> InputError {
    let Some(first) = filled_lines(text).next() else { return error };
    let sample = || filled_lines(text).take(20).map(opening);
    let made_of = |line: &str, letter: &dyn Fn(char) -> bool| {
        line.chars().all(|c| is_padding(c) || letter(c))
    };
    if sample().any(|line| made_of(&line, &|c| syntax.has_letter(c))) {
        return error;
    }
    let lookalike = lookalike.filter(|Lookalike { letters, .. }| {
        let letter = |c: char| letters.contains([c, c.to_ascii_uppercase()]);
        2 * sample().filter(|line| made_of(line, &letter)).count() > sample().count()
    });
    let fault = match lookalike {
        Some(Lookalike { day, .. }) => Fault::OtherDay(day),
        None if opening(first).contains("please log in") => Fault::LoginPage,
        None if is_error_reply(&opening(first)) => Fault::WebPage,
        None => return error,
    };
    first.error(indent(first.text).len(), fault)
}

fn is_error_reply(line: &str) -> bool {
    let phrases = ["repeatedly request", "not found", "server error", "bad request", "bad gateway"];
    matches!(line.as_bytes(), [b'4' | b'5', b'0'..=b'9', b'0'..=b'9', b' ' | b':', ..])
        || ["<", "{\"", "http/"].iter().any(|start| line.starts_with(start))
        || phrases.iter().any(|phrase| line.contains(phrase))
}
