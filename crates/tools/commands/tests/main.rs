//! The tools' commands, from the outside.
//!
//! These tests need a binary with the days in it, so the runner's manifest has them as its test
//! target `tools`. Run them with `cargo test --test tools`.

mod diff;
#[cfg(unix)]
mod grade;
mod render;
#[cfg(unix)]
mod scripts;
mod test_folder;
mod toolchains;
mod trace;
mod why;
