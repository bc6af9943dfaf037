//! What programs are tried on, and how.
//!
//! An [`Exam`] is the same for a whole class: day 11, say, part 1 only, the built-in cases, and each
//! program started from its source. It gives each program's cases, and the *probes*: the inputs on
//! which the launcher learns how a program takes its input. The cases may be a *key*, which is the
//! teacher's own and which no student may see.
//!
//! [`InputTest`] tells the day's inputs from the other files that a program may open.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;
use launcher::{FileForm, Launch, Setup, plain_text};
use puzzle_core::{Case, Day, Part, Progress, Text};

use super::generated;
use crate::case::{Privacy, TestCase};
use crate::solutions::answer_on;
use crate::transcript::answers::Answers;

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
    /// Called with the first case that a program is sure to have failed, before the rest are run.
    pub on_failure: Option<&'a (dyn Fn(&TestCase) + Sync)>,
}

/// How programs are judged.
#[derive(Clone, Copy)]
pub struct Policy {
    /// Whether the cases are given in the plain form (LF line ends and one final newline), whatever
    /// form a program needs.
    pub is_strict: bool,
    /// Whether a large failing case is cut down.
    pub shrinks: bool,
    /// Whether students get reports, which then need a failing case from outside the key.
    pub writes_feedback: bool,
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
    /// It is this input, which the user has named.
    Named(&'a [u8]),
    /// It is the file that the program opens, or else this saved input, if there is one.
    OpenedOr(Option<&'a [u8]>),
}

/// Tells a day's inputs from other files.
pub struct InputTest {
    day: Day,
    is_known_byte: [bool; 256],
}

impl Exam<'_> {
    /// How many cases a program is run on, apart from the user's own input.
    pub fn case_count(&self) -> usize {
        let any_fingerprint = 0;
        self.cases_for(any_fingerprint).len()
    }

    /// The cases for one program. Unless they are a key, a few more are generated from its
    /// `fingerprint`, which is a hash of its files.
    pub(super) fn cases_for(&self, fingerprint: u64) -> Vec<TestCase> {
        let mut cases = self.cases.to_vec();
        if !self.has_key() {
            cases.extend(generated::cases(self.day, self.parts, fingerprint));
        }
        cases
    }

    /// Whether the cases are the teacher's own.
    pub(super) fn has_key(&self) -> bool {
        self.cases.iter().any(|case| case.privacy == Privacy::Key)
    }

    /// Returns a test of whether some output states an answer to either part, right or wrong.
    pub(super) fn answer_test(&self) -> impl Fn(&str) -> bool + Sync + use<> {
        let (style, takes_text) = (self.day.style, self.cases.iter().any(TestCase::takes_text));
        move |output| !Answers::in_output(output, style, takes_text).of(&Part::BOTH).is_empty()
    }

    /// Whether a function is called, so that its answer is what it returns.
    pub(super) fn is_call(&self) -> bool {
        matches!(self.setup.launch, Launch::Call(_))
    }

    /// The inputs that show how a program takes its input: two small ones with different answers,
    /// which even a program that hangs on most is likely to finish, and then the example.
    ///
    /// With a key, a public input comes before those, so that the first run sees no secret. The
    /// launcher creates any file that a program asks for in that run. A program could otherwise copy a
    /// secret input into a file's name, and print that name in a later run that the student sees.
    pub(super) fn probes(&self) -> Vec<Vec<u8>> {
        // The `strict-` cases come last, since a right program may fail them.
        let by_size =
            self.cases.iter().sorted_by_key(|case| (Case::is_strict(&case.name), case.input.len()));
        let two_smallest = by_size.unique_by(|case| &case.expected).take(2);
        let example = self.cases.iter().find(|case| case.input == self.day.example.as_bytes());
        let inputs = two_smallest.chain(example).map(|case| case.input.clone());
        let public = self.has_key().then(|| self.smallest_public_input().into());
        public.into_iter().chain(inputs).unique().collect()
    }

    fn smallest_public_input(&self) -> &'static str {
        let ordinary = self.day.cases.iter().filter(|case| !Case::is_strict(case.name));
        ordinary.map(|case| case.text).min_by_key(|text| text.len()).unwrap_or(self.day.example)
    }

    /// The line ends and final newlines of the user's own file. `opened` is the content of the file
    /// that the program opens.
    pub(super) fn own_form(&self, opened: Option<&[u8]>) -> Option<FileForm> {
        let file = match self.own_input {
            OwnInput::None => opened,
            OwnInput::Named(input) => Some(input),
            OwnInput::OpenedOr(saved) => opened.or(saved),
        };
        file.map(FileForm::of)
    }

    /// The case that is the user's own input, if they have one and it has answers.
    pub(super) fn own_case(&self, opened: Option<&[u8]>) -> Option<TestCase> {
        // An input that is already a case is not the user's own. Somebody who is debugging often has
        // the program open the example.
        let is_new = |input: &&[u8]| {
            let text = plain_text(input);
            self.cases.iter().all(|case| plain_text(&case.input) != text)
        };
        let input = match self.own_input {
            OwnInput::None => return None,
            OwnInput::Named(input) => input.into(),
            OwnInput::OpenedOr(saved) => match opened.filter(is_new) {
                Some(input) => input.into(),
                // The saved input is given the line ends of the file that the program is used to.
                None => {
                    let form = self.own_form(opened)?;
                    form.apply(saved.filter(is_new)?)
                }
            },
        };
        let case = TestCase::solved(self.day, self.parts, OWN_INPUT, input)?;
        Some(TestCase { privacy: Privacy::Own, ..case })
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
