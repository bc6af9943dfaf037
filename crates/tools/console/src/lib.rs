//! What every command shares, whether it is the runner's own or a tool's.
//!
//! It is a part of the runner and changes with it, so its Rust API is internal.
//!
//! A command takes a day from [`days`] and its other arguments from [`args`]. It loads an [`input`],
//! and may [`solve`] it. Its result is made of [`text`], a [`table`] or [`json`], and goes to the
//! terminal through [`print()`] or [`say`], while [`notes`] and [`progress`] go to stderr. It ends
//! with a [`Status`].

pub mod answers_file;
pub mod args;
pub mod days;
pub mod folder;
pub mod input;
pub mod json;
pub mod notes;
pub mod panics;
pub mod progress;
pub mod solve;
pub mod table;
mod terminal;
pub mod text;

pub use terminal::{
    Status, fail, note, print, print_table, print_to_stderr, say, usage, warn_of_debug_build,
    width, written,
};
