//! Formats results as tables, prose and JSON, and writes them to the terminal or to a file.

pub(crate) mod console;
pub(crate) mod file;
pub(crate) mod findings;
pub(crate) mod grade;
pub(crate) mod json;
pub(crate) mod notes;
pub(crate) mod progress;
pub(crate) mod quote;
pub(crate) mod table;
pub(crate) mod verdict;
