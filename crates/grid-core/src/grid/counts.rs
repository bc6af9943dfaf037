//! Counts the neighbours of every cell of a grid, and makes the next grid from such counts.
//!
//! The cells to count are marked with a byte each. Marks are added down and then across, in loops
//! over the whole grid that the compiler turns into vector instructions.
//!
//! ```text
//! marks      column sums: the mark,     counts: three column sums
//!            and those above and below  side by side, less the mark
//! 1 0 1      1 1 1                      1 3 1
//! 0 1 0      1 1 1                      2 2 2
//! ```

use itertools::izip;

use super::Grid;
use crate::Level;
use crate::simd::vectorise;

impl<T> Grid<T> {
    /// For each cell, how many of the eight around it pass `test`. Nothing lies beyond the edge.
    ///
    /// ```
    /// let grid: grid_core::Grid<char> = "#.#\n.#.".parse()?;
    /// assert_eq!(grid.neighbour_counts(|&cell| cell == '#').to_string(), "131\n222\n");
    /// # Ok::<(), grid_core::RaggedRow>(())
    /// ```
    pub fn neighbour_counts(&self, mut test: impl FnMut(&T) -> bool) -> Grid<u8> {
        let width = self.width as usize;
        let mut marks = Vec::with_capacity(width + self.cells.len() + width);
        // An empty row goes at each end, so that every cell has a row above and below it.
        marks.resize(width, 0);
        marks.extend(self.cells.iter().map(|cell| u8::from(test(cell))));
        marks.resize(marks.len() + width, 0);
        Grid { width: self.width, height: self.height, cells: count_marks(&marks, width) }
    }

    /// A grid of the same size, made by `next` from each cell and its values in `counts`.
    ///
    /// With [`Grid::neighbour_counts`], this is one round of an automaton with any number of
    /// states. A `next` that only compares and chooses is compiled to vector instructions.
    ///
    /// ```
    /// // Fire spreads to each tree beside it, and leaves ash.
    /// let wood: grid_core::Grid<char> = "*TT\n.TT".parse()?;
    /// let fires = wood.neighbour_counts(|&cell| cell == '*');
    /// let next = wood.map_with([&fires], |&cell, [fires]| match cell {
    ///     'T' if fires > 0 => '*',
    ///     '*' => '.',
    ///     unchanged => unchanged,
    /// });
    /// assert_eq!(next.to_string(), ".*T\n.*T\n");
    /// # Ok::<(), grid_core::RaggedRow>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If one of `counts` has another size.
    #[track_caller]
    pub fn map_with<U: Clone, const N: usize>(
        &self,
        counts: [&Grid<u8>; N],
        next: impl Fn(&T, [u8; N]) -> U,
    ) -> Grid<U> {
        let Self { width, height, ref cells } = *self;
        for Grid { width: other_width, height: other_height, .. } in counts {
            assert!(
                (*other_width, *other_height) == (width, height),
                "the grid is {width} by {height}, but its counts are {other_width} by {other_height}"
            );
        }
        let Some(first) = cells.first() else { return Grid { width, height, cells: Vec::new() } };
        // The new grid is filled with its first cell and then overwritten, because `collect` would not
        // be inlined, and so would miss the vector instructions.
        let mut mapped = vec![next(first, counts.map(|counts| counts.cells[0])); cells.len()];
        vectorise!(Level::current(), _ => {
            map_cells(cells, counts.map(|counts| &counts.cells[..]), &mut mapped, &next)
        });
        Grid { width, height, cells: mapped }
    }
}

#[inline(always)]
fn map_cells<T, U, const N: usize>(
    cells: &[T],
    mut counts: [&[u8]; N],
    mapped: &mut [U],
    next: &impl Fn(&T, [u8; N]) -> U,
) {
    // With equal lengths, the loop needs no bounds check.
    let mapped = &mut mapped[..cells.len()];
    for counts in &mut counts {
        *counts = &counts[..cells.len()];
    }
    for at in 0..cells.len() {
        mapped[at] = next(&cells[at], std::array::from_fn(|grid| counts[grid][at]));
    }
}

/// Counts the marks around each cell. `marks` has an empty row before the grid and one after it.
fn count_marks(marks: &[u8], width: usize) -> Vec<u8> {
    let cells = marks.len() - 2 * width;
    // The sum for cell `i` is at `i + 1`, so that the first and the last have sums beside them.
    let (mut sums, mut counts) = (vec![0; cells + 2], vec![0; cells]);
    let (own, below) = (&marks[width..], &marks[2 * width..]);
    vectorise!(Level::current(), _ => {
        for (sum, above, own, below) in izip!(&mut sums[1..], marks, own, below) {
            *sum = above + own + below;
        }
        for (count, west, middle, east, own) in izip!(&mut counts, &sums, &sums[1..], &sums[2..], own) {
            *count = west + middle + east - own;
        }
    });
    // The loops above treated the last cell of a row and the first of the next as neighbours. This
    // takes those sums out again.
    for row_start in (width..cells).step_by(width.max(1)) {
        counts[row_start] -= sums[row_start];
        counts[row_start - 1] -= sums[row_start + 1];
    }
    counts
}
