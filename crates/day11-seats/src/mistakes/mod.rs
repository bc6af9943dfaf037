//! The ways in which people get this day wrong, and the inputs that show them.
//!
//! `variant` is a rule as data, and `solver` runs it. `catalogue` has the changes to the rule that
//! have a name and advice, and `unnamed` has the others. `cases` has the inputs and shrinks them.

mod cases;
mod catalogue;
mod solver;
mod unnamed;
mod variant;

pub(crate) use cases::{CASES, shrink};
pub(crate) use catalogue::MISTAKES;
pub(crate) use unnamed::wrong_rules;
