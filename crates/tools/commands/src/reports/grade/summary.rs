//! The summary that `grade` prints after a class's rows. It puts the students in groups that share an
//! outcome and a cause, so that the teacher can mark each group once.

use std::cmp::Reverse;

use console::text::BOLD;
use itertools::Itertools;
use puzzle_core::printable;

use super::{Outcome, Submission, ambiguity, causes};

/// How many of the cases that the most programs fail are named.
const HARDEST_CASES: usize = 3;

/// What is kept of the submissions so far. It has no report, so a large class takes little memory.
#[derive(Default)]
pub(crate) struct Summary {
    groups: Vec<Group>,
    /// How many programs were run on the cases.
    programs_run: usize,
    /// The name of a case for each time that a program failed it.
    failed_cases: Vec<String>,
}

struct Group {
    outcome: Outcome,
    cause: String,
    /// What the teacher can do about these students.
    advice: Vec<String>,
    students: Vec<String>,
}

impl Summary {
    /// Puts a submission in its group.
    pub(crate) fn add(&mut self, submission: &Submission) {
        self.programs_run += usize::from(submission.graded().is_some());
        self.failed_cases.extend(submission.failed_cases());

        let (outcome, cause) = (submission.outcome(), submission.reason_for_group());
        let student = submission.student.label();
        let is_same = |group: &&mut Group| group.outcome == outcome && group.cause == cause;
        if let Some(group) = self.groups.iter_mut().find(is_same) {
            group.students.push(student);
        } else {
            let advice = advice(submission);
            self.groups.push(Group { outcome, cause, advice, students: vec![student] });
        }
    }

    /// How many submissions have this outcome.
    pub(crate) fn count(&self, outcome: Outcome) -> usize {
        let groups = self.groups.iter().filter(|group| group.outcome == outcome);
        groups.map(|group| group.students.len()).sum()
    }

    /// The groups, the largest first, and then the hardest cases. Groups that were not graded come
    /// before all others, since they need a person.
    pub(crate) fn text(&self) -> String {
        let order = |group: &&Group| {
            let needs_person = group.outcome == Outcome::NotGraded;
            Reverse((needs_person, group.students.len()))
        };
        let groups: String = self.groups.iter().sorted_by_key(order).map(Group::text).collect();
        format!("\n{groups}{}", self.hardest_cases())
    }

    fn hardest_cases(&self) -> String {
        if self.failed_cases.is_empty() {
            return String::new();
        }
        let counts = self.failed_cases.iter().counts();
        let hardest = self.failed_cases.iter().unique().sorted_by_key(|name| Reverse(counts[name]));
        let mut text = String::from("\nThe cases that the most programs fail:\n");
        for name in hardest.take(HARDEST_CASES) {
            text += &format!("  {}: {} of {}\n", printable(name), counts[name], self.programs_run);
        }
        text
    }
}

/// What the teacher can do: settle which printed number is the answer, or try an option of `grade`.
fn advice(submission: &Submission) -> Vec<String> {
    let Ok(report) = &submission.result else { return Vec::new() };
    if report.is_ambiguous() {
        return vec![ambiguity::TO_DO.into()];
    }
    let options =
        report.causes.iter().map(|cause| causes::option_to_try(cause, report.method.is_call));
    options.flatten().collect()
}

impl Group {
    fn text(&self) -> String {
        let mut text = format!("{BOLD}{} {}{BOLD:#}", self.students.len(), self.outcome.name());
        if !self.cause.is_empty() {
            text += &format!(": {}", self.cause);
        }
        text += &format!("\n  {}\n", self.students.join(", "));
        for advice in &self.advice {
            text += &format!("  {advice}\n");
        }
        text
    }
}
