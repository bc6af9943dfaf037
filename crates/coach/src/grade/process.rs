//! Running a program once, in bounded time and memory, and leaving nothing of it behind.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::transcript::answers::Answers;
use crate::transcript::lines::batches;

const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the rest of the output. A process that has left its group may hold it open.
const DRAIN: Duration = Duration::from_secs(2);
const KEPT_LINES: usize = 8;
const LONGEST_LINE: usize = 1 << 16;

pub(super) struct Finished {
    /// `None` if it had to be ended.
    pub(super) status: Option<ExitStatus>,
    pub(super) time: Duration,
    pub(super) stdout: Heard,
    pub(super) stderr: Heard,
}

/// What is kept of a stream.
#[derive(Default)]
pub(super) struct Heard {
    pub(super) answers: Answers,
    pub(super) last_lines: VecDeque<String>,
}

/// A program and its children, which end when this is dropped.
struct Family(Box<dyn ChildWrapper>);

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only when nothing is left to end.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Runs `command` until it ends, `timeout` is over or `stop` is set.
pub(super) fn run(
    mut command: Command,
    answers: Answers,
    timeout: Duration,
    stop: &AtomicBool,
) -> io::Result<Finished> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);

    let start = Instant::now();
    let mut family = Family(command.spawn()?);
    let stdout = Listener::new(family.0.stdout().take(), answers)?;
    let stderr = Listener::new(family.0.stderr().take(), Answers::default())?;
    let mut status = None;
    while status.is_none() && start.elapsed() < timeout && !stop.load(Ordering::Relaxed) {
        thread::sleep(POLL);
        status = family.0.try_wait()?;
    }
    let time = start.elapsed();
    drop(family);
    let deadline = Instant::now() + DRAIN;
    Ok(Finished { status, time, stdout: stdout.finish(deadline), stderr: stderr.finish(deadline) })
}

struct Listener {
    thread: JoinHandle<()>,
    heard: Arc<Mutex<Heard>>,
}

impl Listener {
    fn new(stream: Option<impl Read + Send + 'static>, answers: Answers) -> io::Result<Self> {
        let stream = stream.ok_or(io::ErrorKind::BrokenPipe)?;
        let heard = Arc::new(Mutex::new(Heard { answers, last_lines: VecDeque::new() }));
        let wanted = Arc::downgrade(&heard);
        let thread = thread::Builder::new().spawn(move || {
            for (batch, _) in batches(stream, LONGEST_LINE).map_while(Result::ok) {
                let Some(heard) = wanted.upgrade() else { return };
                let Ok(mut heard) = heard.lock() else { return };
                batch.into_iter().for_each(|line| heard.add(line));
            }
        })?;
        Ok(Self { thread, heard })
    }

    fn finish(self, deadline: Instant) -> Heard {
        while !self.thread.is_finished() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        self.heard.lock().map(|mut heard| std::mem::take(&mut *heard)).unwrap_or_default()
    }
}

impl Heard {
    fn add(&mut self, line: String) {
        if !line.trim().is_empty() {
            self.answers.read(&line);
            self.last_lines.drain(..self.last_lines.len().saturating_sub(KEPT_LINES - 1));
            self.last_lines.push_back(line);
        }
    }
}
