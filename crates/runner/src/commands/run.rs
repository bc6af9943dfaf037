//! The `run` command, and the loop over the days that `time` shares with it.

use console::args::{RunOptions, SolveArgs};
use console::input::Source;
use console::progress::with_bar;
use console::solve::{Solution, Solved, Task};
use console::{Status, notes};
use puzzle_core::{Error, Options};

use crate::output::{json, table};

pub(crate) fn run(args: &SolveArgs, quiet: bool, json: bool) -> Result<Status, Error> {
    let (days, status) = each_day(args, json, |task, options| task.solve(options))?;
    let text = if quiet {
        let answers = days.iter().flat_map(|day| day.solution.answers.iter().flatten());
        answers.map(|answer| console::text::answer(Some(answer)) + "\n").collect()
    } else if json {
        days.iter().map(json::run).collect()
    } else {
        table::days(&days, |&time| time)
    };
    if !quiet {
        console::warn_of_debug_build();
    }
    Ok(console::print(&text)?.max(status))
}

/// Runs `solve` on the chosen day, or on all. A day that fails is reported, and the rest go on.
pub(super) fn each_day<T>(
    args: &SolveArgs,
    json: bool,
    solve: impl Fn(&Task, &Options) -> Result<Solution<T>, Error>,
) -> Result<(Vec<Solved<T>>, Status), Error> {
    let RunOptions { input, part, rounds } = &args.options;
    let (mut days, mut status) = (Vec::new(), Status::Success);
    for entry in args.day.map_or(console::days::all(), std::slice::from_ref) {
        let source = Source::choose(entry, input);
        let outcome = if rounds.is_some() && entry.day.style.is_none() {
            Err(format!("{} has no rounds, so --rounds does not apply", entry.id()).into())
        } else {
            notes::before_reading(entry, &source);
            Task::read(entry, &source, *part)
                .and_then(|task| with_bar(*rounds, |options| solve(&task, options)))
        };
        match outcome {
            Ok(solution) => {
                notes::from_parser(&source, &solution.notes);
                status = status.max(notes::missing_answers(entry, &source, &solution.answers));
                days.push(Solved { entry, source, solution });
            }
            Err(error) => {
                status = console::fail(&error);
                if json {
                    console::print(&console::json::refusal(&source.described(entry), &error))?;
                }
            }
        }
    }
    Ok((days, status))
}
