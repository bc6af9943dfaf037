//! Quotes a case, or a program's output, in a report.

use console::text::QUOTE;
use puzzle_core::{Text, printable};

/// A case is shown only if it fits in this many lines and columns.
const MAX_LINES: usize = 20;
const MAX_COLUMNS: usize = 80 - QUOTE.len();
/// The most characters that are shown of a program's line.
const MAX_CHARACTERS: usize = 200;

/// The whole of a case, if it is small.
pub(crate) fn case(input: &[u8]) -> Option<String> {
    let text = Text::decode(input.into()).ok()?;
    let is_narrow = text.lines().all(|line| line.text.len() <= MAX_COLUMNS);
    let fits = is_narrow && text.lines().count() <= MAX_LINES;
    fits.then(|| lines(text.lines().map(|line| line.text)))
}

/// Lines that are safe to print, each marked as a quotation.
pub(crate) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|each| format!("{QUOTE}{}\n", line(each.as_ref()))).collect()
}

/// A line that is safe to print, with only its two ends if it is long.
pub(crate) fn line(text: &str) -> String {
    let text = text.replace('\t', "    ");
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
    if starts.len() <= MAX_CHARACTERS {
        return printable(&text);
    }
    let head_end = starts[MAX_CHARACTERS / 2];
    let tail_start = starts[starts.len() - MAX_CHARACTERS / 2];
    printable(&format!("{}[…]{}", &text[..head_end], &text[tail_start..]))
}
