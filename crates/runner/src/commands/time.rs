//! The `time` command.

use std::time::{Duration, Instant};

use grid_core::Level;
use itertools::Itertools;
use puzzle_core::{Error, Options};
use serde_json::json;

use crate::cli::Job;
use crate::commands::run::{Answers, Task, each_day, timed};
use crate::output::console::{self, Status};
use crate::output::report::{self, Times, nanoseconds};

const WARM_UP: Duration = Duration::from_millis(50);
const SAMPLING: Duration = Duration::from_millis(500);
const MIN_SAMPLES: usize = 3;
const MAX_SAMPLES: usize = 10_000;

pub(crate) fn time(job: &Job, level: Option<Level>, json: bool) -> Result<Status, Error> {
    let level = level.unwrap_or_else(Level::current);
    let (days, status) = level.scope(|| each_day(job, json, sample))?;
    let text = if json {
        let lines = days.iter().map(|(day, times)| {
            let mut fields = times
                .json(|sorted| json!({ "median_ns": nanoseconds(&median(sorted)), "min_ns": nanoseconds(&sorted[0]) }));
            fields["samples"] = times.total.len().into();
            fields["simd"] = level.name().into();
            day.json(fields)
        });
        lines.collect()
    } else if days.is_empty() {
        String::new()
    } else {
        let samples = days.iter().map(|(_, times)| times.total.len()).join(" and ");
        let medians = days
            .into_iter()
            .map(|(day, times)| (day, times.map(|sorted| median(sorted))))
            .collect_vec();
        format!(
            "{}Medians of {samples} samples, using {}.\n",
            report::table(&medians),
            level.name()
        )
    };
    report::warn_of_debug_build();
    Ok(console::print(&text)?.max(status))
}

/// The answers, and each stage's times in ascending order.
fn sample(task: &Task, options: &Options) -> Result<(Answers, Times<Vec<Duration>>), Error> {
    let start = Instant::now();
    let (answers, first) = task.solve_timed(options, true)?;
    while start.elapsed() < WARM_UP {
        task.solve(options)?;
    }
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < MIN_SAMPLES || (start.elapsed() < SAMPLING && samples.len() < MAX_SAMPLES)
    {
        let (_, stages) = task.solve_timed(options, false)?;
        // The total is a run of its own, with no clock inside it.
        let (whole, total) = timed(|| task.solve(options));
        whole?;
        samples.push(Times { total, ..stages });
    }
    let sorted = |stage: &dyn Fn(&Times<Duration>) -> Option<Duration>| {
        samples.iter().filter_map(stage).sorted().collect()
    };
    let times = Times {
        parse: sorted(&|times| Some(times.parse)),
        parts: [0, 1].map(|part| first.parts[part].map(|_| sorted(&|times| times.parts[part]))),
        total: sorted(&|times| Some(times.total)),
    };
    Ok((answers, times))
}

fn median(sorted: &[Duration]) -> Duration {
    sorted[sorted.len() / 2]
}
