//! The small pieces that all text for the user shares.

use std::path::Path;
use std::time::Duration;

use anstyle::Style;
use puzzle_core::{Answer, printable};

/// The style of headings and names.
pub const BOLD: Style = Style::new().bold();

/// What starts a line that is quoted as it is, and so never wrapped.
pub const QUOTE: &str = "  | ";

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// An answer that is safe to print, or a dash.
pub fn answer(answer: Option<&Answer>) -> String {
    answer.map_or("-".into(), |answer| printable(&answer.to_string()))
}

/// A time in the unit that suits it.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}
