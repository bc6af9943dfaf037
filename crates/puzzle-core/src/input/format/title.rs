//! Tells titles from data. A doubtful line counts as data, since dropping data gives a wrong answer.

use itertools::Itertools;

use super::syntax::{Syntax, content, is_separator};

/// This many letters of the format in a row are data, whatever else the line holds.
const DATA_RUN: usize = 8;

/// Whether a line above the data can be skipped.
pub(super) fn is_title(syntax: &Syntax, line: &str) -> bool {
    let line = &as_typed(line);
    let (mut known, mut foreign, mut run) = (0, 0, 0);
    for c in line.chars().filter(|&c| !is_separator(c)) {
        if syntax.has_letter(c) {
            (known, run) = (known + 1, run + 1);
        } else {
            (foreign, run) = (foreign + 1, 0);
        }
        if run == DATA_RUN {
            return false;
        }
    }
    let mistyped = match known {
        0 => foreign == 1 && line.starts_with(char::is_alphanumeric),
        _ => foreign <= 1 || 3 * foreign <= known,
    };
    // A heading's `###` is data only if it is as wide as the rows, which `could_be_row` checks.
    let is_decoration = |data: &str| {
        let mut cells = data.chars().filter(|&c| !is_separator(c));
        !data.contains(char::is_alphanumeric) && cells.all_equal()
    };
    let mut values = after_fence(line).into_iter().chain(line.split([':', '=']).skip(1));
    !mistyped
        && leading_data(syntax, line).is_none_or(is_decoration)
        && values.all(|value| leading_data(syntax, value).is_none())
}

/// The tokens that `text` starts with, if its end or a mark such as a comment's follows them.
/// Quotes, bullets and numbering may come first, unless they comment the line out.
fn leading_data<'a>(syntax: &Syntax, text: &'a str) -> Option<&'a str> {
    let start =
        text.trim_start_matches(|c: char| !c.is_alphabetic() && !syntax.has_letter(c) && c != '/');
    let (head, rest) = start.split_at(start.find(|c| syntax.is_foreign(c)).unwrap_or(start.len()));
    // `new-input` and `we're` are words.
    let joins_word = head.ends_with(char::is_alphabetic)
        && rest
            .strip_prefix(['-', '_', '.', '\''])
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let data = if rest.starts_with(char::is_alphanumeric) || joins_word {
        // `#` can be a cell and a comment mark both.
        head.rsplit_once('#').filter(|(before, _)| before.contains(|c| c != '#'))?.0
    } else {
        head
    };
    Some(content(data)).filter(|data| !data.is_empty())
}

/// Whether a would-be title has the shape of a grid's row, or starts with one.
pub(super) fn could_be_row(syntax: &Syntax, title: &str, row: &str) -> bool {
    let (title, row) = (&as_typed(title), content(row));
    let cells = |line: &str| line.chars().filter(|&c| !is_separator(c)).count();
    let is_as_wide = title.chars().count() == row.chars().count() || cells(title) == cells(row);
    (after_fence(title).is_none() && !title.contains(' ') && is_as_wide)
        || leading_data(syntax, title).is_some_and(|data| cells(data) == cells(row))
}

/// The line as it was before an editor replaced `...` with `…`.
fn as_typed(line: &str) -> String {
    content(line).replace('…', "...")
}

/// The rest of the line, if it starts with a Markdown fence.
pub(super) fn after_fence(line: &str) -> Option<&str> {
    let line = content(line);
    (line.starts_with("```") || line.starts_with("~~~"))
        .then(|| content(line.trim_start_matches(['`', '~'])))
}
