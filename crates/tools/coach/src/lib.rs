//! Judges other people's work: a number ([`why`]), printed rounds ([`diff`]) or a whole program
//! ([`grade`]).
//!
//! The crate has no code for any particular day. It returns values and prints nothing. It is a part
//! of the runner and changes with it, so build on the runner's commands and their JSON, not on this
//! crate.
//!
//! # Reading order
//!
//! 1. `solutions` and `trace` run a day's solver and its mistakes, and [`why`] explains one number
//!    with the first.
//! 2. `transcript` reads what a program prints, without knowing what is right.
//! 3. [`compare`] finds the first wrong round in that output, and [`diff`] explains it.
//! 4. `case_run` is one run of a program on a `case`, and [`grade`] marks a program by many runs.
//! 5. [`cause`] searches for the wrong rule behind those runs.
//! 6. [`spoilers`] removes answers from a finished result.

mod case;
mod case_run;
pub mod cause;
pub mod compare;
pub mod diff;
pub mod grade;
pub mod parallel;
mod solutions;
pub mod spoilers;
#[cfg(test)]
mod tests;
mod trace;
mod transcript;
pub mod why;

pub use solutions::Subject;
pub use transcript::{answers::Printed, series::RoundValue};
