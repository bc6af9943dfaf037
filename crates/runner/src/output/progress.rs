//! The progress bar.

use std::io::{IsTerminal, stderr};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_core::{Options, Progress};

/// The steps from empty to full.
const STEPS: u64 = 1000;

/// A bar on a terminal, which never goes back and is gone when dropped.
pub(crate) struct Bar {
    /// When it appears, if there is a terminal.
    due: Option<Instant>,
    drawn: OnceLock<ProgressBar>,
}

impl Bar {
    pub(crate) fn after(delay: Duration) -> Self {
        Self { due: stderr().is_terminal().then(|| Instant::now() + delay), drawn: OnceLock::new() }
    }

    pub(crate) fn show(&self, Progress { done, total }: Progress) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let bar = self.drawn.get_or_init(new_bar);
            let steps = done as f64 / total as f64 * STEPS as f64;
            bar.set_position(bar.position().max(steps as u64));
        }
    }
}

/// Runs `work` with options that draw a bar, once it has taken a second.
pub(crate) fn with_bar<T>(rounds: Option<u64>, work: impl FnOnce(&Options) -> T) -> T {
    let bar = Bar::after(Duration::from_secs(1));
    let show = |progress| bar.show(progress);
    let mut options = without_bar(rounds);
    options.progress = &show;
    work(&options)
}

pub(crate) fn without_bar<'a>(rounds: Option<u64>) -> Options<'a> {
    let mut options = Options::default();
    options.rounds = rounds;
    options
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%");
    ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
