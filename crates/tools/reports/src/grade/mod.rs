//! The results of `grade`, each format in a file.
//!
//! A [`Submission`] is what they all print. One program gets a [`report`], which uses `causes` for
//! its words. A class gets a row for each student, in a [`table`], as [`csv`] or as [`json`], and
//! then a [`summary`].

mod causes;
pub mod csv;
pub mod json;
pub mod report;
mod submission;
pub mod summary;
pub mod table;

pub use submission::{Outcome, Student, Submission};
