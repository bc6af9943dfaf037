//! Recognises a file that is not a puzzle input at all, such as a web page from a failed download, so
//! that the error can say so. `Format::tidy` calls [`refuse_markup`] first, and [`diagnose`] if it
//! fails.

use super::syntax::{Syntax, content, filled_lines, indent, is_padding};
use crate::{Fault, InputError, Line, Text};

/// If any of this many first lines is data, the file counts as an input, however faulty.
const SAMPLE_LINES: usize = 20;

/// The start of a line in lower case, which is enough to recognise it by.
fn opening(line: Line) -> String {
    content(line.text).chars().take(200).collect::<String>().to_lowercase()
}

/// Refuses a file that starts as RTF, HTML or XML. It does so even if data follows the tags, since a
/// tag may share a line with data, which would be lost if that line were skipped.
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

/// Replaces `error` with a better one if the file is a log-in message or a server's error reply.
pub(super) fn diagnose(syntax: &Syntax, text: &Text, error: InputError) -> InputError {
    let Some(first) = filled_lines(text).next() else { return error };
    let is_data = |line: String| line.chars().all(|c| is_padding(c) || syntax.is_token_char(c));
    if filled_lines(text).take(SAMPLE_LINES).map(opening).any(is_data) {
        return error;
    }
    let fault = match opening(first) {
        start if start.contains("please log in") => Fault::LoginPage,
        start if is_error_reply(&start) => Fault::WebPage,
        _ => return error,
    };
    first.error(indent(first.text).len(), fault)
}

/// Whether a line, in lower case, looks like the start of a server's reply, such as `404 not found`.
fn is_error_reply(line: &str) -> bool {
    let phrases = ["repeatedly request", "not found", "server error", "bad request", "bad gateway"];
    matches!(line.as_bytes(), [b'4' | b'5', b'0'..=b'9', b'0'..=b'9', b' ' | b':', ..])
        || ["<", "{\"", "http/"].iter().any(|start| line.starts_with(start))
        || phrases.iter().any(|phrase| line.contains(phrase))
}
