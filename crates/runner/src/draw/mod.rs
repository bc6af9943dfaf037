//! Frames as text, pictures and Golly's patterns.

pub(crate) mod canvas;
pub(crate) mod extent;
pub(crate) mod picture;
pub(crate) mod rle;
pub(crate) mod scene;
pub(crate) mod text;
pub(crate) mod worked;
