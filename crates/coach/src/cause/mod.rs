//! Searches a day's wrong rules for the one that a program follows.
//!
//! A candidate is a rule, together with when the run stops and what is added to the answer. Those
//! that give every answer seen so far stay, and the ones with the fewest changes lead. The program
//! is then run on fresh inputs on which the leaders differ from each other and from the right rule.
//! They are the cause once they have predicted enough of those runs and no input tells them apart.

mod describe;
mod evidence;
mod inputs;
mod observation;
mod rules;
mod search;
mod trace;

pub use describe::Cause;
pub use observation::{Observation, Outcome};
pub use search::find;
