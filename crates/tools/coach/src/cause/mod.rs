//! Searches a day's wrong rules for the one that a program follows.
//!
//! A *candidate* is a rule together with a *main loop*: when the run stops, and what is added to the
//! answer. Of the candidates that give every answer seen so far, the *leaders* are those with the
//! fewest changes from the right solution. The program is run on fresh inputs on which the leaders
//! differ from each other and from the right rule. The leaders are reported as the cause once they
//! have predicted enough of those runs.
//!
//! Read `search` for the loop, `evidence` for what fits the runs, and `experiment` for the choice
//! of the next input. `rules` and `trace` run the candidates, and `describe` words them.

mod describe;
mod evidence;
mod experiment;
mod inputs;
mod rules;
mod search;
mod trace;

pub use describe::{Faults, Miss};
pub use evidence::Evidence;
pub use search::find;
