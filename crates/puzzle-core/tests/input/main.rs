//! How input is read, through the public API.

mod format;
mod forms;
mod text;
