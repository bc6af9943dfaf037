//! Where results go, and the forms that they take.

pub(crate) mod console;
pub(crate) mod file;
pub(crate) mod findings;
pub(crate) mod grade_json;
pub(crate) mod json;
pub(crate) mod marks;
pub(crate) mod progress;
pub(crate) mod quote;
pub(crate) mod table;
pub(crate) mod verdict;
