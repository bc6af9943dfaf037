//! The command line, and the list of days that it discovers.
//!
//! Only the examples in the help name a day, and nothing here holds a puzzle's rule. The library
//! exists for the binary and the benchmarks; to solve a puzzle from Rust, use that day's crate.
//!
//! Read `build.rs` for how the days are found, `cli` for the arguments, and then `commands/run`.
//! Each other command is one more file in `commands`. What they share is in the `console` crate.
//!
//! `why`, `grade`, `diff`, `trace` and `render` take as long to build as all the rest, so they are
//! a crate of their own, behind the `tools` feature. The feature is on by default, and off in
//! `small-runner`, which `just run` builds.

mod cli;
mod commands;
mod day_names;
mod output;

use std::process::ExitCode;

use clap::CommandFactory;
pub use console::days::Entry;
use console::{Status, panics};
use puzzle_core::{Error, printable};

use crate::cli::Command;
use crate::commands::{check, completions, generate, list, new, run, time};

/// Every day that the runner is linked with, in order.
pub static DAYS: &[Entry] = include!(concat!(env!("OUT_DIR"), "/days.rs"));

/// The day crates that are in `crates/`, but are not among the runner's dependencies.
static UNLINKED: &[&str] = include!(concat!(env!("OUT_DIR"), "/unlinked.rs"));

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let days = DAYS.to_vec();
    #[cfg(feature = "tools")]
    let days = tool_commands::start(days);
    console::days::register(days);
    panics::silence();
    let parsed = cli::parse();
    // `new` is the command that links a crate, so it does not need this reminder.
    if !matches!(parsed, Ok(Command::New { .. })) {
        for name in UNLINKED.iter().map(|name| printable(name)) {
            console::note(format!("crates/{name} is not linked; to link it, `just new {name}`"));
        }
    }
    let status = match parsed {
        Ok(command) => panics::catch(|| execute(command))
            .unwrap_or_else(|panic| Err(panic.into()))
            .unwrap_or_else(|error| console::fail(&error)),
        Err(usage) => console::usage(&usage),
    };
    ExitCode::from(status as u8)
}

fn execute(command: Command) -> Result<Status, Error> {
    match command {
        Command::Run { args, quiet, json } => run::run(&args, quiet, json),
        #[cfg(feature = "tools")]
        Command::Tool(tool) => tool.run(),
        Command::Time { args, simd, json } => time::time(&args, simd, json),
        Command::Check { dir, part } => check::check(dir, part),
        Command::Generate { day, seed, size } => generate::generate(day, seed, size),
        Command::List => list::list(),
        Command::New { name } => new::new(&name),
        Command::Completions { shell } => completions::completions(shell, Command::command()),
    }
}
