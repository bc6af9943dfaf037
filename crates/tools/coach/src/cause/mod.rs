//! Finds out why a program's answers are wrong, by searching for a wrong rule that gives the same ones.
//!
//! `grade` calls this on a program that has failed. Each guess is a *candidate*, which has two halves:
//!
//! - a *rule* for one round: the right one, or one of the day's wrong ones;
//! - a *main loop*, the code around the rounds, which may stop too early or print a count that is off
//!   by one.
//!
//! Of the candidates that give every answer seen so far, the *leaders* are the best, which mostly means
//! those with the fewest changes from the right solution. The program is then run on fresh inputs. The
//! leaders are reported as the cause once they have predicted enough of its wrong output on those.
//!
//! Read `search` for the loop, `evidence` for what fits the program's runs, and `experiment` for which
//! of the fresh `inputs` to try next. `rules` and `main_loop` work out what a candidate would print,
//! and `describe` puts the cause into words. `lookup` is apart from the search: it tells `grade`
//! whether some wrong rule gives a list of numbers, without running the program again.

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
