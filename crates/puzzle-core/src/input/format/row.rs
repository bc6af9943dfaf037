//! Reads one line of data for `Format::tidy`: its *tokens*, such as `L` or `se`, and the *gap* between
//! each and the next. A gap is empty, or has separators: spaces, tabs, commas and semicolons.
//!
//! `L.L`, `L . L` and `l,.,l` all become `L.L`. Separators must stand between all the tokens or
//! none, since the space in `L.L L` could be a cell that was left blank, and so could the empty field
//! in `L,,L`.

use itertools::Itertools;

use super::syntax::{Lines, Syntax, content, indent, is_separator};
use crate::input::characters::describe;
use crate::{Fault, InputError, Line};

/// What a grid needs to know of a line that has been read.
pub(super) struct Row {
    /// How many tokens it has.
    pub(super) tokens: usize,
    /// Whether nothing but spaces separates the tokens.
    pub(super) spaced: bool,
}

/// How often some kind of gap between tokens occurs in a line, and the byte offset of the first.
#[derive(Default)]
struct GapCount {
    count: usize,
    first: usize,
}

impl GapCount {
    fn add(&mut self, offset: usize) {
        if self.count == 0 {
            self.first = offset;
        }
        self.count += 1;
    }
}

/// Appends the line's tokens to `tidy`, and a line end.
pub(super) fn read(syntax: &Syntax, line: Line, tidy: &mut String) -> Result<Row, InputError> {
    // If the line has a character that is in no token, that is reported, as the likelier cause.
    let refuse =
        |offset, fault| syntax.unknown_character(line).unwrap_or_else(|| line.error(offset, fault));
    let mut rest = content(line.text);
    // What is left to read starts at byte `content_end - rest.len()` of the line.
    let content_end = indent(line.text).len() + rest.len();
    // Each pair of neighbouring tokens is either joined or separated.
    let (mut joined, mut separated) = (GapCount::default(), GapCount::default());
    // These are the first gap that is not empty, and the offset of the first that could hide a cell.
    let (mut first_gap, mut blank_cell) = (None, None);
    loop {
        let comes_next = |token: &str| {
            rest.as_bytes()
                .get(..token.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(token.as_bytes()))
        };
        let Some(token) = syntax.tokens.iter().find(|token| comes_next(token)) else {
            return Err(refuse(content_end - rest.len(), incomplete_token(syntax, rest)));
        };
        tidy.push_str(token);
        let after = &rest[token.len()..];
        rest = after.trim_start_matches(is_separator);
        let (gap, offset) = (&after[..after.len() - rest.len()], content_end - after.len());
        if rest.is_empty() {
            break;
        } else if gap.is_empty() {
            joined.add(offset);
        } else {
            separated.add(offset);
            let first_gap = *first_gap.get_or_insert(gap);
            if hides_cell(gap, first_gap) {
                blank_cell.get_or_insert(offset);
            }
        }
    }
    tidy.push('\n');

    // Every token is known. The line is still refused if its gaps leave a doubt.
    let hint = match syntax.lines {
        Lines::Grid { blank_hint } => blank_hint,
        Lines::List => "a line end may have been lost",
    };
    if joined.count > 0 && separated.count > 0 {
        let found = describe(line.text[separated.first..].chars().next().unwrap_or(' '));
        let noun = syntax.noun;
        let message = format!(
            "{found} inside a row, between only some {noun}s; separate all or none ({hint})"
        );
        let odd_one_out =
            if separated.count > joined.count { joined.first } else { separated.first };
        return Err(line.error(odd_one_out, Fault::Separators(message)));
    }
    if let (Some(offset), Lines::Grid { .. }) = (blank_cell, syntax.lines) {
        let message = format!("an empty field or uneven spaces between cells; {hint}");
        return Err(line.error(offset, Fault::Separators(message)));
    }
    Ok(Row {
        tokens: joined.count + separated.count + 1,
        spaced: first_gap.is_some_and(only_spaces),
    })
}

fn only_spaces(gap: &str) -> bool {
    gap.bytes().all(|byte| byte == b' ')
}

/// Whether a gap could hold a blank cell. It could if it has an empty field, as in `L,,L`, or if it
/// differs from the line's first gap and either of them is only spaces.
fn hides_cell(gap: &str, first_gap: &str) -> bool {
    let has_empty_field = gap.bytes().filter(|&byte| byte != b' ').count() > 1;
    has_empty_field || (gap != first_gap && (only_spaces(gap) || only_spaces(first_gap)))
}

/// Describes why `rest` starts with no token. The fault names the part that matches some token, and
/// the ways to finish it, such as "`n` needs `e` or `w` after it".
fn incomplete_token(syntax: &Syntax, rest: &str) -> Fault {
    let matching_len = |token: &&str| {
        token.bytes().zip(rest.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
    };
    let nearest = syntax.tokens.iter().copied().max_set_by_key(matching_len);
    let start = nearest.first().map_or("", |token| &token[..matching_len(token)]);
    let endings = nearest.iter().map(|token| &token[start.len()..]).sorted();
    let needs = format!("`{start}` needs `{}` after it", endings.format("` or `"));
    let found = match rest[start.len()..].chars().next().filter(|&next| !is_separator(next)) {
        Some(next) if start.is_empty() => format!("no {} starts with `{next}`", syntax.noun),
        Some(next) => format!("`{start}{next}` is not a {}: {needs}", syntax.noun),
        None => needs,
    };
    Fault::IncompleteToken { found, expected: syntax.expected }
}
