//! A file for each command.

pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod new;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod time;
pub(crate) mod trace;
