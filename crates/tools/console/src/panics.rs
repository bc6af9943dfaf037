//! Turns a panic in a user's day, such as an overflow or a `todo!()`, into a short message.
//!
//! `catch_unwind` does not tell where a panic was, but a panic hook does. So the hook of [`silence`]
//! stores the place and the message, and [`catch`] collects them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::{Answer, Error, Frame, Frames, Options, Part, Puzzle, printable};

/// The first panic since [`catch`] began. Later ones are only its effects, as when a thread joins the
/// one that panicked.
static FIRST_PANIC: Mutex<Option<Panic>> = Mutex::new(None);

/// Where a panic was, and its message.
#[derive(Debug, Default, thiserror::Error)]
#[error("panicked: {0}")]
pub struct Panic(String);

fn first_panic() -> MutexGuard<'static, Option<Panic>> {
    FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs a hook that records each panic for [`catch`] in place of printing it. With
/// `RUST_BACKTRACE=full` the panic is printed too.
pub fn silence() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(|at| format!("{}:{}: ", at.file(), at.line()));
        let message = info.payload_as_str().unwrap_or("no message");
        first_panic().get_or_insert(Panic(printable(&(place.unwrap_or_default() + message))));
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|wanted| wanted == "full") {
            usual_hook(info);
        }
    }));
}

/// Runs `work`, and returns its panic as an error.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    *first_panic() = None;
    // Nothing is stored if the hook is not installed, and then the message is empty.
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| first_panic().take().unwrap_or_default())
}

/// Wraps a puzzle so that a part that panics has no answer, and the other part still runs.
pub struct Guarded(pub(crate) Box<dyn Puzzle>);

impl Puzzle for Guarded {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        let failed =
            |Panic(reason)| Ok(Answer::Missing { label: "panicked", reason: Some(reason) });
        catch(|| self.0.solve(part, options)).unwrap_or_else(failed)
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        self.0.frames(part, options)
    }

    fn last_round(&self, part: Part, options: &Options) -> Result<u64, Error> {
        self.0.last_round(part, options)
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        self.0.last_frame(part, options)
    }
}
