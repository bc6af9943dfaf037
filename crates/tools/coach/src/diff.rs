//! Explains a program's output, for the `diff` command. `compare` has checked it against the true
//! rounds and given a [`Verdict`]. A [`Diff`] adds what a student needs in order to find the bug.
//!
//! ```text
//! the output has        compare's Verdict         what a Diff adds
//! rounds                round 2 differs           the wrong cell, and the mistakes that give it
//! only final answers    46 for part 1             what gives 46, such as a known mistake
//! neither               its rows are too wide     the size that they should have
//! ```
//!
//! [`Diff::conclusion`] then sums that up as right, wrong or unknown, which is the exit status.

use puzzle_core::{Error, Mistake, Part};

use crate::compare::{Agreement, Difference, Rounds, Unreadable, Verdict, matching_mistakes};
use crate::solutions::Subject;
use crate::transcript::answers::Printed;
use crate::why::{Finding, why};

/// What was found in a program's output.
pub enum Diff {
    /// It has rounds.
    Rounds(Box<Review>),
    /// It has only final answers.
    Answers {
        /// What `why` says of each.
        findings: Vec<Finding>,
        /// Whether its one answer has no label, and is right for the part that was not asked for.
        is_for_other_part: bool,
    },
    /// It has neither.
    Unreadable {
        /// What could not be read.
        cause: Unreadable,
        /// The width and height that a layout should have, if the input is a grid.
        input_size: Option<(usize, usize)>,
    },
}

/// A program's rounds, and what explains the first wrong one.
pub struct Review {
    /// How they compare with the true rounds.
    pub rounds: Rounds,
    /// Whether the rounds were compared with the other part, since they follow it for longer than
    /// they follow the expected part.
    pub has_changed_part: bool,
    /// The first wrong round, if there is one.
    pub difference: Option<Difference>,
    /// The known mistakes that give exactly these rounds. The output does not tell them apart.
    pub mistakes: Vec<&'static Mistake>,
}

/// What the output shows about the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// Its rounds are right.
    Right,
    /// A round or an answer is wrong.
    Wrong,
    /// Its rounds could not be compared, and nothing else is wrong.
    Unknown,
}

impl Diff {
    /// Explains the verdict on output that was expected to be for `part`.
    pub fn new(subject: &Subject, part: Part, verdict: Verdict) -> Result<Self, Error> {
        match verdict {
            Verdict::Rounds(rounds) => Ok(Self::Rounds(Box::new(Review {
                has_changed_part: rounds.part != part,
                difference: Difference::find(subject, &rounds)?,
                mistakes: matching_mistakes(subject, &rounds),
                rounds,
            }))),
            Verdict::Answers(answers) => Self::of_answers(subject, &answers),
            Verdict::Unreadable(cause) => {
                let round_zero = subject.puzzle.frames(part, &subject.options)?.next();
                Ok(Self::Unreadable {
                    cause,
                    input_size: round_zero.and_then(|frame| frame.size()),
                })
            }
        }
    }

    /// Asks `why` about each final answer.
    fn of_answers(subject: &Subject, answers: &[(Part, Printed)]) -> Result<Self, Error> {
        let mut findings = Vec::new();
        for (part, printed) in answers {
            let answer = printed.number.map(|number| number.to_string());
            findings.extend(why(subject, &[*part], answer.as_deref())?);
        }
        let is_lone_number = matches!(answers, [(_, printed)] if !printed.is_labelled);
        let is_for_other_part =
            is_lone_number && findings[0].coincidences.is_other_parts_answer == Some(true);
        Ok(Self::Answers { findings, is_for_other_part })
    }

    /// Whether the program is shown to be right or wrong.
    pub fn conclusion(&self) -> Conclusion {
        match self {
            Self::Rounds(review) => match review.rounds.agreement {
                Agreement::Differs(_) | Agreement::Short | Agreement::WrongAnswer { .. } => {
                    Conclusion::Wrong
                }
                // Every round that was printed is right.
                Agreement::Complete
                | Agreement::NeverStops
                | Agreement::RightAnswer
                | Agreement::CutOff => Conclusion::Right,
            },
            Self::Answers { findings, is_for_other_part } => {
                let is_wrong = !is_for_other_part && !findings.iter().all(Finding::is_right);
                // `diff` is about rounds, so right answers alone do not earn `Right`.
                if is_wrong { Conclusion::Wrong } else { Conclusion::Unknown }
            }
            Self::Unreadable { .. } => Conclusion::Unknown,
        }
    }

    /// Whether nothing in the output fits the input, which suggests that the program read another
    /// input.
    pub fn fits_nothing(&self) -> bool {
        match self {
            Self::Rounds(review) => {
                // Round 0 is the input itself, so only a later round shows a right step.
                let has_a_right_step = review.rounds.agreed.is_some_and(|round| round > 0);
                review.difference.is_some() && review.mistakes.is_empty() && !has_a_right_step
            }
            Self::Answers { findings, .. } => {
                !findings.iter().any(|finding| finding.is_right() || finding.has_a_match())
            }
            Self::Unreadable { cause, .. } => {
                matches!(cause, Unreadable::NoRounds | Unreadable::OtherWidth(_))
            }
        }
    }
}
