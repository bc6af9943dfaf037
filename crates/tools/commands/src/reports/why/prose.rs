//! What `why --answer` prints: whether the user's answer is right and, if not, what would give it. That
//! may be a known mistake, the other part, the example as input, or stopping at another round.
//!
//! A *finding* is what is known about the answer in one part, and its *trials* are the mistakes that
//! give that answer. The right answer is `None` if `--no-spoilers` hides it.

use coach::why::{Coincidences, Counterexample, Finding, Judgement, Trial};
use console::input::Input;
use console::text::{self, BOLD};
use itertools::Itertools;
use puzzle_core::{Answer, printable};

use super::words::{self, advice};
use crate::reports::quote;

/// The most rounds that are named for one count.
const MAX_ROUNDS: usize = 6;

/// A paragraph for each part, and then what to try next if an answer is wrong.
pub(crate) fn explain(input: &Input, findings: &[Finding]) -> String {
    let mut text = findings.iter().map(|finding| one_part(input, finding)).join("\n");
    if findings.iter().all(Finding::is_right) {
        return text;
    }
    text += "\n";
    if findings.iter().any(Finding::has_a_match) {
        text += "One number can match by chance. ";
    }
    let day = &input.day_id;
    text + &format!("To find the fault, run `grade {day} mine.py` with your own program.\n")
}

fn one_part(input: &Input, finding: &Finding) -> String {
    let answer = printable(finding.answer.as_deref().unwrap_or_default());
    let mut text = heading(finding, &answer);
    // The likeliest explanation comes first. Rounds come last, since a run has so many that the count
    // of one often equals the answer by chance.
    text += &other_answers(finding);
    text += &mistakes(&finding.trials);
    text += &rounds(input, finding);
    if finding.is_unexplained {
        text += &format!("No known mistake gives {answer}.\n");
    }
    text
}

fn heading(finding: &Finding, answer: &str) -> String {
    let part = finding.part;
    let right = text::answer(finding.right.as_ref());
    let judgement = match finding.judgement {
        Some(Judgement::NoAnswer) | None => {
            return format!("{BOLD}Part {part} has no answer here: {right}.{BOLD:#}\n");
        }
        Some(judgement) => words::judgement(judgement),
    };
    let mut text = format!("{BOLD}Part {part}: {answer} is {judgement}.{BOLD:#}");
    if !finding.is_right() && finding.right.is_some() {
        text += &format!(" The right answer is {right}.");
    }
    text + "\n"
}

/// Says so if the answer is right for the other part, or for the example.
fn other_answers(finding: &Finding) -> String {
    let Coincidences { is_other_parts_answer, is_examples_answer, .. } = &finding.coincidences;
    let mut text = String::new();
    if *is_other_parts_answer == Some(true) {
        text += &format!("It is part {}'s right answer.\n", finding.part.other());
    }
    if *is_examples_answer {
        text += "It is the example's answer. Which file does your program read?\n";
    }
    text
}

/// Names the rounds whose count equals the answer, if there are any.
fn rounds(input: &Input, finding: &Finding) -> String {
    let Coincidences { rounds, last_round, .. } = &finding.coincidences;
    if rounds.is_empty() {
        return String::new();
    }
    let round_word = input.day.style.map_or("round", |style| style.round);
    let listed =
        rounds.iter().take(MAX_ROUNDS).map(|round| format!("{round_word} {round}")).join(", ");
    let also = if finding.trials.is_empty() { "" } else { "also " };
    let mut text = format!("It is {also}the count of {listed}");
    if rounds.len() > MAX_ROUNDS {
        text += ", more";
    }
    if let Some(last) = last_round {
        text += &format!(", and the run ends at {round_word} {last}");
    }
    text + ".\n"
}

/// The mistakes that give the answer. If there are several, any one of them is enough.
fn mistakes(trials: &[Trial]) -> String {
    let mut text = match trials {
        [] => return String::new(),
        // The mistake's name, which starts its advice, completes this sentence.
        [_] => "It is what you get from ".to_owned(),
        _ => {
            let names = trials.iter().map(|trial| trial.mistake.name).join(" or ");
            format!("It is what you get from {names}.\n")
        }
    };
    for trial in trials {
        text += &advice(trial.mistake);
        text.extend(trial.counterexample.as_ref().and_then(case_to_try));
    }
    text
}

/// A case that shows a mistake, if it is small enough to quote.
fn case_to_try(Counterexample { case, right, mistaken }: &Counterexample) -> Option<String> {
    let input = quote::case(case.text.as_bytes())?;
    let result = match mistaken {
        // The label is a phrase such as `never settles`.
        Answer::Missing { label, .. } => (*label).to_owned(),
        _ => format!("gives {mistaken}"),
    };
    Some(format!(
        "  Try your program on this. The right answer is {right}; the mistake {result}.\n{input}"
    ))
}
