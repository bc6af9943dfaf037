//! The table that `why` prints when it is given no answer to explain: what each known mistake gives on
//! the input, so that the user can look for their own result.
//!
//! There is a *finding* for each part, and in it a *trial* of each mistake.

use coach::why::{Finding, Judgement};
use console::table::Table;
use console::text;
use itertools::Itertools;
use puzzle_core::Answer;

use super::words::{self, advice};

/// A table with a row for the right answers and one for each mistake. Advice follows on the mistakes
/// that give no answer, since they can make a program hang.
pub(super) fn list(findings: &[Finding]) -> String {
    let trials = findings.iter().flat_map(|finding| &finding.trials).collect_vec();
    let mut rows = vec![["Mistake", "Part 1", "Part 2"].map(String::from)];
    rows.push(row("(none)", findings, |finding| Some(cell(&finding.right, Judgement::Right))));
    for name in trials.iter().map(|trial| trial.mistake.name).unique() {
        rows.push(row(name, findings, |finding| {
            let trial = finding.trials.iter().find(|trial| trial.mistake.name == name)?;
            Some(cell(&trial.gives, trial.judgement))
        }));
    }
    let (answer_columns, any_width) = (1..3, usize::MAX);
    let mut text = Table { rows, right: answer_columns, spare: &[] }.within(any_width);

    let endless = trials.iter().filter(|trial| matches!(trial.gives, Some(Answer::Missing { .. })));
    let advice_on_hangs: String = endless.map(|trial| advice(trial.mistake)).unique().collect();
    if !advice_on_hangs.is_empty() {
        text += &format!("\nIf your program hangs, look for these:\n{advice_on_hangs}");
    }
    text
}

/// A name, and then a cell for each part. A part has a dash if it was not asked for, or if `cell_for`
/// gives nothing for it.
fn row(
    name: &str,
    findings: &[Finding],
    cell_for: impl Fn(&Finding) -> Option<String>,
) -> [String; 3] {
    let mut row = [name, "-", "-"].map(String::from);
    for finding in findings {
        if let Some(cell) = cell_for(finding) {
            row[1 + finding.part.index()] = cell;
        }
    }
    row
}

/// An answer or, if `--no-spoilers` hides it, how it compares with the right one.
fn cell(answer: &Option<Answer>, judgement: Judgement) -> String {
    match answer {
        Some(answer) => text::answer(Some(answer)),
        None => words::judgement(judgement).into(),
    }
}
