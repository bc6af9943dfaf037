//! Results to stdout, notes to stderr, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use puzzle_core::{Error, printable};

/// The exit status. Where several days run, the worst one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Success = 0,
    /// A part has no answer, or something differs from what it was compared with.
    Mismatch = 1,
    /// Bad input or usage.
    Refused = 2,
}

pub(crate) const BOLD: Style = Style::new().bold();

/// Writes to stdout, in colour only where that is wanted.
pub(crate) fn print(text: &str) -> Result<Status, Error> {
    written(anstream::stdout().write_all(text.as_bytes()))
}

/// Judges a write to stdout. A reader that has left early is no error.
pub(crate) fn written(result: io::Result<()>) -> Result<Status, Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(Status::Success),
    }
}

pub(crate) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

pub(crate) fn fail(error: &Error) -> Status {
    tell("error", AnsiColor::Red, error);
    Status::Refused
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // There is nowhere left to report a failure of this.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// A path that is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
