//! A file for each command.

pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod list;
pub(crate) mod new;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod time;
pub(crate) mod trace;
pub(crate) mod why;
