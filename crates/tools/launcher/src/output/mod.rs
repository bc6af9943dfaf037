//! Turns what somebody's program prints into plain text.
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
