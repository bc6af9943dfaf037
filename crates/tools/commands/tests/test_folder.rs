//! Running the binary in a folder of its own.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(180);

pub(crate) const RUNNER: &str = env!("CARGO_BIN_EXE_runner");

/// Small halls with different answers, for tests that are not about the cases. No seat has four
/// neighbours, so a right program need only count the seats.
const FEW_CASES: [&str; 3] = ["L.\n.L\n", "LL\nL.\n", "LL\nLL\n"];

pub(crate) const OSCILLATOR: &str = ".LL.\nLLLL\nLLLL\n.LL.\n";

/// A temporary folder in which a test runs the runner.
pub(crate) struct TestFolder(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl TestFolder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        // Otherwise the search for it would go on above the folder.
        fs::create_dir(folder.path("inputs")).unwrap();
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn run(&self, words: &str) -> Outcome {
        self.pipe(words, "")
    }

    pub(crate) fn pipe(&self, words: &str, stdin: impl AsRef<[u8]>) -> Outcome {
        let mut child = spawn(self.0.path(), words);
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        // The runner may stop reading early.
        thread::spawn(move || pipe.write_all(&bytes));
        finish(child)
    }
}

/// A test folder with [`FEW_CASES`] in the folder `cases`.
pub(crate) fn with_few_cases() -> TestFolder {
    let folder = TestFolder::new();
    for (number, case) in FEW_CASES.iter().enumerate() {
        folder.write(&format!("cases/{number}.txt"), case);
    }
    folder
}

/// A command that runs in the test folder, and keeps its temporary files there.
pub(crate) fn command_in(folder: &TestFolder, program: &str, words: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(words).current_dir(folder.path("")).env("TMPDIR", folder.path(""));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the runner with words that may have spaces in them.
pub(crate) fn run_words(folder: &TestFolder, words: &[&str]) -> Outcome {
    finish(command_in(folder, RUNNER, &for_this_system(words)).spawn().unwrap())
}

/// Only Linux has a sandbox, and elsewhere a class has to be graded without.
fn for_this_system<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let mut words = words.to_vec();
    let is_confined = words.first() == Some(&"grade") && !words.contains(&"--no-sandbox");
    if cfg!(not(target_os = "linux")) && is_confined {
        words.insert(1, "--no-sandbox");
    }
    words
}

pub(crate) fn spawn(folder: &Path, words: &str) -> Child {
    let words: Vec<&str> = words.split_whitespace().collect();
    let mut command = Command::new(RUNNER);
    command.current_dir(folder).args(for_this_system(&words)).env("TMPDIR", folder);
    command
        .env_remove("CLICOLOR_FORCE")
        .env_remove("RUST_BACKTRACE")
        .env_remove("PYTHONUNBUFFERED");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits for the runner to end, and fails the test if it hangs.
pub(crate) fn finish(mut child: Child) -> Outcome {
    let streams = [listen(child.stdout.take()), listen(child.stderr.take())];
    let mut status = None;
    if !eventually(|| {
        status = child.try_wait().unwrap();
        status.is_some()
    }) {
        child.kill().unwrap();
        panic!("the runner did not end within {PATIENCE:?}");
    }
    let [stdout, stderr] = streams.map(|text| text.recv_timeout(PATIENCE).unwrap());
    Outcome { status: status.unwrap().code().unwrap(), stdout, stderr }
}

fn listen(stream: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = channel();
    let read = |stream| io::read_to_string(stream).unwrap();
    thread::spawn(move || sender.send(stream.map(read).unwrap_or_default()));
    receiver
}

/// Whether `condition` comes to hold before patience runs out.
pub(crate) fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}

impl Outcome {
    /// Asserts the status and the whole of stdout.
    #[track_caller]
    pub(crate) fn gives(&self, status: i32, stdout: &str) -> &Self {
        assert_eq!((self.status, self.stdout.as_str()), (status, stdout), "{}", self.stderr);
        self
    }

    /// Asserts the status and a part of stdout.
    #[track_caller]
    pub(crate) fn shows(&self, status: i32, part: &str) -> &Self {
        assert!(
            self.status == status && self.stdout.contains(part),
            "wanted {status} and {part:?}: {self:#?}"
        );
        self
    }

    /// Asserts a part of stderr.
    #[track_caller]
    pub(crate) fn says(&self, part: &str) -> &Self {
        assert!(self.stderr.contains(part), "wanted {part:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn refuses(&self, part: &str) {
        self.gives(2, "").says(part);
    }

    /// Asserts that `grade --json` has found every case right, and returns how many there were.
    #[cfg(unix)]
    #[track_caller]
    pub(crate) fn passes(&self) -> usize {
        assert_eq!((self.status, self.json()["failed"].as_u64()), (0, Some(0)), "{self:#?}");
        self.json()["cases"].as_array().unwrap().len()
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// One field of each line of JSON.
    #[track_caller]
    pub(crate) fn column(&self, field: &str) -> Vec<serde_json::Value> {
        let objects = self.stdout.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        objects.map(|mut object| object[field].take()).collect()
    }
}
