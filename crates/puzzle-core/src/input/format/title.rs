//! Telling titles from data. Dropping data gives a wrong number, so doubt counts as data.

use super::padding::{content, is_separator};
use super::syntax::Syntax;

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
    let after_label = after_fence(line).or_else(|| Some(content(line.rsplit_once(':')?.1)));
    let labelled_data = after_label.is_some_and(|rest| {
        !rest.is_empty() && rest.chars().all(|c| is_separator(c) || syntax.has_letter(c))
    });
    !mistyped && !labelled_data
}

/// Whether a would-be title has the shape of a grid's row.
pub(super) fn could_be_row(_syntax: &Syntax, title: &str, row: &str) -> bool {
    let (title, row) = (&as_typed(title), content(row));
    let cells = |line: &str| line.chars().filter(|&c| !is_separator(c)).count();
    after_fence(title).is_none()
        && !title.contains(' ')
        && (title.chars().count() == row.chars().count() || cells(title) == cells(row))
}

/// The line before an editor put `…` for `...`.
fn as_typed(line: &str) -> String {
    content(line).replace('…', "...")
}

/// The rest of the line, if it starts with a Markdown fence.
pub(super) fn after_fence(line: &str) -> Option<&str> {
    let line = content(line);
    (line.starts_with("```") || line.starts_with("~~~"))
        .then(|| content(line.trim_start_matches(['`', '~'])))
}
