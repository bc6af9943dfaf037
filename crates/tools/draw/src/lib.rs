//! Draws a puzzle's rounds as text, as PNG and GIF pictures, and as Golly's patterns.
//!
//! It names no day, and writes only to the writer that it is given. It is a part of the runner and
//! changes with it, so its Rust API is internal.
//!
//! Read [`scene`], which is what is drawn, and [`extent`], which is where its cells go. Then come
//! the formats: [`text`], [`rle`], and [`picture`], whose pixels `canvas` paints.

mod canvas;
pub mod extent;
pub mod picture;
pub mod rle;
pub mod scene;
pub mod text;
