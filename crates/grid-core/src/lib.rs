//! Grids and neighbour counting: a plain [`Grid`] for any puzzle, and bit vectors for two-state
//! cellular automata. This crate knows no puzzle and does no I/O.
//!
//! # A grid of characters
//!
//! ```
//! use grid_core::{Direction, Grid, Point};
//!
//! let mut map: Grid<char> = "#..\n.#.\n#.#".parse()?;
//! let middle = Point::new(1, 1);
//! assert_eq!(map.neighbours(middle, Direction::ALL).filter(|&at| map[at] == '#').count(), 3);
//! assert_eq!(map.ray(Point::new(0, 0), Direction::SouthEast).count(), 2);
//!
//! map[middle + Direction::East] = 'o';
//! assert_eq!(map.to_string(), "#..\n.#o\n#.#\n");
//! assert_eq!(map.get(Point::new(-1, 0)), None);
//! # Ok::<(), grid_core::RaggedRow>(())
//! ```
//!
//! # Hundreds of cells an instruction
//!
//! Cells are bits. A [`Rule`] is written once as bitwise logic, and runs on the widest vectors that
//! the processor has (see [`Level`]). It can step either of two worlds:
//!
//! - a [`Plane`], which has no edge and stores only the regions that are alive;
//! - a [`Board`], a fixed set of sites whose neighbours are adjacent or in line of sight.
//!
//! A board takes and returns its cells as a [`BitGrid`]. Here is Conway's Life:
//!
//! ```
//! use grid_core::{Bits, Neighbours, Plane, Point, Rule};
//!
//! #[derive(Clone, Copy)]
//! struct Life;
//!
//! impl Rule for Life {
//!     #[inline(always)]
//!     fn next<B: Bits>(self, alive: B, around: Neighbours<B>) -> B {
//!         around.exactly(3) | (alive & around.exactly(2))
//!     }
//! }
//!
//! let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point { x, y });
//! let mut plane = Plane::from_flips(glider.to_vec());
//! plane.advance(Life, 4000);
//!
//! // A glider moves one cell diagonally every four rounds.
//! assert!(plane.cells().eq(glider.map(|p| Point { x: p.x + 1000, y: p.y + 1000 })));
//! ```
//!
//! # Reading order
//!
//! 1. `geometry` and `grid` are points, directions and the plain grid.
//! 2. `rule` and `adders` count neighbours with bitwise logic.
//! 3. `bit_grid` and `strips` store cells as bits.
//! 4. `simd` compiles a kernel for each instruction set, and picks one at run time.
//! 5. `plane` and `board` step a rule. Neither needs the other.

/// A `debug_assert!` that also runs in this crate's unit tests. Those are built without debug
/// assertions, because the standard library's would make the build much longer.
macro_rules! assume {
    ($($assertion:tt)*) => {
        if cfg!(any(test, debug_assertions)) {
            assert!($($assertion)*);
        }
    };
}

mod adders;
mod bit_grid;
mod board;
mod geometry;
mod grid;
mod life_like;
mod plane;
mod rule;
mod simd;
mod strips;
#[cfg(test)]
mod tests;

pub use bit_grid::BitGrid;
pub use board::Board;
pub use geometry::{Direction, NotAnArrow, Point, Rect};
pub use grid::{Grid, RaggedRow};
pub use life_like::LifeLike;
#[doc(hidden)]
pub use life_like::count_mask;
pub use plane::Plane;
pub use rule::{Bits, Lattice, Neighbours, Rule};
pub use simd::{Level, scan};
