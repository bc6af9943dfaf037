//! The runner's own commands from the outside, and the examples in the manual.

mod commands;
mod manual;
mod release;

// These helpers are shared with the tools' tests, which use more of them.
#[cfg(unix)]
#[path = "../../../tools/commands/tests/scripts.rs"]
mod scripts;
#[allow(dead_code)]
#[path = "../../../tools/commands/tests/test_folder.rs"]
mod test_folder;
