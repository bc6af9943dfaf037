//! Puts the coach's results into words: results go in, and prose, CSV or JSON comes out as text.
//!
//! Nothing here prints. There is a module for each command, and they share `quote` and `worked`.

pub(crate) mod diff;
pub(crate) mod grade;
mod quote;
pub(crate) mod why;
mod worked;
