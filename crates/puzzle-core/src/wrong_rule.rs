//! Wrong versions of a puzzle's rule. The search for a program's bug compares the program with each.

use std::collections::HashSet;
use std::hash::Hash;

use crate::{InputError, Mistake, Puzzle, Text};

/// The result of parsing an input under a wrong rule.
type Parsed = Result<Box<dyn Puzzle>, InputError>;

/// A rule that differs from the right one in a place or two. [`Changes`] makes them.
#[non_exhaustive]
pub struct WrongRule {
    /// The differences that are named mistakes.
    pub mistakes: Vec<&'static Mistake>,
    /// The other differences, each as a clause in the puzzle's words.
    pub changes: Vec<String>,
    /// Reads an input as a program with this rule does.
    pub parse: Box<dyn Fn(&Text) -> Parsed>,
}

impl From<&'static Mistake> for WrongRule {
    fn from(mistake: &'static Mistake) -> Self {
        Self { mistakes: vec![mistake], changes: Vec::new(), parse: Box::new(mistake.parse) }
    }
}

/// Builds the [`WrongRule`]s of one part from a list of changes to the right rule.
///
/// `Variant` is the day's own struct of settings, which can describe the right rule or a wrong one.
pub struct Changes<Variant> {
    right: Variant,
    changes: Vec<Change<Variant>>,
}

/// A change to the right rule. It is either a named mistake, or has a description.
struct Change<Variant> {
    mistake: Option<&'static Mistake>,
    description: Option<String>,
    apply: Box<dyn Fn(&mut Variant)>,
}

impl<Variant: Copy + Eq + Hash + 'static> Changes<Variant> {
    /// Starts from the right rule, and from the change that each of the part's mistakes makes.
    pub fn new(
        right: Variant,
        named: impl IntoIterator<Item = (&'static Mistake, fn(&mut Variant))>,
    ) -> Self {
        let changes = named.into_iter().map(|(mistake, apply)| Change {
            mistake: Some(mistake),
            description: None,
            apply: Box::new(apply),
        });
        Self { right, changes: changes.collect() }
    }

    /// Adds a change without a name, unless it gives the right rule or that of an earlier change.
    ///
    /// The description is a clause, such as `a seat never looks north`. If several changes give the
    /// same answers, the first is reported, so add the likeliest first.
    pub fn add(&mut self, description: impl Into<String>, apply: impl Fn(&mut Variant) + 'static) {
        self.add_boxed(description.into(), Box::new(apply));
    }

    /// The body of [`Changes::add`], which is compiled once and not once for each closure.
    fn add_boxed(&mut self, description: String, apply: Box<dyn Fn(&mut Variant)>) {
        let change = Change { mistake: None, description: Some(description), apply };
        let variant = self.apply(&[&change]);
        if variant != self.right && self.changes.iter().all(|old| self.apply(&[old]) != variant) {
            self.changes.push(change);
        }
    }

    /// Makes a rule of each unnamed change, and then of each pair of changes that differs from the
    /// right rule and from every single change. A named mistake by itself gets no rule here, since it
    /// is already in [`Day::mistakes`](crate::Day::mistakes).
    pub fn into_rules(self, parse: fn(&Text, Variant) -> Parsed) -> Vec<WrongRule> {
        let mut rules = Vec::new();
        for change in self.changes.iter().filter(|change| change.mistake.is_none()) {
            rules.push(self.rule(&[change], parse));
        }
        let singles = self.changes.iter().map(|change| self.apply(&[change]));
        let simpler: HashSet<Variant> = singles.chain([self.right]).collect();
        for (index, second) in self.changes.iter().enumerate() {
            for first in &self.changes[..index] {
                // Changes that share a description are forms of one bug, and are not combined.
                let is_one_bug =
                    first.description.is_some() && first.description == second.description;
                if !is_one_bug && !simpler.contains(&self.apply(&[first, second])) {
                    rules.push(self.rule(&[first, second], parse));
                }
            }
        }
        rules
    }

    fn rule(&self, changes: &[&Change<Variant>], parse: fn(&Text, Variant) -> Parsed) -> WrongRule {
        let variant = self.apply(changes);
        WrongRule {
            mistakes: changes.iter().filter_map(|change| change.mistake).collect(),
            changes: changes.iter().filter_map(|change| change.description.clone()).collect(),
            parse: Box::new(move |text| parse(text, variant)),
        }
    }

    /// Returns the right rule with the changes made to it in turn.
    fn apply(&self, changes: &[&Change<Variant>]) -> Variant {
        let mut variant = self.right;
        changes.iter().for_each(|change| (change.apply)(&mut variant));
        variant
    }
}
