//! Results in columns.

use std::time::Duration;

use itertools::Itertools;
use puzzle_core::{Answer, printable};
use textwrap::core::display_width;

use crate::output::console::{self, BOLD, shown};
use crate::solve::{Solved, Times};

const GAP: &str = "  ";

/// Rows of cells that are safe to print. The first row is the heading.
pub(crate) struct Table<const N: usize> {
    pub(crate) rows: Vec<[String; N]>,
    /// The columns that are aligned to the right.
    pub(crate) right: std::ops::Range<usize>,
    /// The columns to leave out, in this order, until the table fits the terminal.
    pub(crate) spare: &'static [usize],
}

impl<const N: usize> Table<N> {
    pub(crate) fn text(&self) -> String {
        self.within(console::columns(std::io::stdout()))
    }

    fn within(&self, room: usize) -> String {
        let widths: [usize; N] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0)
        });
        let mut columns = (0..N).collect_vec();
        for spare in self.spare {
            let width: usize = columns.iter().map(|&column| widths[column] + GAP.len()).sum();
            columns.retain(|column| column != spare || width - GAP.len() <= room);
        }
        let lines = self.rows.iter().enumerate().map(|(index, row)| {
            let mut cells = columns.iter().map(|&column| {
                let cell = &row[column];
                let padding = " ".repeat(widths[column] - display_width(cell));
                if self.right.contains(&column) { padding + cell } else { cell.clone() + &padding }
            });
            let style = if index == 0 { BOLD } else { Default::default() };
            format!("{style}{}{style:#}\n", cells.join(GAP).trim_end())
        });
        lines.collect()
    }
}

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
    Table { rows, right: 3..9, spare: &[1, 5, 6, 7, 2] }.text()
}

/// An answer that is safe to print, or a dash.
pub(crate) fn answer(answer: Option<&Answer>) -> String {
    answer.map_or("-".into(), |answer| printable(&answer.to_string()))
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_spare_columns_go_only_when_needed() {
        let rows = [["a", "b", "c"], ["座席", "long", "10"]].map(|row| row.map(String::from));
        let table = Table { rows: rows.into(), right: 2..3, spare: &[1, 0] };
        let plain = |room| anstream::adapter::strip_str(&table.within(room)).to_string();
        assert_eq!(plain(14), "a     b      c\n座席  long  10\n");
        assert_eq!(plain(13), "a      c\n座席  10\n");
    }
}
