//! Paints frames as pixels, which are indices into a palette.
//!
//! The picture shows an [`Extent`] of the page, at the largest [`Scale`] that fits. The palette has
//! [`SHADES`] steps from each state's colour to the next, so state 2 is index 32, and a pixel that
//! covers as many cells of state 1 as of state 2 is index 24. The last index is the cells' outline.

use itertools::{Itertools, iproduct};
use puzzle_core::{Frame, Shape, Style};

use super::extent::{Extent, HEX_NEIGHBOURS, is_place, place};

/// The most pixels on a side.
const MAX_SIDE: i64 = 1200;
/// The most pixels across a cell.
const MAX_CELL: i64 = 40;
/// The fewest pixels across a cell that leave room for an outline.
const OUTLINED_CELL: i64 = 6;
/// Palette steps from one state's colour to the next, for pixels that cover many cells.
const SHADES: u8 = 16;
const OUTLINE: [u8; 3] = [206, 206, 202];

/// A fixed area at a fixed scale.
pub(crate) struct Canvas {
    pub(crate) width: u16,
    pub(crate) height: u16,
    style: &'static Style,
    extent: Extent,
    scale: Scale,
    /// The pixels of a frame that has only background.
    background: Vec<u8>,
}

/// How the columns and rows of the page become pixels.
enum Scale {
    /// Each cell is drawn in its shape.
    Cells {
        column_width: i64,
        row_height: i64,
        /// The pixels of a cell, as offsets from the corner of its column and row.
        cell_pixels: Vec<(i64, i64)>,
    },
    /// There are too many cells to draw each one, so a pixel is the average of a block of this many
    /// columns and rows.
    Blocks { columns: i64, rows: i64 },
}

impl Scale {
    /// The largest scale at which the extent fits in a picture.
    fn fitting(shape: Shape, extent: Extent) -> Self {
        let columns_per_cell = columns_per_cell(shape);
        // A row of hexagons is √3 columns tall.
        let aspect = if shape == Shape::Hex { 3f64.sqrt() } else { 1.0 };
        for column_width in (1..=MAX_CELL / columns_per_cell).rev() {
            let row_height = (column_width as f64 * aspect).round() as i64;
            if (extent.columns() * column_width).max(extent.rows() * row_height) <= MAX_SIDE {
                let is_outlined = column_width * columns_per_cell >= OUTLINED_CELL;
                let cell_pixels = cell_pixels(shape, column_width, row_height, is_outlined);
                return Self::Cells { column_width, row_height, cell_pixels };
            }
        }
        let longer_side = (extent.columns() as f64).max(extent.rows() as f64 * aspect);
        let cells_per_pixel = (longer_side / (MAX_SIDE * columns_per_cell) as f64).ceil();
        let columns = cells_per_pixel as i64 * columns_per_cell;
        let rows = (columns as f64 / aspect).round() as i64;
        Self::Blocks { columns, rows: rows.max(div_ceil(extent.rows(), MAX_SIDE)) }
    }

    /// The width and the height of the extent in pixels.
    fn size_of(&self, extent: Extent) -> (i64, i64) {
        match *self {
            Self::Cells { column_width, row_height, .. } => {
                (extent.columns() * column_width, extent.rows() * row_height)
            }
            Self::Blocks { columns, rows } => {
                (div_ceil(extent.columns(), columns), div_ceil(extent.rows(), rows))
            }
        }
    }
}

fn columns_per_cell(shape: Shape) -> i64 {
    if shape == Shape::Hex { 2 } else { 1 }
}

/// Divides two positive numbers, rounding up.
fn div_ceil(dividend: i64, divisor: i64) -> i64 {
    (dividend - 1) / divisor + 1
}

impl Canvas {
    pub(crate) fn new(style: &'static Style, mut extent: Extent) -> Self {
        if style.shape == Shape::Hex {
            extent = extent.with_hex_border();
        }
        let scale = Scale::fitting(style.shape, extent);
        let (width, height) = scale.size_of(extent);
        let (width, height) = (width as u16, height as u16);
        let mut canvas = Self { width, height, style, extent, scale, background: Vec::new() };
        canvas.background = canvas.paint_background();
        canvas
    }

    /// Paints every cell in the first state. What lies between the cells is their outline.
    fn paint_background(&self) -> Vec<u8> {
        let mut pixels = vec![self.outline(); usize::from(self.width) * usize::from(self.height)];
        if let Scale::Cells { .. } = self.scale {
            // A hexagon just outside the extent reaches into the picture.
            let Extent { left, right, top, bottom } = self.extent;
            for (column, row) in iproduct!(left - 1..=right + 1, top - 1..=bottom + 1) {
                if is_place(self.style.shape, column, row) {
                    self.fill_cell(&mut pixels, (column, row), 0);
                }
            }
        }
        pixels
    }

    /// The index of the outline's colour.
    fn outline(&self) -> u8 {
        (self.style.states.len() as u8 - 1) * SHADES + 1
    }

    /// Red, green and blue for each index: a ramp through the states' colours, then the outline.
    pub(crate) fn palette(&self) -> Vec<u8> {
        let colours = self.style.states.iter().map(|state| state.colour);
        let ramp = colours.clone().tuple_windows().flat_map(|(from, to)| {
            (0..SHADES).map(move |shade| {
                let mix = |a: u8, b: u8| {
                    i32::from(a)
                        + (i32::from(b) - i32::from(a)) * i32::from(shade) / i32::from(SHADES)
                };
                [0, 1, 2].map(|channel| mix(from[channel], to[channel]) as u8)
            })
        });
        ramp.chain(colours.clone().next_back()).chain([OUTLINE]).flatten().collect()
    }

    /// Returns the pixels of a frame, row by row.
    pub(crate) fn paint(&self, frame: &dyn Frame) -> Vec<u8> {
        if let (Scale::Cells { column_width, row_height, .. }, Shape::Square) =
            (&self.scale, self.style.shape)
            && let Some(states) = frame.states()
        {
            return self.paint_grid(&states, *column_width as usize, *row_height as usize);
        }
        let cells = frame.cells().map(|cell| (place(self.style.shape, cell), cell.state));
        let Scale::Blocks { columns, rows } = self.scale else {
            let mut pixels = self.background.clone();
            cells.for_each(|(at, state)| self.fill_cell(&mut pixels, at, state * SHADES));
            return pixels;
        };
        let mut sums = vec![0; self.background.len()];
        for ((column, row), state) in cells {
            let (x, y) = ((column - self.extent.left) / columns, (row - self.extent.top) / rows);
            sums[(y * i64::from(self.width) + x) as usize] += i64::from(state * SHADES);
        }
        let cells_per_pixel = columns * rows / columns_per_cell(self.style.shape);
        // A pixel with any cell in it gets at least a faint shade, so that sparse cells stay visible.
        let shade =
            |sum: i64| if sum == 0 { 0 } else { ((sum / cells_per_pixel) as u8).max(SHADES / 4) };
        sums.into_iter().map(shade).collect()
    }

    /// Paints a whole grid of squares, which is many times faster than painting each cell.
    fn paint_grid(&self, states: &[u8], cell_width: usize, cell_height: usize) -> Vec<u8> {
        let (width, outline) = (usize::from(self.width), self.outline());
        let mut pixels = self.background.clone();
        let rows_of_cells = states.chunks(width / cell_width);
        for (band, row) in pixels.chunks_mut(width * cell_height).zip(rows_of_cells) {
            // Every line of pixels through this row of cells has these colours, outlines aside.
            let mut shades = vec![0; width];
            for start in 0..cell_width {
                let one_in_each_cell = shades[start..].iter_mut().step_by(cell_width);
                for (shade, state) in one_in_each_cell.zip(row) {
                    *shade = state.wrapping_mul(SHADES);
                }
            }
            for line in band.chunks_mut(width) {
                for (pixel, &shade) in line.iter_mut().zip(&shades) {
                    *pixel = if *pixel == outline { outline } else { shade };
                }
            }
        }
        pixels
    }

    fn fill_cell(&self, pixels: &mut [u8], (column, row): (i64, i64), index: u8) {
        let Scale::Cells { column_width, row_height, cell_pixels } = &self.scale else { return };
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let left = (column - self.extent.left) * column_width;
        let top = (row - self.extent.top) * row_height;
        for (x, y) in cell_pixels.iter().map(|(x, y)| (left + x, top + y)) {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                pixels[(y * width + x) as usize] = index;
            }
        }
    }
}

/// A cell's pixels, from the corner of its column and row: those nearer to its centre than to any
/// neighbour's.
fn cell_pixels(
    shape: Shape,
    column_width: i64,
    row_height: i64,
    is_outlined: bool,
) -> Vec<(i64, i64)> {
    let neighbours: &[(i64, i64)] = match shape {
        Shape::Square => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
        Shape::Hex => &HEX_NEIGHBOURS,
    };
    let inset = if is_outlined { 0.5 } else { 0.0 };
    let is_inside = |&(x, y): &(i64, i64)| {
        // The point is a little off the pixel's centre, so that it is never tied between two cells.
        let x = x as f64 + 0.6 - column_width as f64 / 2.0;
        let y = y as f64 + 0.53 - row_height as f64 / 2.0;
        neighbours.iter().all(|&(columns, rows)| {
            let (dx, dy) = ((columns * column_width) as f64, (rows * row_height) as f64);
            let distance = dx.hypot(dy);
            let towards_neighbour = (x * dx + y * dy) / distance;
            towards_neighbour < distance / 2.0 - inset
        })
    };
    let nearby = iproduct!(-row_height..2 * row_height, -column_width..2 * column_width);
    nearby.map(|(y, x)| (x, y)).filter(is_inside).collect()
}
