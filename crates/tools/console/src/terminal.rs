//! Prints results to stdout and notes to stderr, and defines the exit statuses.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::AnsiColor;
use itertools::Itertools;
use puzzle_core::Error;
use textwrap::WordSplitter;

use crate::table::Table;
use crate::text::QUOTE;

/// The exit status. Where several days run, the worst one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All went well.
    Success = 0,
    /// A part has no answer, or something differs from what it was compared with.
    Mismatch = 1,
    /// Bad input or usage.
    Refused = 2,
    /// A signal such as Ctrl-C ended the command early.
    Interrupted = 130,
}

/// Writes to stdout, in colour only where that is wanted. Like the other writers to stdout, it returns
/// [`Status::Success`], so that a command can end with it.
pub fn print(text: &str) -> Result<Status, Error> {
    written(anstream::stdout().write_all(text.as_bytes()))
}

/// Writes prose to stdout, wrapped to the terminal's width.
pub fn say(text: &str) -> Result<Status, Error> {
    print(&wrapped(text, columns(io::stdout())))
}

/// Writes a table to stdout, within the terminal's width.
pub fn print_table<const N: usize>(table: &Table<N>) -> Result<Status, Error> {
    print(&table.within(width()))
}

/// Turns the result of a write to stdout into a status. A closed pipe is not an error.
pub fn written(result: io::Result<()>) -> Result<Status, Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(Status::Success),
    }
}

/// Prints a remark to stderr.
pub fn note(message: impl Display) {
    print_labelled("note", AnsiColor::Cyan, message);
}

/// Says so if this build is not optimised.
pub fn warn_of_debug_build() {
    if cfg!(debug_assertions) {
        note("this is a debug build, so its times mean little; build with --release");
    }
}

/// Prints an error to stderr, and returns the status that it calls for.
pub fn fail(error: &Error) -> Status {
    print_labelled("error", AnsiColor::Red, error);
    Status::Refused
}

/// Prints help, the version, or what is wrong with the arguments.
pub fn usage(message: &clap::Error) -> Status {
    let text = message.render().ansi().to_string();
    if message.use_stderr() {
        print_to_stderr(&text);
        return Status::Refused;
    }
    print(&text).unwrap_or_else(|error| fail(&error))
}

fn print_labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    print_to_stderr(&format!("{style}{label}:{style:#} {message}\n"));
}

/// Writes prose to stderr, wrapped to the terminal's width.
pub fn print_to_stderr(text: &str) {
    // An error is ignored, since stderr is where it would be reported.
    let _ = anstream::stderr().write_all(wrapped(text, columns(io::stderr())).as_bytes());
}

/// The width that results are kept within.
pub fn width() -> usize {
    columns(io::stdout())
}

/// The width to keep within: the terminal's, or 80 if that is unknown. A file or a pipe has no limit.
pub(crate) fn columns(stream: impl IsTerminal) -> usize {
    if !stream.is_terminal() {
        return usize::MAX;
    }
    terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into())
}

/// `text` with its long lines broken between words, under their own indentation. Quoted lines stay
/// whole, since they may be rows of a grid.
fn wrapped(text: &str, columns: usize) -> String {
    let wrap = |line: &str| {
        if line.starts_with(QUOTE) || line.len() <= columns {
            return line.to_owned();
        }
        let indentation = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(columns)
            .subsequent_indent(indentation)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(line, options)
    };
    text.split('\n').map(wrap).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_quotes_stay_whole() {
        assert_eq!(
            wrapped("one two limit-too-high\n  three four\n  | five six seven\n", 10),
            "one two\nlimit-too-high\n  three\n  four\n  | five six seven\n"
        );
    }
}
