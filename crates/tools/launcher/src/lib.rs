//! Turns what somebody handed in into a program that can be run on any input.
//!
//! It knows no puzzle and no answer, and prints nothing. It is a part of the runner and changes with
//! it, so build on the runner's commands and their JSON, and not on this crate.
//!
//! Read `settings`, `run` and `not_run` for what goes in and what comes out. Then `program` has the
//! steps:
//!
//! | Step | Modules |
//! |---|---|
//! | Take one student's files out of a course site's zip | [`download`] |
//! | Copy them, so that no original is changed | `scratch`, `surroundings` |
//! | Find where the program starts, and build it | `language` |
//! | Learn how it takes its input | `search`, `convention`, `response`, `folders`, `form` |
//! | Run it within limits | `executable`, `command`, `process`, `disk` |
//! | Read what it prints | `missing_file`, and [`output`] |

pub mod download;
mod form;
mod language;
mod not_run;
pub mod output;
mod process;
mod program;
mod run;
mod scratch;
mod search;
mod settings;

pub use form::{FileForm, plain_text};
pub use not_run::NotRun;
pub use program::{InputFault, Launcher, Program};
pub use run::missing_file::MissingFile;
pub use run::{Exit, Run};
pub use scratch::is_hidden;
pub use search::convention::InputFile;
pub use settings::{Launch, Settings};
