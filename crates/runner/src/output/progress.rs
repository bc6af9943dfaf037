//! The progress bar.

use std::cell::OnceCell;
use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_core::{Options, Progress};

/// Runs `work` with options that draw a bar on a terminal, once it has taken a second.
pub(crate) fn with_bar<T>(rounds: Option<u64>, work: impl FnOnce(&Options) -> T) -> T {
    let (start, bar) = (Instant::now(), OnceCell::new());
    let draw = |Progress { done, total }| {
        if start.elapsed() > Duration::from_secs(1) {
            let bar = bar.get_or_init(new_bar);
            bar.set_length(total);
            bar.set_position(done);
        }
    };
    let mut options = without_bar(rounds);
    if stderr().is_terminal() {
        options.progress = &draw;
    }
    work(&options)
}

pub(crate) fn without_bar<'a>(rounds: Option<u64>) -> Options<'a> {
    let mut options = Options::default();
    options.rounds = rounds;
    options
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%");
    ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
