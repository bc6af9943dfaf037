//! The runner from the outside.

mod commands;
mod diff;
mod forms;
mod manual;
mod render;
mod sandbox;
