//! Why a program could not be run.

/// Why a program was not run. The text may not be safe to print. What follows a semicolon in it is
/// advice for whoever grades, which a student's feedback leaves out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotRun {
    /// The compiler's first error, which may have several lines.
    #[error("it does not build: {0}")]
    DoesNotBuild(String),
    /// It builds, but lacks the function that was to be called.
    #[error("{0}")]
    NoFunction(String),
    /// A person has to look at it: there is no program or there are several, or it cannot start.
    #[error("{0}")]
    NeedsPerson(String),
    /// This machine lacks a toolchain. The same fault has the same text.
    #[error("{0}")]
    Toolchain(String),
    /// This machine lacks disk space or memory, which it may have again when no other program runs.
    #[error("{0}")]
    Shortage(String),
    /// The user has stopped the grading.
    #[error("interrupted")]
    Interrupted,
}

impl NotRun {
    /// The fault of a machine on which the scratch folder cannot be written.
    pub(crate) fn cannot_write(error: std::io::Error) -> Self {
        Self::Shortage(format!("cannot write to the temporary folder: {}", error.kind()))
    }

    pub(crate) fn disk_is_full() -> Self {
        Self::cannot_write(std::io::ErrorKind::StorageFull.into())
    }
}
