//! Searches a day's wrong rules for the one that a program follows.
//!
//! A *candidate* is a rule together with a *finish*: when the run stops, and what is added to the
//! answer. Of the candidates that give every answer seen so far, the *leaders* are those with the
//! fewest changes from the right solution. The program is run on fresh inputs on which the leaders
//! differ from each other and from the right rule. The leaders are reported as the cause once they
//! have predicted enough of those runs and no input tells them apart.

mod describe;
mod evidence;
mod inputs;
mod rules;
mod search;
mod trace;

pub use describe::Cause;
pub use evidence::{Observation, Outcome};
pub use search::find;
