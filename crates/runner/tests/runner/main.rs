//! The runner from the outside.

mod commands;
mod diff;
mod forms;
mod manual;
mod release;
mod render;
mod sandbox;
