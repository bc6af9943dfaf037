//! The notes on stderr that commands give about an input: where it comes from, what the parser has
//! skipped, and why a part has no answer.

use std::io::{IsTerminal, stdin};

use puzzle_core::{Answer, Note, Part, printable};

use crate::days::Entry;
use crate::input::Source;
use crate::terminal::{Status, note};
use crate::text::shown;

/// Says where the input is about to come from, if that may be a surprise.
pub fn before_reading(entry: &Entry, source: &Source) {
    match source {
        Source::Example(Some(own)) => {
            let (day, own) = (entry.id(), shown(own));
            note(format!("{day} uses its built-in example; save your input as {own}"));
        }
        Source::Stdin if stdin().is_terminal() => {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note(format!("waiting for standard input; paste the text, then press {end}"));
        }
        _ => {}
    }
}

/// Says what the parser has skipped or assumed.
pub fn from_parser(source: &Source, notes: &[Note]) {
    notes.iter().for_each(|message| note(format!("{}: {message}", shown(source.name()))));
}

/// Says why a part has no answer, where the reason is known. The status is `Mismatch` if any has none.
pub fn missing_answers(entry: &Entry, source: &Source, answers: &[Option<Answer>]) -> Status {
    let name = if source.is_example() { entry.id() } else { shown(source.name()) };
    let mut status = Status::Success;
    for (part, answer) in Part::BOTH.iter().zip(answers) {
        let Some(Answer::Missing { label, reason }) = answer else { continue };
        status = Status::Mismatch;
        if let Some(reason) = reason {
            note(format!("{name}: part {part} {label}: {}", printable(reason)));
        }
    }
    status
}
