//! Puts the coach's results into words: results go in, and prose, CSV or JSON comes out as text.
//!
//! It names no day and prints nothing. It is a part of the runner and changes with it, so its Rust
//! API is internal.
//!
//! Start with what every report shares: [`text`], [`quote`], [`table`] and [`json`]. Then there is
//! a module for each command: [`why`], [`diff`] and [`grade`].

#[cfg(feature = "tools")]
pub mod diff;
#[cfg(feature = "tools")]
pub mod grade;
mod input;
pub mod json;
#[cfg(feature = "tools")]
pub mod quote;
pub mod table;
pub mod text;
#[cfg(feature = "tools")]
pub mod why;
#[cfg(feature = "tools")]
mod worked;

pub use input::Input;
