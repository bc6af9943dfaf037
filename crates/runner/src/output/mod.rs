//! The results of `run` and `time`, as a table or as JSON.

pub(crate) mod json;
pub(crate) mod table;
