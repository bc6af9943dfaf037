//! Finds a day's input, reads it and parses it, for every command that takes one.
//!
//! A command chooses a [`Source`] from its arguments, and [`Source::load`] makes that a [`Loaded`]
//! input. An [`Entry`] is one of the runner's days.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};

use puzzle_core::{Day, Error, Fault, InputError, MAX_INPUT_BYTES, Note, Text};

use crate::args::InputArgs;
use crate::days::{self, Entry};
use crate::notes;
use crate::panics::{self, Guarded};

/// How many of a text's first characters are looked at to guess which day it is for.
const SAMPLE_LENGTH: usize = 1000;

/// Where an input comes from.
pub enum Source {
    /// A file that the user has named or saved.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// The built-in example. If it stands in for the user's missing input, this has that file's path.
    Example(Option<PathBuf>),
}

/// An input that is ready to be solved.
pub struct Loaded {
    /// The day that it is for.
    pub entry: &'static Entry,
    /// The input as it was read.
    pub text: Text,
    /// The input, parsed, and wrapped so that a panic while solving fails only that part.
    pub puzzle: Guarded,
}

impl Source {
    /// The file that the user has named, or standard input for `-`.
    pub fn named(path: &Path) -> Self {
        if path == "-" { Self::Stdin } else { Self::File(path.into()) }
    }

    /// The input that the arguments ask for, or else the user's own, or else the example.
    pub fn choose(entry: &Entry, input: &InputArgs) -> Self {
        match &input.file {
            Some(path) => Self::named(path),
            None if input.example => Self::Example(None),
            None => match entry.own_input() {
                // A broken link is an error to report, not a reason to run the example.
                own if own.symlink_metadata().is_ok() => Self::File(own),
                own => Self::Example(Some(own)),
            },
        }
    }

    /// The name as it is, which may not be safe to print.
    pub fn name(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Stdin => Path::new("standard input"),
            Self::Example(_) => Path::new("example"),
        }
    }

    /// Whether this is the built-in example.
    pub fn is_example(&self) -> bool {
        matches!(self, Self::Example(_))
    }

    /// This input as the reports name it.
    pub fn described<'a>(&'a self, entry: &'a Entry) -> Input<'a> {
        Input {
            day: &entry.day,
            number: entry.number,
            day_id: entry.id(),
            name: self.name(),
            is_example: self.is_example(),
        }
    }

    /// Reads and parses the input, and prints the notes about it.
    pub fn load(&self, entry: &'static Entry) -> Result<Loaded, Error> {
        notes::before_reading(entry, self);
        let text = self.read(entry)?;
        let (puzzle, parser_notes) = self.parse(entry, &text)?;
        notes::from_parser(self, &parser_notes);
        Ok(Loaded { entry, text, puzzle })
    }

    /// Reads and decodes the input.
    pub fn read(&self, entry: &Entry) -> Result<Text, InputError> {
        let text = match self {
            Self::File(path) => Text::read(path),
            Self::Stdin => Text::from_reader(stdin()),
            Self::Example(_) => Text::new(entry.day.example),
        };
        text.map_err(|error| error.in_file(self.name()))
    }

    /// Parses the text that came from here.
    pub fn parse(&self, entry: &Entry, text: &Text) -> Result<(Guarded, Vec<Note>), InputError> {
        parse(entry, text).map_err(|mut error| {
            // Text that one day cannot make sense of may be the input of another.
            let is_bad_syntax = matches!(
                error.fault,
                Fault::UnknownCharacter { .. } | Fault::Expected(_) | Fault::Invalid(_)
            );
            if is_bad_syntax
                && let Some(owner) =
                    days::all().iter().find(|other| is_input_of(other, text, entry))
            {
                error.fault = Fault::OtherDay(owner.number);
            }
            error.in_file(self.name())
        })
    }
}

/// What a report says about an input, without its contents: its day and its name.
pub struct Input<'a> {
    /// What the day's crate exports.
    pub day: &'a Day,
    /// The day of the month.
    pub number: u8,
    /// The day's short name, as it is typed in a command.
    pub day_id: String,
    /// The input's name, which may not be safe to print.
    pub name: &'a Path,
    /// Whether the input is the built-in example.
    pub is_example: bool,
}

/// Reads a file's bytes without decoding them. The size limit of any input applies.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    // One byte more than the limit is enough to show that the file is too large.
    let limited = File::open(path).map(|file| file.take(MAX_INPUT_BYTES as u64 + 1));
    let fault = match limited.and_then(|mut file| file.read_to_end(&mut bytes)) {
        Ok(length) if length <= MAX_INPUT_BYTES => return Ok(bytes),
        Ok(_) => Fault::TooLarge,
        Err(error) => Fault::Unreadable(error),
    };
    Err(InputError::from(fault).in_file(path))
}

fn parse(entry: &Entry, text: &Text) -> Result<(Guarded, Vec<Note>), InputError> {
    let mut notes = Vec::new();
    let parsed = panics::catch(|| (entry.day.parse)(text, &mut notes))
        .map_err(|panic| Fault::Invalid(format!("the parser {panic}")))?;
    Ok((Guarded(parsed?), notes))
}

/// Whether `text`, which the day `refuser` cannot parse, is an input of the day `other`.
///
/// It is not enough that `other` parses it, since some parsers accept anything. Most of the text's
/// first characters must also occur in `other`'s cases or example, and not in `refuser`'s.
fn is_input_of(other: &Entry, text: &Text, refuser: &Entry) -> bool {
    let (known_to_other, known_to_refuser) = (alphabet(&other.day), alphabet(&refuser.day));
    let sample = first_characters(text.as_str());
    let points_to_other = |c: &&char| known_to_other.contains(c) && !known_to_refuser.contains(c);
    let mostly_points_to_other = 2 * sample.iter().filter(points_to_other).count() > sample.len();
    mostly_points_to_other && parse(other, text).is_ok()
}

/// The characters that a day's cases and example are made of.
fn alphabet(day: &Day) -> HashSet<char> {
    let inputs = day.cases.iter().map(|case| case.text).chain([day.example]);
    inputs.flat_map(first_characters).collect()
}

/// The start of `text` in lower case, without white space.
fn first_characters(text: &str) -> Vec<char> {
    let visible = text.chars().filter(|c| !c.is_whitespace());
    visible.map(|c| c.to_ascii_lowercase()).take(SAMPLE_LENGTH).collect()
}
