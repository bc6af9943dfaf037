//! An input to try a program on, with its right answers.
//!
//! The day's example is such a *case*. It is named `example`, anybody may see it, and if both parts
//! are graded it has two right answers, such as 37 and 26.

use itertools::Itertools;
use launcher::{FileForm, Run};
use puzzle_core::{Answer, Day, Part, Text};

use crate::solutions::answer_on;
use crate::transcript::answers::{Answers, Printed};
use crate::transcript::places::has_number;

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
    /// Who may see it.
    pub privacy: Privacy,
}

/// Who may see a case. A large piece that is cut from a case is as private as the whole case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    /// It is one of the day's cases or a generated one, which anybody may see.
    Public,
    /// It is the user's own input, whose answers would be spoilers.
    Own,
    /// It is in the teacher's key, which no student may see.
    Key,
}

impl TestCase {
    /// Solves `input` to make a public case, or returns `None` if it has no answer to one of `parts`.
    pub fn solved(day: &Day, parts: &[Part], name: &str, input: Vec<u8>) -> Option<Self> {
        let text = Text::decode(input.clone()).ok()?;
        let mut expected = [None, None];
        for &part in parts {
            expected[part.index()] = match answer_on(day, text.as_str(), part)? {
                Answer::Missing { .. } => return None,
                answer => Some(answer.to_string()),
            };
        }
        Some(Self { name: name.into(), input, expected, privacy: Privacy::Public })
    }

    /// The same case, with the line ends, final newlines and byte-order mark of `form`.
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

    /// Whether `answer` is the right answer to `part`.
    pub(crate) fn is_right(&self, part: Part, answer: Option<&Printed>) -> bool {
        answer.zip(self.expected_in(part)).is_some_and(|(answer, expected)| answer.gives(expected))
    }

    /// Whether a right answer is text.
    pub(crate) fn takes_text(&self) -> bool {
        self.expected.iter().flatten().any(|answer| answer.parse::<i128>().is_err())
    }

    /// Counts the right answers that appear anywhere in a run's returned value, or in its output if
    /// it returned nothing. Signs are ignored. A run that lacks a right answer has failed, whichever
    /// of its numbers are later read as its answers.
    pub(crate) fn answers_shown_in(&self, run: &Run) -> usize {
        let text = run.returned.as_ref().unwrap_or(&run.output);
        let is_shown = |answer: &&String| match answer.parse::<i128>() {
            Ok(number) => has_number(text, number.saturating_abs()),
            Err(_) => text.contains(*answer),
        };
        self.expected.iter().flatten().filter(is_shown).count()
    }

    /// Whether a run exits successfully, and its output states the right answers.
    pub(crate) fn is_answered_by(&self, day: &Day, run: &Run) -> bool {
        let parts =
            Part::BOTH.into_iter().filter(|&part| self.expected_in(part).is_some()).collect_vec();
        let stated = Answers::in_output(&run.output, day.style, self.takes_text()).of(&parts);
        let right = stated.iter().filter(|(part, answer)| self.is_right(*part, Some(answer)));
        run.succeeded() && right.count() == parts.len()
    }

    /// The number of visible ASCII characters in the input. Spaces and line ends are not counted.
    pub(crate) fn size(&self) -> usize {
        self.input.iter().filter(|byte| byte.is_ascii_graphic()).count()
    }

    /// Whether a person could work through it by hand.
    pub(crate) fn is_small(&self) -> bool {
        let lines = self.input.trim_ascii().split(|&byte| byte == b'\n');
        lines.count() <= HAND_LINES && self.size() <= HAND_CHARACTERS
    }
}
