//! The results of `grade`, each format in a file.
//!
//! A [`Submission`] is what they all print. One program gets a [`report`], which uses `causes` for
//! its words. A class gets a row for each student, in a [`table`], as [`csv`] or as [`json`], and
//! then a [`summary`].

mod ambiguity;
mod causes;
pub(crate) mod csv;
pub(crate) mod failure;
pub(crate) mod json;
pub(crate) mod report;
mod submission;
pub(crate) mod summary;
pub(crate) mod table;

pub(crate) use submission::{Outcome, Student, Submission};
