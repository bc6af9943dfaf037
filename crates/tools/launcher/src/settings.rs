//! What the launcher is told about the programs that it is to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How programs are built and started.
#[derive(Clone, Copy)]
pub enum Launch<'a> {
    /// With the toolchain of the language that it is written in.
    Source,
    /// Through a driver that calls the function of this name.
    Call(&'a str),
    /// With the user's own commands, each as its words. The first may be empty.
    Commands {
        /// This runs once.
        build: &'a [OsString],
        /// This runs for each case, and `{}` in it stands for the case's path.
        run: &'a [OsString],
    },
}

/// Tells whether a file's contents are an input for the puzzle.
type InputTest<'a> = Box<dyn Fn(&[u8]) -> bool + Sync + 'a>;

/// What holds for every program that one [`Launcher`](crate::Launcher) prepares.
pub struct Settings<'a> {
    /// How programs are built and started.
    pub launch: Launch<'a>,
    /// Inputs with different answers to learn from: the two smallest cases, and then the example.
    pub probes: Vec<Vec<u8>>,
    /// Whether a file's contents are an input for the puzzle.
    pub is_input: InputTest<'a>,
    /// The name of the file that programs open, if the user has said it.
    pub input_name: Option<&'a Path>,
    /// Set for a class: the data files that lie among its submissions.
    pub class_data: Option<&'a [PathBuf]>,
    /// The longest wait for a run on a probe.
    pub probe_limit: Duration,
    /// Set this to end every program at once.
    pub stop: &'a AtomicBool,
}
