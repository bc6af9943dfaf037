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
//! # An automaton with any number of states
//!
//! [`Grid::neighbour_counts`] and [`Grid::map_with`] make a round, at vector speed.
//!
//! ```
//! // Open ground beside three trees becomes a tree.
//! let wood: grid_core::Grid<u8> = "|.|\n.|#".parse()?;
//! let trees = wood.neighbour_counts(|&acre| acre == b'|');
//! let next = wood.map_with([&trees], |&acre, [trees]| match acre {
//!     b'.' if trees >= 3 => b'|',
//!     unchanged => unchanged,
//! });
//! assert_eq!(next, "|||\n.|#".parse()?);
//! # Ok::<(), grid_core::RaggedRow>(())
//! ```
//!
//! # Two states, at hundreds of cells an instruction
//!
//! Cells are bits. [`life_like!`] makes a [`Rule`] from the counts for birth and survival, and it
//! runs on the widest vectors that the processor has (see [`Level`]).
//!
//! A [`Board`] is a fixed set of sites, whose neighbours are adjacent or in line of sight. It
//! returns its cells as a [`BitGrid`].
//!
//! ```
//! use grid_core::{Board, Point, life_like};
//!
//! let life = life_like!(Square, born: [3], survives: [2, 3]);
//! let mut board = Board::from_text("##.\n...\n...", '#')?;
//! board.set(Point::new(0, 1), true);
//! board.advance(life, 100);
//! assert_eq!(board.cells().to_string(), "##.\n##.\n...\n");
//! # Ok::<(), grid_core::RaggedRow>(())
//! ```
//!
//! A [`Plane`] has no edge, and stores only the regions that are alive.
//!
//! ```
//! use grid_core::{Plane, Point, life_like};
//!
//! let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point { x, y });
//! let mut plane = Plane::from_flips(glider.to_vec());
//! plane.advance(life_like!(Square, born: [3], survives: [2, 3]), 4000);
//!
//! // A glider moves one cell diagonally every four rounds.
//! assert!(plane.cells().eq(glider.map(|p| Point { x: p.x + 1000, y: p.y + 1000 })));
//! ```
//!
//! # Reading order
//!
//! 1. `geometry` and `grid` are points, directions and the plain grid.
//! 2. `rule`, `adders` and `life_like` count neighbours and apply a rule, with bitwise logic.
//! 3. `bit_grid` and `strips` store cells as bits.
//! 4. `simd` compiles a kernel for each instruction set, and picks one at run time.
//! 5. `plane` and `board` step a rule. Neither needs the other.

/// A `debug_assert!` that also runs in this crate's unit tests. The tests are built without debug
/// assertions, because the assertions in the standard library would make the build much longer.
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
