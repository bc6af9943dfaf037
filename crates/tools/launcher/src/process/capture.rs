//! Runs a command once, in bounded time and memory, and then kills its process group.
//!
//! Every build and every run of a graded program ends up here. Such a program may hang, print for ever
//! or start children, so it gets a process group of its own, which is killed as a whole.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::output::shorten;
use crate::scratch::SPAWN_LOCK;

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How long an interrupted process gets to flush its output. It is also the longest wait for the
/// pipes to close, which a process that has left the group may hold open.
const GRACE: Duration = Duration::from_secs(1);

/// What a command printed, and how it ended.
pub(crate) struct CapturedOutput {
    /// `None` if the command had to be stopped.
    pub(crate) status: Option<ExitStatus>,
    pub(crate) time: Duration,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

/// Kills a process and all its children when it is dropped.
struct ProcessGroupGuard(Box<dyn ChildWrapper>);

impl Drop for ProcessGroupGuard {
    fn drop(&mut self) {
        // These fail only when nothing is left to kill.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl ProcessGroupGuard {
    /// Waits for the process that was started, and not for its children, which may linger. It returns
    /// `None` if the process is still running.
    fn wait(
        &mut self,
        timeout: Duration,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> io::Result<Option<ExitStatus>> {
        let (start, mut status) = (Instant::now(), None);
        while status.is_none() && start.elapsed() < timeout && !must_stop() {
            thread::sleep(POLL_INTERVAL);
            status = self.0.inner_mut().try_wait()?;
        }
        Ok(status)
    }
}

/// Runs `command` until it ends, `timeout` is over or `must_stop` returns true.
pub(super) fn run(
    mut command: Command,
    timeout: Duration,
    must_stop: &mut dyn FnMut() -> bool,
) -> io::Result<CapturedOutput> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);

    let mut group = {
        // A child would inherit the handle of any file that another thread is copying, and Linux
        // refuses to run a file that is open for writing.
        let _no_copying = SPAWN_LOCK.write();
        ProcessGroupGuard(command.spawn()?)
    };
    let start = Instant::now();
    let stdout = StreamReader::start(group.0.stdout().take())?;
    let stderr = StreamReader::start(group.0.stderr().take())?;
    let status = group.wait(timeout, must_stop)?;
    let time = start.elapsed();
    // A program that is out of time is interrupted before it is killed. Python then flushes its
    // output, so the rounds that it has printed are not lost.
    #[cfg(unix)]
    if status.is_none() && group.0.signal(signal_hook::consts::SIGINT).is_ok() {
        group.wait(GRACE, must_stop)?;
    }
    drop(group);
    let deadline = Instant::now() + GRACE;
    let [stdout, stderr] = [stdout, stderr].map(|reader| reader.finish(deadline));
    Ok(CapturedOutput { status, time, stdout, stderr })
}

/// Collects a stream's bytes on a thread. Nothing is parsed here, so that no program has to wait.
struct StreamReader {
    thread: JoinHandle<()>,
    bytes: Arc<Mutex<Vec<u8>>>,
}

impl StreamReader {
    fn start(stream: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let mut stream = stream.ok_or(io::ErrorKind::BrokenPipe)?;
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::downgrade(&bytes);
        let thread = thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                // The thread also ends once the reader is gone, since nobody wants the bytes then.
                let Some(bytes) = shared.upgrade() else { return };
                let Ok(mut bytes) = bytes.lock() else { return };
                // This drops the middle of long output, which bounds the memory.
                shorten::append(&mut bytes, &buffer[..length]);
            }
        })?;
        Ok(Self { thread, bytes })
    }

    /// What has been read when the stream ends, or by the `deadline` if it stays open.
    fn finish(self, deadline: Instant) -> Vec<u8> {
        while !self.thread.is_finished() && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        self.bytes.lock().map(|mut bytes| std::mem::take(&mut *bytes)).unwrap_or_default()
    }
}
