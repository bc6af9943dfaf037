//! What `why --json` prints. Users' programs rely on every field here.
//!
//! A *finding* is what is known about the user's answer in one part. Each of its *trials* is a known
//! mistake that was tried on the input, with the answer that it gives.

use coach::why::{Counterexample, Finding, Trial};
use console::input::Input;
use console::json::{text_value, value, with_input};
use itertools::Itertools;
use serde_json::{Value, json};

use super::words;

/// The findings as one object on a line.
pub(crate) fn json(input: &Input, findings: &[Finding]) -> String {
    // Every part is asked about the same answer.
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
        // This is the reason why no mistake could be tried, if none was.
        "untried": finding.untried,
        // The answer may also be the count of these rounds, the other part's answer, or the example's.
        "rounds": finding.coincidences.rounds,
        "is_other_parts": finding.coincidences.is_other_parts_answer,
        "is_examples": finding.coincidences.is_examples_answer,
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

/// A small input on which the mistake gives a wrong answer.
fn case(Counterexample { case, right, mistaken }: &Counterexample) -> Value {
    json!({
        "name": case.name,
        "input": case.text,
        "right": value(right),
        "mistaken": value(mistaken),
    })
}
