//! Turns what somebody's program prints into plain text.
//!
//! A program may print many megabytes, so this is the part of running it that is worth optimising.
//! It is a part of the runner and changes with it, so build on the runner's commands and their JSON,
//! and not on this crate.
//!
//! | Step | Module |
//! |---|---|
//! | Keep output within a limit as it arrives | [`shorten`] |
//! | Decode it, and remove its colours | [`lines`] |
//! | Pick out its numbers, or the message of a crash | [`numbers`], [`error_message`] |

pub mod error_message;
pub mod lines;
pub mod numbers;
pub mod shorten;
