//! A rectangle of values of any type, stored row after row.
//!
//! ```text
//! a b c
//! d e f      is stored as a b c d e f, so (1, 1) is at offset 1 * 3 + 1
//! ```

mod counts;
mod text;

use std::ops::{Index, IndexMut};

pub use self::text::RaggedRow;
use crate::{BitGrid, Direction, Point, Rect};

/// A rectangle of any values, with its corner at the origin. The [crate] page has an example.
///
/// Indexing outside it panics, and [`Grid::get`] does not. Its sides are `i32`, like a [`Point`]'s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `cell` at every point.
    ///
    /// # Panics
    ///
    /// If a side is negative.
    #[track_caller]
    pub fn new(width: i32, height: i32, cell: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(width, height, |_| cell.clone())
    }

    /// A grid that holds `cell(point)` at each point, called in reading order.
    ///
    /// # Panics
    ///
    /// If a side is negative.
    #[track_caller]
    pub fn from_fn(width: i32, height: i32, cell: impl FnMut(Point) -> T) -> Self {
        assert!(width >= 0 && height >= 0, "a grid cannot be {width} by {height}");
        Self { width, height, cells: points(width, height).map(cell).collect() }
    }

    /// A grid of the same size, with `change` applied to each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(change).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    /// The grid with its rows as columns.
    pub fn transpose(&self) -> Self
    where
        T: Clone,
    {
        Self::from_fn(self.height, self.width, |at| self[Point::new(at.y, at.x)].clone())
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether `at` is inside the grid.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        self.area().contains(at)
    }

    /// The point inside the grid that `at` stands for, if the grid repeats in every direction.
    ///
    /// # Panics
    ///
    /// If the grid has no cell.
    #[inline]
    #[track_caller]
    pub fn wrap(&self, at: Point) -> Point {
        assert!(!self.cells.is_empty(), "a point cannot wrap round a grid with no cell");
        Point::new(at.x.rem_euclid(self.width), at.y.rem_euclid(self.height))
    }

    /// The cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, at: Point) -> Option<&T> {
        self.cells.get(self.offset(at)?)
    }

    /// The cell to change, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, at: Point) -> Option<&mut T> {
        let offset = self.offset(at)?;
        self.cells.get_mut(offset)
    }

    /// The first point, in reading order, that holds `wanted`.
    pub fn find(&self, wanted: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        let (offset, width) = (self.iter().position(|cell| cell == wanted)?, self.width as usize);
        Some(Point::new((offset % width) as i32, (offset / width) as i32))
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.cells.iter()
    }

    /// Every cell to change, in reading order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.cells.iter_mut()
    }

    /// Every row, from north to south.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        let width = self.width as usize;
        (0..self.height as usize).map(move |y| &self.cells[y * width..][..width])
    }

    /// The points of the grid that are one step from `at`. Give it [`Direction::CARDINAL`],
    /// [`Direction::ALL`] or [`Direction::HEX`] for a cell's 4, 8 or 6 neighbours.
    pub fn neighbours(
        &self,
        at: Point,
        directions: impl IntoIterator<Item = Direction>,
    ) -> impl Iterator<Item = Point> {
        directions.into_iter().filter_map(move |direction| self.ray(at, direction).next())
    }

    /// The points that repeating `step` reaches from `start`, up to the edge. `start` is left out.
    #[inline]
    pub fn ray(&self, start: Point, step: impl Into<Point>) -> impl Iterator<Item = Point> {
        let (mut at, step) = (start, step.into());
        std::iter::from_fn(move || {
            at += step;
            self.offset(at).map(|_| at)
        })
    }

    #[inline]
    fn area(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width, bottom: self.height }
    }

    #[inline]
    fn offset(&self, at: Point) -> Option<usize> {
        self.contains(at).then(|| at.y as usize * self.width as usize + at.x as usize)
    }

    #[inline]
    #[track_caller]
    fn offset_inside(&self, at: Point) -> usize {
        let Some(offset) = self.offset(at) else {
            panic!("({}, {}) is outside the {} by {} grid", at.x, at.y, self.width, self.height)
        };
        offset
    }
}

#[inline]
fn points(width: i32, height: i32) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Point) -> &T {
        &self.cells[self.offset_inside(at)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Point) -> &mut T {
        let offset = self.offset_inside(at);
        &mut self.cells[offset]
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        let (eights, rest) = grid.cells.as_chunks();
        // The cells that are left over are padded to eight with dead ones.
        let last = std::array::from_fn(|cell| rest.get(cell) == Some(&true));
        let bits: Vec<u8> = eights.iter().chain([&last]).map(pack_byte).collect();
        Self::from_bits(grid.width, grid.height, grid.width as usize, &bits)
    }
}

/// Packs eight cells into a byte. The product has the lowest bit of byte `i` at bit `56 + i`.
fn pack_byte(cells: &[bool; 8]) -> u8 {
    (u64::from_le_bytes(cells.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The top left corner of the bit grid becomes the origin.
impl From<&BitGrid> for Grid<bool> {
    fn from(bits: &BitGrid) -> Self {
        let Rect { left, top, right, bottom } = bits.area();
        let size = Point::new(right, bottom) - Point::new(left, top);
        Self::from_fn(size.x.max(0), size.y.max(0), |at| bits.get(at + Point::new(left, top)))
    }
}
