//! The progress bar, which is drawn on stderr if that is a terminal.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use puzzle_core::{Options, Progress};

use crate::terminal::columns;

/// The width of the bar in characters.
const WIDTH: usize = 40;

/// A bar on a terminal. Any thread may advance it, it never goes back, and dropping it erases it.
struct Bar {
    /// When the bar first appears, or `None` if stderr is not a terminal.
    appears_at: Option<Instant>,
    label: &'static str,
    /// The percentage on the screen, and the length of its line.
    drawn: Mutex<Option<(usize, usize)>>,
}

impl Bar {
    /// Makes a bar that appears after `delay`. The label follows it, and says what is being done.
    fn labelled(label: &'static str, delay: Duration) -> Self {
        let appears_at = stderr().is_terminal().then(|| Instant::now() + delay);
        Self { appears_at, label, drawn: Mutex::new(None) }
    }

    fn show(&self, Progress { done, total }: Progress) {
        let percent = ((done as f64 / total as f64 * 100.0) as usize).min(100);
        if self.appears_at.is_some_and(|time| time <= Instant::now())
            && let Ok(mut drawn) = self.drawn.lock()
            && drawn.is_none_or(|(drawn_percent, _)| drawn_percent < percent)
        {
            let filled = "█".repeat(percent * WIDTH / 100);
            let line = format!("{filled:░<WIDTH$} {percent:>3}% {}", self.label);
            // The line is cut to the terminal's width, since a line that wrapped could not be drawn
            // over.
            let length = line.chars().count().min(columns(stderr()).saturating_sub(1));
            let _ = write!(stderr(), "\r{line:.length$}");
            *drawn = Some((percent, length));
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Ok(&mut Some((_, length))) = self.drawn.get_mut() {
            let _ = write!(stderr(), "\r{:length$}\r", "");
        }
    }
}

/// A bar that several threads share. It can be hidden while other output is printed.
#[derive(Default)]
pub struct SharedBar(Mutex<Option<Bar>>);

impl SharedBar {
    /// Advances the bar, or starts a new one if the label has changed.
    pub fn show(&self, label: &'static str, progress: Progress) {
        let Ok(mut bar) = self.0.lock() else { return };
        // Taking the old bar drops it, which erases it.
        bar.take_if(|bar| bar.label != label);
        bar.get_or_insert_with(|| Bar::labelled(label, Duration::ZERO)).show(progress);
    }

    /// Erases the bar, and lets no thread draw it until `print` has ended.
    pub fn hide_while<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut bar = self.0.lock();
        if let Ok(bar) = &mut bar {
            bar.take();
        }
        print()
    }
}

/// Runs `work` with solver options that report its progress to a bar, which appears after a second.
/// `rounds` is the user's `--rounds`, which goes into those options.
pub fn with_bar<T>(rounds: Option<u64>, work: impl FnOnce(&Options) -> T) -> T {
    let bar = Bar::labelled("", Duration::from_secs(1));
    let show = |progress| bar.show(progress);
    let mut options = without_bar(rounds);
    options.progress = &show;
    work(&options)
}

/// Solver options with the user's `--rounds`, and no bar.
pub fn without_bar<'a>(rounds: Option<u64>) -> Options<'a> {
    let mut options = Options::default();
    options.rounds = rounds;
    options
}
