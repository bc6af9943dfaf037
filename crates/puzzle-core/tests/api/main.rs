//! How input is read and grids become rounds, through the public API.

mod format;
mod forms;
mod grids;
mod text;
