//! Looks up what could give some numbers that a program has printed, without running it again.
//!
//! `grade` asks this when a wrong program prints several numbers, to tell which is meant as the answer.
//! Say that one of them is 5, 12 and 46 on three inputs. If a rule with one mistake gives just those,
//! they are likely to be its answers. If they are the counts of round 1, they only describe the inputs.
//!
//! No fresh run confirms a match. So a match may decide which number is read as the answer, but is
//! never reported as a cause.

use puzzle_core::{Day, Part};

use super::inputs::MAX_SMALL_BYTES;
use super::main_loop::{MainLoop, Prediction, RoundCap};
use super::rules::{RIGHT_RULE, RuleId, RuleTable};

/// Numbers are compared on at least this many inputs, if there are so many, even if those are large.
const MIN_COMPARED: usize = 2;

/// A day's rules for one part, and the inputs that a program was run on.
pub(crate) struct Lookup<'a> {
    rules: RuleTable<'a>,
    inputs: Vec<&'a str>,
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(day: &'a Day, part: Part, inputs: impl Iterator<Item = &'a str>) -> Self {
        let with_layouts = false;
        Self { rules: RuleTable::new(day, part, with_layouts), inputs: inputs.collect() }
    }

    /// Whether the numbers, one for each input, are the right counts of round 0 or of round 1.
    pub(crate) fn is_starting_count(&mut self, numbers: &[Option<i128>]) -> bool {
        let stopping_after = |round| MainLoop { cap: RoundCap::After(round), ..MainLoop::RIGHT };
        (0..=1).any(|round| self.gives(RIGHT_RULE, stopping_after(round), numbers))
    }

    /// Whether a rule that differs from the right one in just one way gives the numbers as its answers.
    pub(crate) fn is_given_by_one_change(&mut self, numbers: &[Option<i128>]) -> bool {
        let mut rules = (0..self.rules.wrong.len()).map(Some);
        rules
            .any(|rule| self.rules.changes(rule) == 1 && self.gives(rule, MainLoop::RIGHT, numbers))
    }

    /// Whether a rule gives the numbers, if `main_loop` decides when it stops.
    fn gives(&mut self, rule: RuleId, main_loop: MainLoop, numbers: &[Option<i128>]) -> bool {
        // Large inputs are slow to run, and add little once a few small ones agree. So only as many
        // inputs are compared, from the first on, as there are small ones.
        let small = self.inputs.iter().filter(|input| input.len() <= MAX_SMALL_BYTES).count();
        let mut compared = self.inputs.iter().zip(numbers).take(small.max(MIN_COMPARED));
        compared.all(|(input, number)| {
            let predicted = self.rules.trace(rule, input).map(|trace| main_loop.predict(&trace));
            number.is_some() && predicted == number.map(Prediction::Answer)
        })
    }
}
