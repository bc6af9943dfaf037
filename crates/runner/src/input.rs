//! Finding a day's input, reading it and parsing it.

use std::collections::HashSet;
use std::io::{IsTerminal, Stdin, stdin};
use std::path::{Path, PathBuf};

use coach::Subject;
use puzzle_core::{Answer, Fault, InputError, Note, Options, Part, Text, printable};

use crate::args::Input;
use crate::days::{DAYS, Entry};
use crate::output::console::{Status, note, shown};
use crate::panics::{self, Guarded};

/// Where an input comes from.
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    /// The built-in example, as asked or else for want of a file at this path.
    Example(Option<PathBuf>),
}

/// An input that is ready to be solved.
pub(crate) struct Loaded {
    entry: &'static Entry,
    text: Text,
    pub(crate) puzzle: Guarded,
}

impl Source {
    pub(crate) fn choose(entry: &Entry, input: &Input) -> Self {
        match &input.file {
            Some(path) if path == "-" => Self::Stdin,
            Some(path) => Self::File(path.into()),
            None if input.example => Self::Example(None),
            None => match entry.own_input() {
                // A broken link is an error to report, not a reason to run the example.
                own if own.symlink_metadata().is_ok() => Self::File(own),
                own => Self::Example(Some(own)),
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

    pub(crate) fn is_example(&self) -> bool {
        matches!(self, Self::Example(_))
    }

    pub(crate) fn load(&self, entry: &'static Entry) -> Result<Loaded, InputError> {
        let text = self.read(entry)?;
        let (puzzle, notes) = self.parse(entry, &text)?;
        self.pass_on(&notes);
        Ok(Loaded { entry, text, puzzle })
    }

    pub(crate) fn read(&self, entry: &Entry) -> Result<Text, InputError> {
        if let Self::Example(Some(own)) = self {
            let (day, own) = (entry.id(), shown(own));
            note(format!("{day} uses its built-in example; save your input as {own}"));
        }
        let text = match self {
            Self::File(path) => Text::read(path),
            Self::Stdin => Text::from_reader(waiting_stdin()),
            Self::Example(_) => Text::new(entry.day.example),
        };
        text.map_err(|error| error.in_file(self.name()))
    }

    /// Parses the text that came from here.
    pub(crate) fn parse(
        &self,
        entry: &Entry,
        text: &Text,
    ) -> Result<(Guarded, Vec<Note>), InputError> {
        parse(entry, text).map_err(|mut error| {
            let is_foreign = matches!(
                error.fault,
                Fault::UnknownCharacter { .. } | Fault::Expected(_) | Fault::Invalid(_)
            );
            if let Some(owner) = DAYS.iter().find(|other| is_foreign && owns(other, text, entry)) {
                error.fault = Fault::OtherDay(owner.number);
            }
            error.in_file(self.name())
        })
    }

    /// Prints why any part has no answer, and returns the status that this calls for.
    pub(crate) fn explain(&self, entry: &Entry, answers: &[Option<Answer>]) -> Status {
        let name = if self.is_example() { entry.id() } else { shown(self.name()) };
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

    pub(crate) fn pass_on(&self, notes: &[Note]) {
        notes.iter().for_each(|message| note(format!("{}: {message}", shown(self.name()))));
    }
}

impl Loaded {
    pub(crate) fn subject<'a>(&'a self, options: &Options<'a>) -> Subject<'a> {
        let Self { entry, text, puzzle } = self;
        Subject { day: &entry.day, number: entry.number, text, puzzle, options: *options }
    }
}

fn parse(entry: &Entry, text: &Text) -> Result<(Guarded, Vec<Note>), InputError> {
    let mut notes = Vec::new();
    let puzzle = panics::catch(|| (entry.day.parse)(text, &mut notes))
        .map_err(|panic| Fault::Invalid(format!("the parser {panic}")))??;
    Ok((Guarded(puzzle), notes))
}

/// Whether `text`, which `refuser` cannot read, is `other`'s. Some parsers accept anything, so most
/// of it must also be characters that only `other`'s own inputs have.
fn owns(other: &Entry, text: &Text, refuser: &Entry) -> bool {
    let letters = |text: &str| -> Vec<char> {
        let filled = text.chars().filter(|c| !c.is_whitespace());
        filled.map(|c| c.to_ascii_lowercase()).take(1000).collect()
    };
    let [theirs, ours] = [other, refuser].map(|Entry { day, .. }| {
        let inputs = day.cases.iter().map(|case| case.text).chain([day.example]);
        inputs.flat_map(letters).collect::<HashSet<char>>()
    });
    let sample = letters(text.as_str());
    let telling = sample.iter().filter(|c| theirs.contains(c) && !ours.contains(c)).count();
    2 * telling > sample.len() && parse(other, text).is_ok()
}

/// Standard input, with a note if somebody has to type it.
pub(crate) fn waiting_stdin() -> Stdin {
    if stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("waiting for standard input; paste the text, then press {end}"));
    }
    stdin()
}
