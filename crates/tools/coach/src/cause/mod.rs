//! Searches a day's wrong rules for the one that a program follows.
//!
//! A *candidate* is a rule together with a *main loop*: when the run stops, and what is added to the
//! answer. Of the candidates that give every answer seen so far, the *leaders* are those with the
//! fewest changes from the right solution. The program is run on fresh inputs on which the leaders
//! differ from each other and from the right rule. The leaders are reported as the cause once they
//! have predicted enough of those runs.
//!
//! Read `search` for the loop, `evidence` for what fits the runs, and `experiment` for the choice
//! of the next input. `rules` and `main_loop` run the candidates, and `describe` words them.
//! `lookup` asks the same rules about numbers, without running the program.

mod describe;
mod evidence;
mod experiment;
mod inputs;
mod lookup;
mod main_loop;
mod rules;
mod search;

pub use describe::{Faults, Miss};
pub(crate) use evidence::Evidence;
pub(crate) use inputs::{MAX_SMALL_BYTES, fresh as fresh_inputs};
pub(crate) use lookup::Lookup;
pub(crate) use search::find;
