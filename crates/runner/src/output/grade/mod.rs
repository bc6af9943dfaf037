//! The forms that the results of `grade` take.

pub(crate) mod class;
pub(crate) mod feedback;
pub(crate) mod json;
pub(crate) mod report;
mod summary;

pub(crate) use summary::Submission;
