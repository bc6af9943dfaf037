//! Why a submitted program could not be run at all. The grader needs the reason to tell a fault of the
//! program from one of this machine, and to know when a second try may help.

use std::{fmt, io};

/// What runtimes and compilers print when disk or memory runs out. A program can print the same, so
/// these words only earn it a second try, and never decide its outcome.
const SHORTAGE_SIGNS: [&str; 9] = [
    "No space left on device",
    "MemoryError",
    "OutOfMemory",
    "allocate memory",
    "bad_alloc",
    "memory exhausted",
    "insufficient memory",
    "Killed signal",
    "SIGKILL",
];

/// Why a program was not run. The text may hold control characters. What follows a semicolon in it
/// is advice for whoever grades, which a student's feedback leaves out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotRun {
    /// Its compiler or its build command has failed.
    #[error("{0}")]
    DoesNotBuild(BuildError),
    /// It builds, but lacks the function that was to be called.
    #[error("{0}")]
    NoFunction(String),
    /// A person has to look at it: there is no program or there are several, or it cannot start.
    #[error("{0}")]
    NeedsPerson(String),
    /// It does not build on this machine, but may well build on its author's, as when it needs a
    /// package.
    #[error("{0}")]
    BuildsElsewhere(String),
    /// This machine lacks a toolchain, or the toolchain does not work. Programs that meet the same
    /// fault get the same text.
    #[error("{0}")]
    Toolchain(String),
    /// This machine lacks disk space or memory, which it may have again when no other program runs.
    #[error("{0}")]
    Shortage(String),
    /// The user has stopped the grading.
    #[error("interrupted")]
    Interrupted,
}

/// How a build has failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    /// The compiler's first error, which may have several lines.
    pub error: String,
    /// The toolchain and its version, such as `javac 17.0.15`. An older one may be the cause.
    pub toolchain: Option<String>,
    /// The line in which the build says that it was denied something, if it ran in the sandbox.
    pub refusal: Option<String>,
}

impl BuildError {
    /// The failure without the compiler's error, such as `it does not build with javac 17.0.15`.
    /// Students can be grouped by this text.
    pub fn heading(&self) -> String {
        let mut heading = String::from("it does not build");
        if let Some(toolchain) = &self.toolchain {
            heading += &format!(" with {toolchain}");
        }
        if self.refusal.is_some() {
            heading += ", and says that the sandbox refused it something";
        }
        heading
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.heading(), self.error)
    }
}

impl NotRun {
    /// Whether the cause may be a lack of disk space or memory, which other programs may have used
    /// up.
    pub fn may_be_shortage(&self) -> bool {
        match self {
            Self::DoesNotBuild(build) => tells_of_shortage(&build.error),
            other => matches!(other, Self::Shortage(_)),
        }
    }

    pub(crate) fn does_not_build(error: String) -> Self {
        Self::DoesNotBuild(BuildError { error, toolchain: None, refusal: None })
    }

    /// The fault of a machine on which the scratch folder cannot be written.
    pub(crate) fn cannot_write(error: io::Error) -> Self {
        Self::Shortage(format!("cannot write to the temporary folder: {}", error.kind()))
    }

    pub(crate) fn disk_is_full() -> Self {
        Self::cannot_write(io::ErrorKind::StorageFull.into())
    }
}

pub(crate) fn tells_of_shortage(message: &str) -> bool {
    SHORTAGE_SIGNS.iter().any(|sign| message.contains(sign))
}
