//! The `completions` command.

use clap::{Arg, Command};
use clap_complete::Shell;
use console::Status;
use console::days::{self, Entry};
use itertools::Itertools;
use puzzle_core::Error;

pub(crate) fn completions(shell: Shell, command: Command) -> Result<Status, Error> {
    let is_day = |argument: &Arg| argument.get_id() == "day";
    let take_a_day = command.get_subcommands().filter(|each| each.get_arguments().any(is_day));
    let take_a_day = take_a_day.map(Command::get_name).join(" ");

    // `runner day11` needs no `run`, so each day is completed as a command with the options of `run`.
    let run = command.find_subcommand("run").into_iter().flat_map(|run| run.get_arguments());
    let options = run.filter(|option| !is_day(option)).cloned().collect_vec();
    let days =
        days::all().iter().map(|day| Command::new(day.id()).about(day.day.title).args(&options));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command.subcommands(days), "runner", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if shell == Shell::Fish {
        // The generator for fish leaves out positional values, so this line adds the days.
        let days = days::all().iter().map(Entry::id).join(" ");
        script +=
            &format!("complete -c runner -n '__fish_prev_arg_in {take_a_day}' -f -a '{days}'\n");
    }
    console::print(&script)
}
