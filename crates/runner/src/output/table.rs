//! The table of answers and times that `run` and `time` print.

use std::time::Duration;

use console::solve::{Solved, Times};
use console::table::Table;
use console::text::{answer, duration, shown};

/// Each day's answers and times, or nothing if there is no day.
pub(crate) fn days<T>(days: &[Solved<T>], time: impl Fn(&T) -> Duration) -> String {
    if days.is_empty() {
        return String::new();
    }
    let heading =
        ["Day", "Title", "Input", "Part 1", "Part 2", "Parse", "Time 1", "Time 2", "Total"];
    let mut rows = vec![heading.map(String::from)];
    for Solved { entry, source, solution } in days {
        let [first, second] = solution.answers.each_ref().map(|found| answer(found.as_ref()));
        let Times { parse, parts, total } = solution.times.map(|stage| duration(time(stage)));
        let [time1, time2] = parts.map(|time| time.unwrap_or("-".into()));
        let (title, input) = (entry.day.title.into(), shown(source.name()));
        rows.push([entry.id(), title, input, first, second, parse, time1, time2, total]);
    }
    if days.len() > 1 {
        let mut all: [String; 9] = Default::default();
        let total = days.iter().map(|day| time(&day.solution.times.total)).sum();
        (all[0], all[8]) = ("All".into(), duration(total));
        rows.push(all);
    }
    Table { rows, right: 3..9, spare: &[1, 5, 6, 7, 2] }.within(console::width())
}
