//! Turns bytes into lines that a day can parse, or into an error that says why they cannot be.

pub(crate) mod characters;
pub(crate) mod error;
pub(crate) mod format;
pub(crate) mod note;
pub(crate) mod text;
