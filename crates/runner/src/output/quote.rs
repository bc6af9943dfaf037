//! Showing a case, or a program's output, in a report.

use std::io::{self, Write};
use std::path::PathBuf;

use puzzle_core::{Text, printable};

use crate::output::console::{QUOTE, shown};

/// The largest case that is shown, and not saved.
const MAX_LINES: usize = 20;
const MAX_COLUMNS: usize = 80 - QUOTE.len();
/// The most characters that are shown of a program's line.
const MAX_CHARACTERS: usize = 200;

/// The whole of a small case, or else the name of a new file that holds it.
pub(crate) fn case(input: &[u8]) -> String {
    let is_small = |text: &Text| {
        text.lines().count() <= MAX_LINES && text.lines().all(|line| line.text.len() <= MAX_COLUMNS)
    };
    match Text::decode(input.into()).ok().filter(is_small) {
        Some(text) => lines(text.lines().map(|line| line.text)),
        None => match save(input) {
            Ok(path) => format!("  It is large, and saved as {}\n", shown(&path)),
            Err(error) => format!("  It is too large to show, and cannot be saved: {error}\n"),
        },
    }
}

fn save(input: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("case-").suffix(".txt").tempfile()?;
    file.write_all(input)?;
    Ok(file.keep()?.1)
}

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
    let (head, tail) = (starts[MAX_CHARACTERS / 2], starts[starts.len() - MAX_CHARACTERS / 2]);
    printable(&format!("{}[…]{}", &text[..head], &text[tail..]))
}
