//! What may stand between a line's tokens, and around them.

use crate::{Line, Text};

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';')
}

pub(super) fn is_padding(c: char) -> bool {
    is_separator(c) || c.is_whitespace()
}

pub(super) fn content(line: &str) -> &str {
    line.trim_matches(is_padding)
}

pub(super) fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(is_padding).len()]
}

pub(super) fn filled_lines(text: &Text) -> impl Iterator<Item = Line<'_>> {
    text.lines().filter(|line| !content(line.text).is_empty())
}
