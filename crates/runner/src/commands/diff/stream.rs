//! Lines from a program that may never end, or never print again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use puzzle_core::{Error, MAX_INPUT_BYTES, Text};

use crate::input::waiting_stdin;
use crate::output::console::shown;

/// How long to wait, in all, for output that is not needed for a verdict.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Lines {
    pub(super) name: String,
    /// Whole lines, from a thread of their own so that waiting for them can time out.
    batches: Receiver<Result<String, Error>>,
    batch: String,
    offset: usize,
    waited: Duration,
}

impl Lines {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let (name, reader): (_, io::Result<Box<dyn Read + Send>>) = if path == "-" {
            ("standard input".into(), Ok(Box::new(waiting_stdin())))
        } else {
            (shown(path), File::open(path).map(|file| Box::new(file) as _))
        };
        let reader = reader.map_err(|error| format!("{name}: cannot read it: {error}"))?;
        let (sender, batches) = sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut reader = BufReader::with_capacity(1 << 16, reader);
            std::iter::from_fn(|| read_batch(&mut reader).transpose())
                .try_for_each(|batch| sender.send(batch).ok())
        })?;
        Ok(Self { name, batches, batch: String::new(), offset: 0, waited: Duration::ZERO })
    }

    /// The next line, without colours. If `optional`, a silence counts as the end.
    pub(super) fn next(&mut self, optional: bool) -> Result<Option<String>, Error> {
        while self.offset >= self.batch.len() {
            let start = Instant::now();
            let batch = if optional {
                self.batches.recv_timeout(PATIENCE.saturating_sub(self.waited)).ok()
            } else {
                self.batches.recv().ok()
            };
            self.waited = if optional { self.waited + start.elapsed() } else { Duration::ZERO };
            let Some(batch) = batch else { return Ok(None) };
            (self.batch, self.offset) =
                (batch.map_err(|error| format!("{}: {error}", self.name))?, 0);
        }
        let line = self.batch[self.offset..].split(['\n', '\r']).next().unwrap_or_default();
        self.offset += line.len() + 1;
        Ok(Some(strip_str(line).to_string()))
    }
}

/// The whole lines that have arrived, at least one. `None` at the end of the stream.
fn read_batch(reader: &mut impl BufRead) -> Result<Option<String>, Error> {
    let arrived = reader.fill_buf().map_err(|error| format!("cannot read it: {error}"))?;
    if arrived.starts_with(&[0xff, 0xfe]) || arrived.starts_with(&[0xfe, 0xff]) {
        return Ok(Some(Text::from_reader(reader)?.as_str().into()));
    }
    // Whole lines must not wait for the rest of a later one.
    let whole_lines = arrived.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let mut batch = arrived[..whole_lines].to_vec();
    if whole_lines > 0 {
        reader.consume(whole_lines);
    } else if !arrived.is_empty() {
        reader.take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', &mut batch)?;
    }
    if batch.len() > MAX_INPUT_BYTES {
        return Err(format!("a line is over the limit of {} MiB", MAX_INPUT_BYTES >> 20).into());
    }
    let text = String::from_utf8_lossy(&batch).trim_start_matches('\u{feff}').replace("\r\n", "\n");
    Ok((!batch.is_empty()).then_some(text))
}
