//! Running the binary in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub(crate) const OSCILLATOR: &str = ".LL.\nLLLL\nLLLL\n.LL.\n";

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        // Otherwise the search for it would go on above the sandbox.
        fs::create_dir(sandbox.path("inputs")).unwrap();
        sandbox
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
        // The runner may stop reading early.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        finish(child)
    }
}

pub(crate) fn spawn(folder: &Path, words: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runner"));
    command.current_dir(folder).args(words.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), stdout, stderr }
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

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
