//! Finding a day's input and reading it.

use std::io::{IsTerminal, Stdin, stdin};
use std::path::{Path, PathBuf};

use puzzle_core::{Error, InputError, Note, Part, Puzzle, Style, Text};

use crate::Entry;
use crate::cli::Show;
use crate::output::console::{note, shown};

/// Where an input comes from.
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    /// The built-in example, for want of a file at this path.
    Example(PathBuf),
}

impl Source {
    pub(crate) fn choose(entry: &Entry, file: Option<&Path>) -> Self {
        match file {
            Some(path) if path == "-" => Self::Stdin,
            Some(path) => Self::File(path.into()),
            None => match entry.own_input() {
                // A broken link is an error to report, not a reason to run the example.
                own if own.symlink_metadata().is_ok() => Self::File(own),
                own => Self::Example(own),
            },
        }
    }

    /// The name as it is, which may not be safe to print.
    pub(crate) fn name(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Stdin => Path::new("standard input"),
            Self::Example(_) => Path::new("example"),
        }
    }

    pub(crate) fn read(&self, entry: &Entry) -> Result<Text, InputError> {
        let text = match self {
            Self::File(path) => Text::read(path),
            Self::Stdin => Text::from_reader(waiting_stdin()),
            Self::Example(own) => {
                note(format!(
                    "{} uses its built-in example; save your input as {}",
                    entry.id(),
                    shown(own)
                ));
                Text::new(entry.day.example)
            }
        };
        text.map_err(|error| error.in_file(self.name()))
    }

    /// Parses the text that came from here.
    pub(crate) fn parse(
        &self,
        entry: &Entry,
        text: &Text,
    ) -> Result<(Box<dyn Puzzle>, Vec<Note>), InputError> {
        let mut notes = Vec::new();
        let puzzle =
            (entry.day.parse)(text, &mut notes).map_err(|error| error.in_file(self.name()))?;
        Ok((puzzle, notes))
    }

    pub(crate) fn pass_on(&self, notes: &[Note]) {
        notes.iter().for_each(|message| note(format!("{}: {message}", shown(self.name()))));
    }
}

/// Standard input, with a note if somebody has to type it.
pub(crate) fn waiting_stdin() -> Stdin {
    if stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("waiting for standard input; paste the text, then press {end}"));
    }
    stdin()
}

/// One part of an input, whose rounds are to be shown.
pub(crate) struct Subject {
    pub(crate) puzzle: Box<dyn Puzzle>,
    pub(crate) style: &'static Style,
    pub(crate) part: Part,
}

impl Subject {
    pub(crate) fn load(Show { day: entry, choice }: &Show) -> Result<Self, Error> {
        let style =
            entry.day.style.ok_or_else(|| format!("{} has no rounds to show", entry.id()))?;
        let source = Source::choose(entry, choice.file.as_deref());
        let (puzzle, notes) = source.parse(entry, &source.read(entry)?)?;
        source.pass_on(&notes);
        Ok(Self { puzzle, style, part: choice.part.unwrap_or(style.default_part) })
    }
}
