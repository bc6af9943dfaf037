//! What programs are tried on, and how.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use launcher::{FileForm, Launch, Setup, plain_text};
use puzzle_core::{Case, Day, Part, Progress, Text};

use crate::case_run::TestCase;
use crate::solutions::answer_on;

/// The name of the case that is the user's own input.
pub const OWN_INPUT: &str = "your-input";

/// What programs are tried on, and how.
pub struct Exam<'a> {
    /// The day.
    pub day: &'a Day,
    /// Its day of the month.
    pub number: u8,
    /// The parts that are graded.
    pub parts: &'a [Part],
    /// The cases.
    pub cases: &'a [TestCase],
    /// Which input is the user's own.
    pub own_input: OwnInput<'a>,
    /// How programs are judged.
    pub policy: Policy,
    /// How they are started.
    pub setup: Setup<'a>,
    /// Set this to end every program at once.
    pub stop: &'a AtomicBool,
    /// Called now and then with what is being done to a program, and how far that has come.
    pub progress: &'a (dyn Fn(&'static str, Progress) + Sync),
}

/// How programs are judged.
#[derive(Clone, Copy)]
pub struct Policy {
    /// Whether the cases are given in the plain form, whatever form a program needs.
    pub is_strict: bool,
    /// Whether a large failing case is cut down.
    pub shrinks: bool,
    /// The time allowed for each case, if the user has set it.
    pub timeout: Option<Duration>,
    /// Whether reports keep the answers to the user's own input hidden.
    pub hides_spoilers: bool,
}

/// The user's own input, which is graded beside the cases.
#[derive(Clone, Copy)]
pub enum OwnInput<'a> {
    /// No such input is graded.
    None,
    /// It is this one.
    Named(&'a [u8]),
    /// It is the file that the program opens, or else this one.
    OpenedOr(Option<&'a [u8]>),
}

/// Tells a day's inputs from other files.
pub struct InputTest {
    day: Day,
    is_known_byte: [bool; 256],
}

impl Exam<'_> {
    /// Whether a function is called, so that its answer is what it returns.
    pub(super) fn is_call(&self) -> bool {
        matches!(self.setup.launch, Launch::Call(_))
    }

    /// The inputs that show how a program takes its input: two small ones with different answers,
    /// which even a program that hangs on most is likely to finish, and then the example.
    pub(super) fn probes(&self) -> Vec<Vec<u8>> {
        let by_size = self.cases.iter();
        let by_size = by_size.sorted_by_key(|case| (Case::is_strict(&case.name), case.input.len()));
        let smallest = by_size.unique_by(|case| &case.expected).take(2);
        let example = self.cases.iter().find(|case| case.input == self.day.example.as_bytes());
        smallest.chain(example).map(|case| case.input.clone()).unique().collect()
    }

    /// The form of the user's own file. `opened` is what the file that the program opens holds.
    pub(super) fn own_form(&self, opened: Option<&[u8]>) -> Option<FileForm> {
        let file = match self.own_input {
            OwnInput::None => opened,
            OwnInput::Named(input) => Some(input),
            OwnInput::OpenedOr(saved) => opened.or(saved),
        };
        file.map(FileForm::of)
    }

    /// The case that is the user's own input.
    pub(super) fn own_case(&self, opened: Option<&[u8]>) -> Option<TestCase> {
        // Somebody who is debugging often has the program open the example.
        let is_new = |input: &&[u8]| {
            let text = plain_text(input);
            self.cases.iter().all(|case| plain_text(&case.input) != text)
        };
        let input = match self.own_input {
            OwnInput::None => return None,
            OwnInput::Named(input) => input.into(),
            OwnInput::OpenedOr(saved) => match opened.filter(is_new) {
                Some(input) => input.into(),
                None => self.own_form(opened)?.apply(saved.filter(is_new)?),
            },
        };
        let case = TestCase::solved(self.day, self.parts, OWN_INPUT, input)?;
        Some(TestCase { is_own: true, ..case })
    }
}

impl InputTest {
    /// Learns which characters the day's inputs have, from its own cases and from these.
    pub fn new(day: &Day, cases: &[TestCase]) -> Self {
        let built_in = day.cases.iter().flat_map(|case| case.text.as_bytes());
        let mut is_known_byte = [false; 256];
        for &byte in built_in.chain(cases.iter().flat_map(|case| &case.input)).chain(b"\n") {
            is_known_byte[usize::from(byte)] = true;
        }
        Self { day: *day, is_known_byte }
    }

    /// Whether a file is an input for the day and nothing else. Some parsers accept anything, so it
    /// must also have only characters that the known inputs have.
    pub fn is_input(&self, file: &[u8]) -> bool {
        let Ok(text) = Text::decode(file.into()) else { return false };
        let text = text.as_str();
        !text.trim().is_empty()
            && text.bytes().all(|byte| self.is_known_byte[usize::from(byte)])
            && answer_on(&self.day, text, Part::One).is_some()
    }
}
