//! Day 11 from the outside.

mod example;
mod oracle;
mod refusals;
mod rounds;
