//! From bytes to lines that a day can parse, or to an error that says why not.

pub(crate) mod characters;
pub(crate) mod error;
pub(crate) mod format;
pub(crate) mod note;
pub(crate) mod text;
