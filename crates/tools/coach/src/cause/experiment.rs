//! Chooses the fresh input on which a run of the program would say the most about its fault.
//!
//! The search for a cause calls this before each run. The *leaders* are its best guesses so far at the
//! fault, each a rule and a main loop. Each predicts an answer for each input:
//!
//! ```text
//!            right   leader 1   leader 2
//! input A      4        4          4        useless, since nothing goes wrong
//! input B      6        9          9        it can confirm both
//! input C      7        8          5        the best, since it also tells them apart
//! ```

use itertools::Itertools;

use super::evidence::{Candidate, Evidence};
use super::inputs::MAX_SMALL_BYTES;
use super::main_loop::{MainLoop, Prediction};
use super::rules::{RIGHT_RULE, RuleId, RuleTable};

/// The search for a better input ends once about this many predictions have been compared.
const MAX_COMPARISONS: usize = 400;

/// What the next run is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To see the program go wrong as a leader predicts.
    Confirm,
    /// To rule out some of the leaders, once they are confirmed.
    TellApart,
}

/// The fresh inputs that the program has not been run on. Each is made only when it is needed.
pub(super) struct Experiments {
    made: Vec<String>,
    unmade: Box<dyn Iterator<Item = String>>,
}

/// What makes an input less than ideal, the most serious first. The input that compares least is
/// best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortcomings {
    /// Some leader never ends on it, so the run may cost a time-out.
    may_hang: bool,
    /// How many rivals a leader could still have after the run, since they predict the same output.
    rivals_left: usize,
    /// How many leaders predict right output or only a hang, so that the run cannot confirm them.
    unconfirmed: usize,
    /// The first leader's answer is one that the program has given before, and so easy to guess.
    is_repeat: bool,
}

/// What a candidate would print. A field is `None` if the program's runs give nothing to compare it
/// with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Output {
    answer: Option<Prediction>,
    /// A fingerprint of the first rounds.
    rounds: Option<u64>,
}

impl Experiments {
    /// `inputs` has the small ones first.
    pub(super) fn new(inputs: impl Iterator<Item = String> + 'static) -> Self {
        Self { made: Vec::new(), unmade: Box::new(inputs) }
    }

    /// Takes out the best input for the purpose, if any serves it. A small one is always preferred.
    pub(super) fn take_best(
        &mut self,
        purpose: Purpose,
        leaders: &[Candidate],
        rules: &mut RuleTable,
        evidence: &Evidence,
    ) -> Option<String> {
        // Each useful input so far, by its index in `made`.
        let mut useful: Vec<(Shortcomings, usize)> = Vec::new();
        for index in 0.. {
            if index == self.made.len() {
                self.made.extend(self.unmade.next());
            }
            let Some(input) = self.made.get(index) else { break };
            let has_a_small_one =
                useful.first().is_some_and(|&(_, first)| self.made[first].len() <= MAX_SMALL_BYTES);
            if has_a_small_one && input.len() > MAX_SMALL_BYTES {
                break;
            }
            let Some(shortcomings) = rate(input, leaders, rules, evidence) else { continue };
            let is_useful = match purpose {
                Purpose::Confirm => shortcomings.unconfirmed < leaders.len(),
                Purpose::TellApart => shortcomings.rivals_left + 1 < leaders.len(),
            };
            if !is_useful {
                continue;
            }
            useful.push((shortcomings, index));
            let is_ideal = shortcomings == Shortcomings::default();
            if is_ideal || useful.len() * leaders.len() > MAX_COMPARISONS {
                break;
            }
        }
        let (_, best) = useful.into_iter().min()?;
        Some(self.made.remove(best))
    }
}

/// Rates an input, or returns `None` if a leader cannot be run on it.
fn rate(
    input: &str,
    leaders: &[Candidate],
    rules: &mut RuleTable,
    evidence: &Evidence,
) -> Option<Shortcomings> {
    let (has_answers, has_rounds) = (evidence.has_answers(), leaders[0].matches_rounds);
    let mut output_of = |rule: RuleId, main_loop: MainLoop| {
        let trace = rules.trace(rule, input)?;
        let answer = has_answers.then(|| main_loop.predict(&trace));
        Some(Output { answer, rounds: has_rounds.then(|| trace.first_rounds()) })
    };
    let right = output_of(RIGHT_RULE, MainLoop::RIGHT)?;
    let mut outputs = Vec::new();
    for leader in leaders {
        outputs.push(output_of(leader.rule, leader.main_loop)?);
    }

    let hangs = |output: &Output| output.answer == Some(Prediction::NeverEnds);
    let is_visibly_wrong = |output: &&Output| {
        output.rounds != right.rounds || (output.answer != right.answer && !hangs(output))
    };
    let most_alike = outputs.iter().counts().into_values().max()?;
    Some(Shortcomings {
        may_hang: outputs.iter().any(hangs),
        rivals_left: most_alike - 1,
        unconfirmed: leaders.len() - outputs.iter().filter(is_visibly_wrong).count(),
        is_repeat: evidence.answers().any(|answer| Some(answer) == outputs[0].answer),
    })
}
