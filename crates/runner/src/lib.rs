//! The command line, and the list of days that it discovers.
//!
//! Nothing here names a day or holds a puzzle's rule. The library exists for the binary and the
//! benchmarks; to solve a puzzle from Rust, use that day's crate.

mod cli;
mod commands;
mod days;
mod draw;
mod input;
mod output;

use std::process::ExitCode;

use cli::Command;
use commands::{check, diff, new, render, run, time, trace};
pub use days::{DAYS, Entry};
use output::console::{self, Status};
use output::report;
use puzzle_core::Error;

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let status = execute(cli::parse()).unwrap_or_else(|error| console::fail(&error));
    ExitCode::from(status as u8)
}

fn execute(command: Command) -> Result<Status, Error> {
    match command {
        Command::Run { job, quiet, json } => run::run(&job, quiet, json),
        Command::List => console::print(&report::list()),
        Command::Time { job, simd, json } => time::time(&job, simd, json),
        Command::Check { dir } => check::check(dir),
        Command::Generate { day, seed, size } => {
            let generate =
                day.day.generate.ok_or_else(|| format!("{} has no generator", day.id()))?;
            console::print(&generate(seed, size)?)
        }
        Command::Trace { show, counts, last } => trace::trace(&show, counts, last),
        Command::Diff { show, mine } => diff::diff(&show, &mine),
        Command::Render { show, output } => render::render(&show, &output),
        Command::New { name } => new::new(&name),
        Command::Completions { shell } => console::print(&cli::completions(shell)),
    }
}
