//! The `trace` command: prints the right rounds of an input, for users to compare their own with.
//!
//! It prints the grid of every round, or only each round's count of cells, or only the last grid.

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

pub(crate) fn trace(
    args: &RoundsArgs,
    only_counts: bool,
    only_last: bool,
) -> Result<Status, Error> {
    let (style, part) = args.style_and_part()?;
    let puzzle = &Source::choose(args.day, &args.options.input).load(args.day)?.puzzle;
    let scene = Scene { puzzle, style, part };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut write_all = |options: &Options| -> Result<(), Error> {
        if only_last {
            return text::last(&scene, options, &mut out);
        }
        let mut next_flush = Instant::now();
        for frame in scene.frames(options)? {
            if only_counts {
                writeln!(out, "{} {}", frame.round(), frame.count())?;
            } else {
                text::round(&*frame, style, options.rounds, &mut out)?;
            }
            if next_flush <= Instant::now() {
                out.flush()?;
                next_flush = Instant::now() + FLUSH_INTERVAL;
            }
        }
        Ok(())
    };
    // A bar would garble rounds that scroll past on the same terminal.
    let result = if io::stdout().is_terminal() && !only_last {
        write_all(&without_bar(args.options.rounds))
    } else {
        with_bar(args.options.rounds, write_all)
    };
    let Err(error) = result else { return console::written(out.flush()) };
    match error.downcast::<io::Error>() {
        // `written` ignores a closed pipe, as after `| head`.
        Ok(failed_write) => console::written(Err(*failed_write)),
        Err(solver_error) => Err(solver_error),
    }
}
