//! Why an answer is wrong, in words.

use std::cmp::Ordering;

use coach::why::{Finding, Lead, Trial, Witness};
use itertools::Itertools;
use puzzle_core::{Answer, Mistake, printable};

use crate::days::Entry;
use crate::output::console::{BOLD, note};
use crate::output::quote;
use crate::output::table::{self, Table};

/// The most rounds that are named for one count.
const MAX_ROUNDS: usize = 6;

/// Whether a report may show the right answer to the user's own input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spoilers {
    Show,
    Hide,
}

impl Spoilers {
    /// `secret`, or else nothing.
    pub(crate) fn reveal<T: Default>(self, secret: T) -> T {
        if self == Self::Show { secret } else { T::default() }
    }
}

pub(crate) fn standing(finding: &Finding) -> &'static str {
    match finding.standing {
        Some(Ordering::Equal) => "right",
        Some(Ordering::Greater) => "too high",
        Some(Ordering::Less) => "too low",
        None if matches!(finding.right, Answer::Missing { .. }) => "no answer",
        None => "wrong",
    }
}

pub(crate) fn advice(mistake: &Mistake) -> String {
    format!("{BOLD}{}{BOLD:#}: {}\n", mistake.name, mistake.advice)
}

/// How each answer stands in its part, and all that gives the wrong ones.
pub(crate) fn explain<'a>(
    entry: &Entry,
    judged: impl Iterator<Item = (i128, &'a Finding)> + Clone,
) -> String {
    let mut text = judged.clone().map(|(answer, finding)| one(entry, answer, finding)).join("\n");
    let mut wrong = judged.map(|(_, finding)| finding).filter(|finding| !finding.is_right());
    if wrong.clone().any(has_a_lead) {
        text += "\nA match is a lead, and not a proof.\n";
    } else if wrong.next().is_some() && !entry.day.cases.is_empty() {
        let day = entry.id();
        text += &format!(
            "\nTo find the fault, try your program on small cases with `grade {day} -- PROGRAM`, \
             or have it print every round and use `diff {day} --mine OUTPUT`.\n"
        );
    }
    text
}

pub(crate) fn has_a_lead(finding: &Finding) -> bool {
    !finding.trials.is_empty() || !finding.leads.is_empty()
}

fn one(entry: &Entry, answer: i128, finding: &Finding) -> String {
    let (part, right) = (finding.part, table::answer(Some(&finding.right)));
    let heading = format!("{BOLD}Part {part}: {answer} is {}.{BOLD:#}", standing(finding));
    let mut text = match finding.right {
        _ if finding.is_right() => return heading + "\n",
        Answer::Missing { .. } => {
            format!("{BOLD}Part {part} has no answer here: {right}.{BOLD:#}\n")
        }
        _ => format!("{heading} The right answer is {right}.\n"),
    };
    text.extend(finding.leads.iter().map(|found| lead(entry, finding, found)));
    for Trial { mistake, witness, .. } in &finding.trials {
        text += &format!("It is what you get from {}", advice(mistake));
        if let Some(Witness { case, right, mistaken }) = witness {
            text += &format!(
                "  Try your program on this. The right answer is {right}; the mistake {}.\n{}",
                outcome(mistaken),
                quote::case(case.text.as_bytes())
            );
        }
    }
    if !has_a_lead(finding) && finding.untried.is_none() {
        text += &format!("No known mistake gives {answer}.\n");
    }
    text
}

fn outcome(answer: &Answer) -> String {
    match answer {
        Answer::Missing { label, .. } => (*label).into(),
        answer => format!("gives {answer}"),
    }
}

fn lead(entry: &Entry, finding: &Finding, lead: &Lead) -> String {
    match lead {
        Lead::OtherPart => format!("It is part {}'s right answer.\n", finding.part.other()),
        Lead::Example => "It is the example's answer. Which file does your program read?\n".into(),
        Lead::Rounds { rounds, last } => {
            let name = entry.day.style.map_or("round", |style| style.round);
            let listed = rounds.iter().take(MAX_ROUNDS).map(|round| format!("{name} {round}"));
            let listed =
                listed.chain((rounds.len() > MAX_ROUNDS).then(|| "more".into())).join(", ");
            let fault = if rounds[0] < *last { "stops early" } else { "runs over" };
            format!(
                "It is the count of {listed}, and the run ends at {name} {last}. Look for a loop \
                 that {fault}.\n"
            )
        }
    }
}

/// What every mistake gives, with advice on those that never end.
pub(crate) fn list(findings: &[Finding]) -> String {
    let row = |name: &str, answer: &dyn Fn(&Finding) -> Option<&Answer>| {
        let mut row = [name.into(), "-".into(), "-".into()];
        for finding in findings {
            row[1 + finding.part.index()] = table::answer(answer(finding));
        }
        row
    };
    let trials = || findings.iter().flat_map(|finding| &finding.trials);
    let mut rows = vec![["Mistake", "Part 1", "Part 2"].map(String::from)];
    rows.push(row("(none)", &|finding| Some(&finding.right)));
    rows.extend(trials().map(|trial| trial.mistake.name).unique().map(|name| {
        row(name, &|finding| {
            finding.trials.iter().find(|trial| trial.mistake.name == name).map(|trial| &trial.gives)
        })
    }));
    let mut text = Table { rows, right: 1..3, spare: &[] }.text();
    let endless = trials().filter(|trial| matches!(trial.gives, Answer::Missing { .. }));
    let endless: String = endless.map(|trial| advice(trial.mistake)).unique().collect();
    if !endless.is_empty() {
        text += &format!("\nIf your program hangs, look for these:\n{endless}");
    }
    text
}

pub(crate) fn note_untried<'a>(found: impl IntoIterator<Item = &'a Finding>) {
    for reason in found.into_iter().filter_map(|finding| finding.untried.as_ref()).unique() {
        note(format!("no mistake was tried: {}", printable(reason)));
    }
}
