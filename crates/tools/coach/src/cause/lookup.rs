//! Looks up what could give some numbers that a program has printed, without running it again.
//!
//! Say that the program prints 5, 12 and 46 on three inputs. If a rule with one mistake gives just
//! those numbers, they are likely to be its answers. If they are the counts of round 1, they only
//! describe the inputs.
//!
//! No fresh run confirms a match. So a match may decide which number is read as the answer, but is
//! never reported as a cause.

use puzzle_core::{Day, Part};

use super::inputs::MAX_SMALL_BYTES;
use super::main_loop::{MainLoop, Prediction, RoundCap};
use super::rules::{RuleId, RuleTable};

/// A day's rules for one part, and the inputs that a program was run on.
pub(crate) struct Lookup<'a> {
    rules: RuleTable<'a>,
    inputs: Vec<&'a str>,
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(day: &'a Day, part: Part, inputs: impl Iterator<Item = &'a str>) -> Self {
        Self { rules: RuleTable::new(day, part, false), inputs: inputs.collect() }
    }

    /// Whether the numbers, one for each input, are the right counts of round 0 or of round 1.
    pub(crate) fn is_starting_count(&mut self, numbers: &[Option<i128>]) -> bool {
        let stopping_after = |round| MainLoop { cap: RoundCap::After(round), ..MainLoop::RIGHT };
        (0..=1).any(|round| self.gives(None, stopping_after(round), numbers))
    }

    /// Whether a rule with one mistake or other change gives the numbers.
    pub(crate) fn has_one_change(&mut self, numbers: &[Option<i128>]) -> bool {
        let mut rules = (0..self.rules.wrong.len()).map(Some);
        rules
            .any(|rule| self.rules.changes(rule) == 1 && self.gives(rule, MainLoop::RIGHT, numbers))
    }

    /// Whether a rule and a main loop give the numbers. A `rule` of `None` is the right rule.
    fn gives(&mut self, rule: RuleId, main_loop: MainLoop, numbers: &[Option<i128>]) -> bool {
        // Large inputs are slow to run, and add little once a few small ones agree.
        let small = self.inputs.iter().filter(|input| input.len() <= MAX_SMALL_BYTES).count();
        let mut compared = self.inputs.iter().zip(numbers).take(small.max(2));
        compared.all(|(input, number)| {
            let predicted = self.rules.trace(rule, input).map(|trace| main_loop.predict(&trace));
            number.is_some() && predicted == number.map(Prediction::Answer)
        })
    }
}
