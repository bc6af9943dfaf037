//! A file for each of the runner's own commands.

pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod generate;
pub(crate) mod list;
pub(crate) mod new;
pub(crate) mod run;
pub(crate) mod time;
