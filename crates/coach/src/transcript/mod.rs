//! Reading what a program prints: bytes become lines, and lines become final answers or series of
//! counts and layouts. Nothing here knows the true rounds.

pub(crate) mod answers;
pub(crate) mod layouts;
pub(crate) mod lines;
pub(crate) mod sentence;
pub(crate) mod series;
