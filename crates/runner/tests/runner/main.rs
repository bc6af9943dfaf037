//! The runner from the outside.

mod commands;
mod diff;
mod forms;
#[cfg(unix)]
mod grade;
mod manual;
mod release;
mod render;
mod sandbox;
mod toolchains;
mod why;
