//! A case, and the one record of a program's run on it. The output is parsed once, and marking is a
//! pure function of what was read and of the right answers.

use std::cell::OnceCell;
use std::panic::catch_unwind;
use std::sync::Arc;

use launcher::{Exit, FileForm, Run, plain_text};
use puzzle_core::{Answer, Day, Options, Part, Text};

use crate::compare::{Agreement, Rounds, Verdict, compare};
use crate::solutions::{Subject, answer_on};
use crate::transcript::answers::Printed;
use crate::transcript::reading::{Place, Reading};

/// An input with more characters or lines than these is too large to work through by hand.
const HAND_CHARACTERS: usize = 30;
const HAND_LINES: usize = 4;

/// An input to try a program on.
#[derive(Clone, Debug)]
pub struct TestCase {
    /// Its name.
    pub name: String,
    /// The input, byte for byte.
    pub input: Vec<u8>,
    /// The right answer to each part that is graded.
    pub expected: [Option<String>; 2],
    /// Whether it is the user's own input or a large piece of it, whose answers would be spoilers.
    pub is_own: bool,
}

/// The result of one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Every answer is right.
    Right,
    /// An answer is wrong.
    Wrong,
    /// The program ended with a status other than 0.
    Crashed,
    /// An answer is missing.
    NoAnswer,
    /// The program had to be stopped.
    OutOfTime,
    /// The program was not run, since that would have taken long and shown nothing new.
    Skipped,
}

/// One run of a program on one case, and what was read in its output.
pub struct CaseRun {
    /// The case.
    pub case: TestCase,
    /// How the program ended, and what it printed.
    pub run: Arc<Run>,
    /// Whether it was stopped on a case for which slowness is no explanation.
    pub is_hang: bool,
    /// The case's text in the plain form.
    pub(crate) text: String,
    pub(crate) reading: Reading,
    /// The parts that the program is marked on, and the answer that was read for each part.
    parts: Vec<Part>,
    answers: [Option<Printed>; 2],
    day: Day,
    day_number: u8,
    rounds: [OnceCell<Option<Arc<Rounds>>>; 2],
}

impl TestCase {
    /// A case of any input, if that has an answer to each of `parts`.
    pub fn solved(day: &Day, parts: &[Part], name: &str, input: Vec<u8>) -> Option<Self> {
        let text = Text::decode(input.clone()).ok()?;
        let mut expected = [None, None];
        for &part in parts {
            expected[part.index()] = match answer_on(day, text.as_str(), part)? {
                Answer::Missing { .. } => return None,
                answer => Some(answer.to_string()),
            };
        }
        Some(Self { name: name.into(), input, expected, is_own: false })
    }

    pub(crate) fn saved_as(&self, form: FileForm) -> Self {
        Self { input: form.apply(&self.input), ..self.clone() }
    }

    /// The right answer to a part, if the part is graded.
    pub(crate) fn expected_in(&self, part: Part) -> Option<&str> {
        self.expected[part.index()].as_deref()
    }

    /// The right answer to a part, if the part is graded and that is a number.
    pub(crate) fn expected_number(&self, part: Part) -> Option<i128> {
        self.expected_in(part)?.parse().ok()
    }

    /// Whether a right answer is text.
    pub(crate) fn takes_text(&self) -> bool {
        self.expected.iter().flatten().any(|answer| answer.parse::<i128>().is_err())
    }

    /// Whether a person could work through it by hand.
    pub(crate) fn is_small(&self) -> bool {
        let lines = self.input.trim_ascii().split(|&byte| byte == b'\n');
        let characters = self.input.iter().filter(|byte| byte.is_ascii_graphic());
        lines.count() <= HAND_LINES && characters.count() <= HAND_CHARACTERS
    }
}

impl CaseRun {
    /// Reads a run's output, and takes the answers that it states.
    pub fn new(day: &Day, day_number: u8, case: TestCase, run: Arc<Run>) -> Self {
        let is_graded = |part: &Part| case.expected[part.index()].is_some();
        let parts: Vec<Part> = Part::BOTH.into_iter().filter(is_graded).collect();
        let reading = Reading::new(&run.output, day.style, case.takes_text());
        let stated = Part::BOTH.map(|part| reading.answer(&Place::STATED, part, &parts));
        let mut case_run = Self {
            text: plain_text(&case.input),
            case,
            run,
            is_hang: false,
            reading,
            parts: Vec::new(),
            answers: [None, None],
            day: *day,
            day_number,
            rounds: Default::default(),
        };
        case_run.set_answers(&parts, stated);
        case_run
    }

    /// From now on the run is marked on these parts, with these answers.
    pub(crate) fn set_answers(&mut self, parts: &[Part], answers: [Option<Printed>; 2]) {
        self.parts = parts.into();
        self.answers = answers;
        // A run that broke off may have printed anything last, so a wrong number is no answer.
        for &part in parts {
            if !self.run.succeeded() && !self.is_right_in(part) {
                self.answers[part.index()].take_if(|answer| !answer.is_labelled);
            }
        }
    }

    /// The answer that was read for a part.
    pub(crate) fn answer(&self, part: Part) -> Option<&Printed> {
        self.answers[part.index()].as_ref()
    }

    pub(crate) fn is_right_in(&self, part: Part) -> bool {
        match (self.answer(part), self.case.expected_in(part)) {
            (Some(answer), Some(expected)) => answer.gives(expected),
            _ => false,
        }
    }

    /// The first part whose answer is wrong or missing.
    pub(crate) fn failed_part(&self) -> Option<Part> {
        self.parts.iter().copied().find(|&part| !self.is_right_in(part))
    }

    /// The result of the case.
    pub fn mark(&self) -> Mark {
        match self.run.exit {
            Exit::OutOfTime => Mark::OutOfTime,
            Exit::Failure(_) => Mark::Crashed,
            _ if self.parts.iter().any(|&part| self.answer(part).is_none()) => Mark::NoAnswer,
            _ if self.failed_part().is_some() => Mark::Wrong,
            _ => Mark::Right,
        }
    }

    /// How the rounds that were printed compare with the true rounds of a part, if there are any.
    pub(crate) fn rounds(&self, part: Part) -> Option<&Arc<Rounds>> {
        let (day, number, text, run) = (&self.day, self.day_number, &self.text, &*self.run);
        let compared = || catch_unwind(|| compare_rounds(day, number, text, run, part)).ok()?;
        self.rounds[part.index()].get_or_init(|| compared().map(Arc::new)).as_ref()
    }

    pub(crate) fn has_wrong_round(&self, part: Part) -> bool {
        self.rounds(part).is_some_and(|rounds| matches!(rounds.agreement, Agreement::Differs(_)))
    }
}

fn compare_rounds(day: &Day, number: u8, input: &str, run: &Run, part: Part) -> Option<Rounds> {
    day.style?;
    let text = &Text::new(input).ok()?;
    let puzzle = &*(day.parse)(text, &mut Vec::new()).ok()?;
    let options = Options::default();
    // A part that only reads its input has no rounds, so any numbers are something else.
    puzzle.last_round(part, &options).ok().filter(|&last| last > 0)?;
    let subject = Subject { day, number, text, puzzle, options };
    let (output, is_whole) = run.first_output();
    match compare(&subject, Some(part), output.as_bytes(), !is_whole).ok()? {
        Verdict::Rounds(rounds) if !rounds.fits_other_part => Some(rounds),
        _ => None,
    }
}
