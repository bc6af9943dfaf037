//! Paints frames as pixels, which are indices into a palette.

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
    background: Vec<u8>,
}

enum Scale {
    /// A column and a row are this many pixels, and a cell covers these around its centre.
    Cells { column: i64, row: i64, stamp: Vec<(i64, i64)> },
    /// A pixel is the average of this many columns and rows.
    Blocks { columns: i64, rows: i64 },
}

impl Canvas {
    pub(crate) fn new(style: &'static Style, mut extent: Extent) -> Self {
        // A row of hexagons is √3 columns tall.
        let (columns_per_cell, aspect) =
            if style.shape == Shape::Hex { (2, 3f64.sqrt()) } else { (1, 1.0) };
        if style.shape == Shape::Hex {
            extent = extent.with_hex_border();
        }
        let sizes = (1..=MAX_CELL / columns_per_cell)
            .map(|column| (column, (column as f64 * aspect).round() as i64));
        let fitting = sizes
            .rev()
            .find(|(column, row)| (extent.columns() * column).max(extent.rows() * row) <= MAX_SIDE);
        let (scale, width, height) = match fitting {
            Some((column, row)) => {
                let stamp =
                    stamp(style.shape, column, row, column * columns_per_cell >= OUTLINED_CELL);
                (
                    Scale::Cells { column, row, stamp },
                    extent.columns() * column,
                    extent.rows() * row,
                )
            }
            None => {
                let longest = (extent.columns() as f64).max(extent.rows() as f64 * aspect);
                let cells = (longest / (MAX_SIDE * columns_per_cell) as f64).ceil();
                let columns = cells as i64 * columns_per_cell;
                let rows = ((columns as f64 / aspect).round() as i64)
                    .max((extent.rows() - 1) / MAX_SIDE + 1);
                (
                    Scale::Blocks { columns, rows },
                    (extent.columns() - 1) / columns + 1,
                    (extent.rows() - 1) / rows + 1,
                )
            }
        };
        let mut canvas = Self {
            width: width as u16,
            height: height as u16,
            style,
            extent,
            scale,
            background: Vec::new(),
        };
        let mut background = vec![canvas.outline(); (width * height) as usize];
        if fitting.is_some() {
            let places =
                iproduct!(extent.left - 1..extent.right + 2, extent.top - 1..extent.bottom + 2);
            let places = places.filter(|&(column, row)| is_place(style.shape, column, row));
            places.for_each(|at| canvas.fill_cell(&mut background, at, 0));
        }
        canvas.background = background;
        canvas
    }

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

    pub(crate) fn paint(&self, frame: &dyn Frame) -> Vec<u8> {
        if let (Scale::Cells { column, row, .. }, Shape::Square) = (&self.scale, self.style.shape)
            && let Some(states) = frame.states()
        {
            return self.paint_grid(&states, *column as usize, *row as usize);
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
        let cells_per_pixel = columns * rows / if self.style.shape == Shape::Hex { 2 } else { 1 };
        // However few cells a pixel holds, they stay visible.
        let shade =
            |sum: i64| if sum == 0 { 0 } else { ((sum / cells_per_pixel) as u8).max(SHADES / 4) };
        sums.into_iter().map(shade).collect()
    }

    /// Paints a whole grid of squares, which is many times faster than painting each cell.
    fn paint_grid(&self, states: &[u8], across: usize, down: usize) -> Vec<u8> {
        let (mut pixels, width, outline) =
            (self.background.clone(), self.width.into(), self.outline());
        for (band, states) in pixels.chunks_mut(width * down).zip(states.chunks(width / across)) {
            let mut shades = vec![0; width];
            for start in 0..across {
                let places = shades[start..].iter_mut().step_by(across);
                places.zip(states).for_each(|(shade, state)| *shade = state.wrapping_mul(SHADES));
            }
            for line in band.chunks_mut(width) {
                for (pixel, &shade) in line.iter_mut().zip(&shades) {
                    *pixel = if *pixel == outline { outline } else { shade };
                }
            }
        }
        pixels
    }

    fn fill_cell(&self, pixels: &mut [u8], at: (i64, i64), index: u8) {
        let Scale::Cells { column, row, stamp } = &self.scale else { return };
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (left, top) = ((at.0 - self.extent.left) * column, (at.1 - self.extent.top) * row);
        for (x, y) in stamp.iter().map(|(x, y)| (left + x, top + y)) {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                pixels[(y * width + x) as usize] = index;
            }
        }
    }
}

/// A cell's pixels, from the corner of its column and row: those nearer to its centre than to any
/// neighbour's.
fn stamp(shape: Shape, column: i64, row: i64, outlined: bool) -> Vec<(i64, i64)> {
    let neighbours: &[(i64, i64)] = match shape {
        Shape::Square => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
        Shape::Hex => &HEX_NEIGHBOURS,
    };
    let inset = if outlined { 0.5 } else { 0.0 };
    let inside = |&(x, y): &(i64, i64)| {
        // The point is a little off the pixel's centre, so that it is never tied between two cells.
        let (x, y) = (x as f64 + 0.6 - column as f64 / 2.0, y as f64 + 0.53 - row as f64 / 2.0);
        neighbours.iter().all(|&(across, down)| {
            let (dx, dy) = ((across * column) as f64, (down * row) as f64);
            let distance = dx.hypot(dy);
            (x * dx + y * dy) / distance < distance / 2.0 - inset
        })
    };
    iproduct!(-row..2 * row, -column..2 * column).map(|(y, x)| (x, y)).filter(inside).collect()
}
