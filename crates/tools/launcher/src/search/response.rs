//! Compares a program's runs, to tell whether its input has reached it.
//!
//! The grader does not know how a program takes its input, so it tries several ways, each with
//! different inputs. A way is right if the output changes with the input. But output can also change by
//! itself:
//!
//! ```text
//! input A, twice:   37 seats in 12 ms     37 seats in 15 ms
//! input B, twice:   26 seats in 11 ms     26 seats in 12 ms
//! ```
//!
//! So each run is split into [`Feature`]s. Here the first number tells A from B, and the second does
//! not. `convention.rs` makes the runs, and rates what this file finds in them as a [`Response`].

use std::sync::{Arc, OnceLock};

use crate::output::numbers::{whole_numbers, without_digits};
use crate::{Exit, Run};

/// How a program's output responds when it is given its input in one way. The later the variant, the
/// stronger the evidence that the program reads that input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Response {
    /// The output is the same on every input, and with none.
    Unchanged,
    /// The program never ends, even with no input.
    AlwaysHangs,
    /// The output changes only in how the program fails.
    FailureChanges,
    /// The output changes, but none of its numbers does.
    TextChanges,
    /// The numbers change, or the program hangs on some inputs only. Either shows that it reads them.
    ResultChanges,
}

/// One respect in which two runs may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// Whether the program ended well, failed or had to be stopped.
    Exit,
    /// The whole number at this position in the output.
    Number(usize),
    /// The output and any message, without their digits.
    Text,
}

impl Feature {
    /// A feature that tells one input from another: it is the same in all runs on each, and differs
    /// between the two. `first` has the runs on one input, and `second` those on the other.
    pub(crate) fn that_separates(first: &[Observation], second: &[Observation]) -> Option<Self> {
        let is_steady = |feature: Self, runs: &[Observation]| {
            runs.iter().all(|run| feature.is_same(run, &runs[0]))
        };
        let count = first[0].signature().numbers.len().max(second[0].signature().numbers.len());
        let numbers = (0..count).map(Self::Number);
        [Self::Exit].into_iter().chain(numbers).chain([Self::Text]).find(|&feature| {
            !feature.is_same(&first[0], &second[0])
                && is_steady(feature, first)
                && is_steady(feature, second)
        })
    }

    pub(crate) fn is_same(self, first: &Observation, second: &Observation) -> bool {
        let (first, second) = (first.signature(), second.signature());
        match self {
            Self::Exit => first.succeeded == second.succeeded,
            Self::Number(position) => first.numbers.get(position) == second.numbers.get(position),
            Self::Text => first.text == second.text,
        }
    }
}

/// A run, with its [`Signature`] worked out when that is first needed.
#[derive(Clone)]
pub(crate) struct Observation {
    pub(crate) run: Arc<Run>,
    signature: Arc<OnceLock<Signature>>,
}

impl Observation {
    pub(crate) fn of(run: Run) -> Self {
        Self { run: Arc::new(run), signature: Arc::default() }
    }

    pub(crate) fn signature(&self) -> &Signature {
        self.signature.get_or_init(|| Signature::of(&self.run))
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.run.exit == Exit::OutOfTime
    }
}

/// The value of every [`Feature`] in one run.
#[derive(Default, PartialEq)]
pub(crate) struct Signature {
    /// `None` if the run was stopped. How far it had come by then is chance, so nothing else is kept.
    succeeded: Option<bool>,
    numbers: Vec<i128>,
    text: String,
}

impl Signature {
    fn of(run: &Run) -> Self {
        if run.exit == Exit::OutOfTime {
            return Self::default();
        }
        // If the grader has called one function of the program, its return value stands for the output.
        let output = run.returned.as_ref().unwrap_or(&run.output);
        Self {
            succeeded: Some(run.succeeded()),
            numbers: whole_numbers(output),
            text: without_digits(output) + run.message.as_deref().unwrap_or_default(),
        }
    }

    /// Whether the program has succeeded and printed a number, which suggests that it has read some
    /// input.
    pub(crate) fn has_result(&self) -> bool {
        self.succeeded == Some(true) && !self.numbers.is_empty()
    }
}
