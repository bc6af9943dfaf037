//! The findings as JSON. Users' programs rely on every field here.

use coach::why::{Counterexample, Finding, Trial};
use console::input::Input;
use console::json::{text_value, value, with_input};
use itertools::Itertools;
use serde_json::{Value, json};

use super::words;

/// The findings as one object on a line.
pub(crate) fn json(input: &Input, findings: &[Finding]) -> String {
    let answer = findings.first().and_then(|finding| finding.answer.as_deref());
    let parts = findings.iter().map(part).collect_vec();
    with_input(input, json!({ "answer": answer.map(text_value), "parts": parts }))
}

fn part(finding: &Finding) -> Value {
    json!({
        "part": finding.part as u8,
        "right": finding.right.as_ref().map(value),
        "verdict": finding.judgement.map(words::judgement),
        "mistakes": finding.trials.iter().map(mistake).collect_vec(),
        "untried": finding.untried,
        "rounds": finding.coincidences.rounds,
        "is_other_parts": finding.coincidences.is_other_parts,
        "is_examples": finding.coincidences.is_examples,
    })
}

fn mistake(trial: &Trial) -> Value {
    json!({
        "name": trial.mistake.name,
        "advice": trial.mistake.advice,
        "gives": trial.gives.as_ref().map(value),
        "case": trial.counterexample.as_ref().map(case),
    })
}

fn case(Counterexample { case, right, mistaken }: &Counterexample) -> Value {
    json!({
        "name": case.name,
        "input": case.text,
        "right": value(right),
        "mistaken": value(mistaken),
    })
}
