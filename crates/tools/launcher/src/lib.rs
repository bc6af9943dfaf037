//! Turns what somebody handed in into a program that can be run safely on any input.
//!
//! It knows no puzzle and no answer, and prints nothing. It is a part of the runner and changes with
//! it, so build on the runner's commands and their JSON, and not on this crate.
//!
//! Two terms are used throughout. A *case* is one puzzle input that a program is run on. A *class* is
//! a set of students' submissions, which are not trusted, as opposed to the user's own program.
//!
//! Read `settings` for what goes in, and `run` and `not_run` for what comes out. Then `program` takes
//! a submission through these steps. Each step uses only those above it, and [`output`].
//!
//! | Step | Module |
//! |---|---|
//! | Copy the files, so that no original is changed | `scratch` |
//! | Take one student's files out of a course site's zip | [`download`] |
//! | Start a process, confined and within limits | `sandbox`, `process` |
//! | Find where the program starts, and build it | `language` |
//! | Run it on one case, and read what it prints | `run` |
//! | Learn how it takes its input | `search`, `form` |

mod data_name;
pub mod download;
mod form;
mod language;
mod not_run;
pub mod output;
mod process;
mod program;
mod run;
pub mod sandbox;
mod scratch;
mod search;
mod settings;

pub use data_name::is_data_name;
pub use form::{FileForm, plain_text};
pub use not_run::{BuildError, NotRun};
pub use program::{InputFault, Launcher, Program};
pub use run::missing_file::MissingFile;
pub use run::{Exit, OutputSource, Run};
pub use scratch::left_out::is_hidden;
pub use scratch::paths::resolve_links;
pub use search::convention::InputFile;
pub use settings::{Confinement, Launch, Settings, Setup};
