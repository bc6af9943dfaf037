//! Day 24 from the outside.

mod days;
mod oracle;
mod refusals;
