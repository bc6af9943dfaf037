//! The `trace` command: rounds as text.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use console::Status;
use console::args::RoundsArgs;
use console::input::Source;
use console::progress::{with_bar, without_bar};
use draw::scene::Scene;
use draw::text;
use puzzle_core::{Error, Options};

/// Rounds that come faster than this are written together.
const FLUSH_INTERVAL: Duration = Duration::from_millis(10);

pub(crate) fn trace(args: &RoundsArgs, counts: bool, last: bool) -> Result<Status, Error> {
    let (style, part) = args.style_and_part()?;
    let puzzle = &Source::choose(args.day, &args.options.input).load(args.day)?.puzzle;
    let scene = Scene { puzzle, style, part };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut write_all = |options: &Options| -> Result<(), Error> {
        if last {
            return text::last(&scene, options, &mut out);
        }
        let mut due = Instant::now();
        for frame in scene.frames(options)? {
            if counts {
                writeln!(out, "{} {}", frame.round(), frame.count())?;
            } else {
                text::round(&*frame, style, options.rounds, &mut out)?;
            }
            if due <= Instant::now() {
                out.flush()?;
                due = Instant::now() + FLUSH_INTERVAL;
            }
        }
        Ok(())
    };
    // A bar would garble rounds that scroll past on the same terminal.
    let result = if io::stdout().is_terminal() && !last {
        write_all(&without_bar(args.options.rounds))
    } else {
        with_bar(args.options.rounds, write_all)
    };
    // A failed write goes to `written`, which ignores a closed pipe. Any other error is the day's
    // own, and is returned as it is.
    match result.map_err(|error| error.downcast::<io::Error>()) {
        Ok(()) => console::written(out.flush()),
        Err(Ok(failed_write)) => console::written(Err(*failed_write)),
        Err(Err(refusal)) => Err(refusal),
    }
}
