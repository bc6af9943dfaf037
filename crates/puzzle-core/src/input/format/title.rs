//! Tells titles from data, so that `Format::tidy` can skip the titles at the top of an input. A
//! doubtful line counts as data, since dropping data gives a wrong answer, and keeping a title only an
//! error.
//!
//! Data is made of *tokens*, with or without separators such as commas. Any other character is
//! *foreign*. In a format whose tokens are `L`, `.` and `#`:
//!
//! ```text
//! My puzzle input     a title
//! ## Seats            a title, since `##` only decorates it
//! Row L.LL.LL.LL      data, since it has a long run of tokens
//! LLK                 data with a typo
//! L.L  # a test       data with a comment
//! input = L.L         data with a label
//! ```

use itertools::Itertools;

use super::syntax::{Syntax, content, is_separator};

/// A line with this many token characters in a row is data, whatever else it holds. Separators do not
/// break the run.
const DATA_RUN: usize = 8;

/// Whether a line above the data can be skipped.
pub(super) fn is_title(syntax: &Syntax, line: &str) -> bool {
    let line = &as_typed(line);
    let starts_with_data = leading_data(syntax, line).is_some_and(|data| !is_decoration(data));
    !has_run_of_data(syntax, line)
        && !is_mistyped_data(syntax, line)
        && !starts_with_data
        && !has_labelled_data(syntax, line)
}

fn has_run_of_data(syntax: &Syntax, line: &str) -> bool {
    let mut runs = line.split(|c| syntax.is_foreign(c));
    runs.any(|run| without_separators(run).count() >= DATA_RUN)
}

/// Whether the line's foreign characters may be typos: there is at most one, or they are at most a
/// quarter of the line.
fn is_mistyped_data(syntax: &Syntax, line: &str) -> bool {
    let known = without_separators(line).filter(|&c| syntax.is_token_char(c)).count();
    let foreign = without_separators(line).count() - known;
    match known {
        // A lone letter or digit may be a mistyped row of one cell. Lone punctuation is not.
        0 => foreign == 1 && line.starts_with(char::is_alphanumeric),
        _ => foreign <= 1 || 3 * foreign <= known,
    }
}

/// Whether `tokens` are one punctuation mark repeated, like a heading's `###`. If the marks turn out to
/// be as wide as the rows, [`could_be_row`] catches that later.
fn is_decoration(tokens: &str) -> bool {
    !tokens.contains(char::is_alphanumeric) && without_separators(tokens).all_equal()
}

/// Whether data follows a colon, an `=` or a Markdown fence.
fn has_labelled_data(syntax: &Syntax, line: &str) -> bool {
    let mut values = after_fence(line).into_iter().chain(line.split([':', '=']).skip(1));
    values.any(|value| leading_data(syntax, value).is_some())
}

fn without_separators(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_separator(c))
}

/// The tokens that `text` starts with, after any bullet and before any comment, unless they are only
/// the start of a word.
///
/// `1) L.L` and `L.L # a test` give `L.L`. `Layout` and `// L.L` give nothing.
fn leading_data<'a>(syntax: &Syntax, text: &'a str) -> Option<&'a str> {
    // Quotes, bullets and numbering are skipped. A slash is not, as it comments the line out.
    let is_bullet = |c: char| !c.is_alphabetic() && !syntax.is_token_char(c) && c != '/';
    let start = text.trim_start_matches(is_bullet);
    let (tokens, rest) =
        start.split_at(start.find(|c| syntax.is_foreign(c)).unwrap_or(start.len()));
    // On day 24, `new` and `we` are made of tokens, but `new-input` and `we're` are words.
    let joins_word = tokens.ends_with(char::is_alphabetic)
        && rest
            .strip_prefix(['-', '_', '.', '\''])
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let is_before_word = rest.starts_with(char::is_alphanumeric) || joins_word;
    // Tokens that run into a word are prose, as in `Layout`, unless a `#` among them starts a comment,
    // as in `L.L # a test`.
    let data = if is_before_word { before_comment(tokens)? } else { tokens };
    Some(content(data)).filter(|data| !data.is_empty())
}

/// Returns what stands before a comment's `#`, or `None` if there is no `#` or it marks a heading. The
/// comment starts at the last `#`, since earlier ones can be cells.
fn before_comment(tokens: &str) -> Option<&str> {
    let (before, _) = tokens.rsplit_once('#')?;
    let is_heading = before.chars().all(|c| c == '#');
    (!is_heading).then_some(before)
}

/// Whether a would-be title has the shape of a grid's row, or starts with one.
pub(super) fn could_be_row(syntax: &Syntax, title: &str, row: &str) -> bool {
    let (title, row) = (&as_typed(title), content(row));
    let cells = |line: &str| without_separators(line).count();
    let is_as_wide = title.chars().count() == row.chars().count() || cells(title) == cells(row);
    // A fence, or a title of several words, does not have a row's shape whatever its width.
    let has_shape_of_row = after_fence(title).is_none() && !title.contains(' ') && is_as_wide;
    has_shape_of_row || leading_data(syntax, title).is_some_and(|data| cells(data) == cells(row))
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
