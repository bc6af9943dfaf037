//! Puts what `why` has found into words.

use std::cmp::Ordering;

use coach::why::{Coincidence, Counterexample, Finding, Trial, order};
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
    pub(crate) fn hidden_if(is_hidden: bool) -> Self {
        if is_hidden { Self::Hide } else { Self::Show }
    }

    /// Returns `secret` if spoilers may be shown, and otherwise an empty value.
    pub(crate) fn reveal<T: Default>(self, secret: T) -> T {
        if self == Self::Show { secret } else { T::default() }
    }
}

/// Says how an answer compares with the `right` one.
pub(crate) fn verdict(right: &Answer, ordering: Option<Ordering>) -> &'static str {
    match ordering {
        Some(Ordering::Equal) => "right",
        Some(Ordering::Greater) => "too high",
        Some(Ordering::Less) => "too low",
        None if matches!(right, Answer::Missing { .. }) => "no answer",
        None => "wrong",
    }
}

pub(crate) fn advice(mistake: &Mistake) -> String {
    format!("{BOLD}{}{BOLD:#}: {}\n", mistake.name, mistake.advice)
}

/// Says whether each answer is right, and what else gives each wrong one.
pub(crate) fn explain(entry: &Entry, findings: &[Finding], spoilers: Spoilers) -> String {
    let mut text = findings.iter().map(|finding| one_part(entry, finding, spoilers)).join("\n");
    if !findings.iter().all(Finding::is_right) {
        let chance = if findings.iter().any(Finding::has_a_match) {
            "One number can match by chance. "
        } else {
            ""
        };
        text += &format!(
            "\n{chance}To find the fault, run `grade {} mine.py` with your own program.\n",
            entry.id()
        );
    }
    text
}

fn one_part(entry: &Entry, finding: &Finding, spoilers: Spoilers) -> String {
    let answer = printable(finding.answer.as_deref().unwrap_or_default());
    let (part, right) = (finding.part, table::answer(Some(&finding.right)));
    let heading = format!(
        "{BOLD}Part {part}: {answer} is {}.{BOLD:#}",
        verdict(&finding.right, finding.ordering)
    );
    let mut text = match finding.right {
        _ if finding.is_right() => return heading + "\n",
        Answer::Missing { .. } => {
            format!("{BOLD}Part {part} has no answer here: {right}.{BOLD:#}\n")
        }
        _ => heading + &spoilers.reveal(format!(" The right answer is {right}.")) + "\n",
    };
    text.extend(finding.coincidences.iter().map(|found| coincidence(entry, finding, found)));
    for Trial { mistake, counterexample, .. } in &finding.trials {
        text += &format!("It is what you get from {}", advice(mistake));
        if let Some(Counterexample { case, right, mistaken }) = counterexample
            && let Some(input) = quote::case(case.text.as_bytes())
        {
            let gives = if matches!(mistaken, Answer::Missing { .. }) { "" } else { "gives " };
            text += &format!(
                "  Try your program on this. The right answer is {right}; the mistake {gives}{mistaken}.\n{input}"
            );
        }
    }
    if !finding.has_a_match() && finding.untried.is_none() {
        // Without spoilers, a match may have been left out.
        text += &spoilers.reveal(format!("No known mistake gives {answer}.\n"));
    }
    text
}

fn coincidence(entry: &Entry, finding: &Finding, coincidence: &Coincidence) -> String {
    match coincidence {
        Coincidence::OtherPart => format!("It is part {}'s right answer.\n", finding.part.other()),
        Coincidence::Example => {
            "It is the example's answer. Which file does your program read?\n".into()
        }
        Coincidence::Rounds { rounds, last } => {
            let name = entry.day.style.map_or("round", |style| style.round);
            let listed = rounds.iter().take(MAX_ROUNDS).map(|round| format!("{name} {round}"));
            let listed =
                listed.chain((rounds.len() > MAX_ROUNDS).then(|| "more".into())).join(", ");
            let end = last.map(|last| format!(", and the run ends at {name} {last}"));
            format!("It is the count of {listed}{}.\n", end.unwrap_or_default())
        }
    }
}

/// A table of what every mistake gives, with advice on those that never end.
pub(crate) fn list(findings: &[Finding], spoilers: Spoilers) -> String {
    let row = |name: &str, answer: &dyn Fn(&Finding) -> Option<&Answer>| {
        let mut row = [name.into(), "-".into(), "-".into()];
        for finding @ Finding { part, right, .. } in findings {
            row[1 + part.index()] = match answer(finding) {
                Some(given)
                    if spoilers == Spoilers::Hide && !matches!(given, Answer::Missing { .. }) =>
                {
                    verdict(right, order(&given.to_string(), right)).into()
                }
                given => table::answer(given),
            };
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

pub(crate) fn note_untried(findings: &[Finding]) {
    for reason in findings.iter().filter_map(|finding| finding.untried.as_ref()).unique() {
        note(format!("no mistake was tried: {}", printable(reason)));
    }
}
