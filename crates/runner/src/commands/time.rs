//! The `time` command: warms up, solves a day many times, and reports each stage's median.

use std::time::{Duration, Instant};

use console::Status;
use console::args::SolveArgs;
use console::solve::{Solution, Task, Times, median};
use grid_core::Level;
use itertools::Itertools;
use puzzle_core::{Error, Options};

use super::run::each_day;
use crate::output::{json, table};

/// Runs are not counted for this long, while caches fill and the processor speeds up.
const WARM_UP: Duration = Duration::from_millis(50);
/// Samples are taken for this long, within the two limits on their number.
const SAMPLING: Duration = Duration::from_millis(500);
const MIN_SAMPLES: usize = 3;
const MAX_SAMPLES: usize = 10_000;

pub(crate) fn time(args: &SolveArgs, level: Option<Level>, json: bool) -> Result<Status, Error> {
    let level = level.unwrap_or_else(Level::current);
    let (days, status) = level.scope(|| each_day(args, json, sample))?;
    console::warn_of_debug_build();
    if json {
        console::print(&days.iter().map(|day| json::time(day, level.name())).join(""))?;
    } else if !days.is_empty() {
        let samples = days.iter().map(|day| day.solution.times.total.len()).join(" and ");
        console::print(&table::days(&days, |sorted| median(sorted)))?;
        console::say(&format!("Medians of {samples} samples, using {}.\n", level.name()))?;
    }
    Ok(status)
}

/// Solves the task many times, and returns its solution with each stage's times in ascending order.
fn sample(task: &Task, options: &Options) -> Result<Solution<Vec<Duration>>, Error> {
    let start = Instant::now();
    let Solution { answers, notes, times: first } = task.solve(options)?;
    while start.elapsed() < WARM_UP {
        task.time_whole(options)?;
    }
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < MIN_SAMPLES || (start.elapsed() < SAMPLING && samples.len() < MAX_SAMPLES)
    {
        // The total comes from a separate run, so that it leaves out the cost of timing each stage.
        let stages = task.solve(options)?.times;
        samples.push(Times { total: task.time_whole(options)?, ..stages });
    }
    let sorted = |stage: &dyn Fn(&Times<Duration>) -> Option<Duration>| {
        samples.iter().filter_map(stage).sorted().collect()
    };
    let times = Times {
        parse: sorted(&|times| Some(times.parse)),
        parts: [0, 1].map(|part| first.parts[part].map(|_| sorted(&|times| times.parts[part]))),
        total: sorted(&|times| Some(times.total)),
    };
    Ok(Solution { answers, notes, times })
}
