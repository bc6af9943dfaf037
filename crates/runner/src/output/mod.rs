//! Where results go, and the forms that they take.

pub(crate) mod console;
pub(crate) mod progress;
pub(crate) mod report;
