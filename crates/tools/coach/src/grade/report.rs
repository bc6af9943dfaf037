//! The finished result of grading one program. Every output format is printed from a [`Report`]
//! alone.
//!
//! ```text
//! method        mine.py was run, and it opens input.txt
//! cases         4 are right, and 19 are wrong
//! causes        in part 1 it follows the wrong rule limit-too-high
//! failures      on a case of three rows it gives 5, where 4 is right
//! ambiguities   none, so it is graded
//! ```

use std::cmp::Ordering;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use launcher::{Exit, FileForm, InputFault, OutputSource};
use puzzle_core::{Day, Part};

use super::ambiguity::Ambiguity;
use crate::case::{Privacy, TestCase};
use crate::case_run::{CaseRun, Mark};
use crate::cause::Faults;
use crate::compare::Rounds;
use crate::transcript::answers::Printed;

/// How a program did.
#[derive(Clone, Debug)]
pub struct Report {
    /// The day.
    pub day: Day,
    /// Its day of the month.
    pub number: u8,
    /// How the program was run and read.
    pub method: Method,
    /// Each case, from the smallest.
    pub cases: Vec<CaseResult>,
    /// Why it does not pass, as far as the runs show, the most important first.
    pub causes: Vec<Cause>,
    /// The failures that are easiest to work through, part 1's first.
    pub failures: Vec<Failure>,
    /// The parts whose answer is ambiguous. If there is one, the program is not graded, and the rest
    /// of the report says what holds if it means the answers that it states.
    pub ambiguities: Vec<Ambiguity>,
}

/// How a program was run and read.
#[derive(Clone, Debug)]
pub struct Method {
    /// The file, function or command that was run. It may not be safe to print.
    pub ran: String,
    /// Whether a function was called.
    pub is_call: bool,
    /// The file that the program opens, as a relative path.
    pub opened: Option<PathBuf>,
    /// Whether the program gave neither an answer nor an error, as it might if its input file is
    /// absent.
    pub may_lack_file: bool,
    /// How the cases were saved for it: their line ends and final newlines.
    pub form: FileForm,
    /// Whether the user's own input file is saved in that way.
    pub is_own_form: bool,
    /// A wrong program may seem to mean another number as its answer than the one that it states. For
    /// each part in which that number was read instead, this has an example of it.
    pub answers_read_elsewhere: Vec<(Part, Printed)>,
    /// The output in which its answers were read.
    pub source: OutputSource,
    /// A line in which it says that the sandbox has denied it something.
    pub refusal: Option<String>,
    /// Whether a run may have failed because other programs had taken the memory.
    pub may_lack_memory: bool,
}

/// How a program did on one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    /// The case's name, which is empty if it has none that may be shown.
    pub name: String,
    /// Who may see the case.
    pub privacy: Privacy,
    /// The result.
    pub mark: Mark,
    /// How long the run took, unless the case was skipped.
    pub time: Option<Duration>,
    /// Each part that is graded.
    pub parts: Vec<PartResult>,
}

/// How a program did in one part of one case. Both answers are `None` if the reader may not see them.
#[derive(Clone, Debug)]
pub struct PartResult {
    /// The part.
    pub part: Part,
    /// How its answer compares with the right one.
    pub verdict: AnswerVerdict,
    /// The right answer.
    pub expected: Option<String>,
    /// The program's answer.
    pub given: Option<Printed>,
}

/// How an answer compares with the right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerVerdict {
    /// It is the same.
    Right,
    /// It is a larger number.
    TooHigh,
    /// It is a smaller number.
    TooLow,
    /// It differs, and it or the right answer is not a number.
    DifferentText,
    /// The program gave none.
    Missing,
}

/// A failing case, as evidence for the user to work through.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The result.
    pub result: CaseResult,
    /// The input, byte for byte.
    pub input: Vec<u8>,
    /// How the input was chosen.
    pub origin: Origin,
    /// The part whose fault it shows.
    pub part: Part,
    /// How the run ended.
    pub exit: Exit,
    /// The time that the run was given, if it had to be stopped.
    pub time_limit: Option<Duration>,
    /// The message of a crash.
    pub message: Option<String>,
    /// The program's last lines, unless they would be spoilers.
    pub last_lines: Option<Vec<String>>,
    /// How the rounds that the program printed compare with the right ones.
    pub rounds: Option<Arc<Rounds>>,
}

/// How a failing input was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is the smallest case that fails.
    Smallest,
    /// It is a case that shows more than the smallest.
    Clearest,
    /// It was cut down from a case.
    CutDown,
}

/// A reason why a program does not pass. Its text may not be safe to print.
#[derive(Clone, Debug)]
pub enum Cause {
    /// It does not take the input that it is given.
    Input {
        /// What it does instead.
        fault: InputFault,
        /// Whether it is right when the cases are put where it looks.
        is_right_otherwise: bool,
    },
    /// The function returns nothing.
    ReturnsNothing {
        /// Whether it prints the right answers instead.
        prints_right_answers: bool,
    },
    /// The function returns this, which is not one number.
    ReturnsOther(String),
    /// Its answers are right, but its exit status is not 0.
    BadStatus,
    /// It gives each part's answer as the other's.
    PartsSwapped,
    /// It gives the answer of the part that was not asked for.
    OtherPart,
    /// It answers only one of two parts.
    OnePart {
        /// That part.
        part: Part,
        /// The number of cases that are right in it.
        passed: usize,
    },
    /// It follows a wrong variant of the puzzle's rule, which has predicted its answers on new inputs.
    WrongRule {
        /// The part in which it does.
        part: Part,
        /// The rules that no run has told apart.
        alternatives: Vec<Faults>,
    },
    /// It fails only because of the files' *form*: their line ends and final newlines.
    NeedsForm {
        /// A form on which it is right.
        works: FileForm,
        /// The form on which it fails.
        fails: FileForm,
    },
    /// It is right on the user's own input, and fails most of the cases.
    OnlyOwnInput,
    /// It crashes, with this message.
    Crash(String),
    /// It crashes with no message, and with this status.
    SilentCrash(String),
    /// It had not stopped after this long, on a case that should take far less.
    Hangs(Duration),
    /// It is right on every case that it finishes, but runs out of time on others.
    TooSlow,
    /// It has finished no case in this time, though it may only be slow.
    FinishesNoCase(Duration),
    /// It never gives an answer.
    NoAnswer,
}

impl Report {
    /// The number of cases in which every answer is right.
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.mark == Mark::Right).count()
    }

    /// Whether it is unclear which number is the program's answer, so that it is not graded.
    pub fn is_ambiguous(&self) -> bool {
        !self.ambiguities.is_empty()
    }

    /// Whether every case is right.
    pub fn is_pass(&self) -> bool {
        self.passed() == self.cases.len()
    }
}

impl CaseResult {
    /// Whether the part is graded, and its answer is right.
    pub fn is_right_in(&self, part: Part) -> bool {
        self.parts
            .iter()
            .any(|result| result.part == part && result.verdict == AnswerVerdict::Right)
    }

    /// Removes the right answers and the program's, and keeps how they compare.
    pub(super) fn remove_answers(&mut self) {
        for part in &mut self.parts {
            part.expected = None;
            part.given = None;
        }
    }

    pub(super) fn of(run: &CaseRun) -> Self {
        let parts = part_results(&run.case, |part| run.answer(part));
        // A program that answers one part of two has been marked on that part alone, but the case
        // needs both.
        let is_incomplete = parts.iter().any(|part| part.verdict == AnswerVerdict::Missing);
        let mark = match run.mark {
            Mark::Right if is_incomplete => Mark::NoAnswer,
            mark => mark,
        };
        Self { mark, time: Some(run.run.time), parts, ..Self::skipped(&run.case) }
    }

    pub(super) fn skipped(case: &TestCase) -> Self {
        Self {
            name: case.name.clone(),
            privacy: case.privacy,
            mark: Mark::Skipped,
            time: None,
            parts: part_results(case, |_| None),
        }
    }
}

fn part_results<'a>(
    case: &TestCase,
    answer: impl Fn(Part) -> Option<&'a Printed>,
) -> Vec<PartResult> {
    let mut results = Vec::new();
    for part in Part::BOTH {
        let Some(expected) = &case.expected[part.index()] else { continue };
        let given = answer(part);
        let numbers = given.and_then(|given| given.number).zip(case.expected_number(part));
        let verdict = match (given, numbers.map(|(given, expected)| given.cmp(&expected))) {
            (None, _) => AnswerVerdict::Missing,
            (Some(given), _) if given.gives(expected) => AnswerVerdict::Right,
            (_, Some(Ordering::Greater)) => AnswerVerdict::TooHigh,
            (_, Some(Ordering::Less)) => AnswerVerdict::TooLow,
            _ => AnswerVerdict::DifferentText,
        };
        let (expected, given) = (Some(expected.clone()), given.cloned());
        results.push(PartResult { part, verdict, expected, given });
    }
    results
}
