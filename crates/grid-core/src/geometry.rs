//! Points, directions and rectangles.
//!
//! ```text
//! (-1, -1)  (0, -1)  (1, -1)      NorthWest  North  NorthEast
//! (-1,  0)  (0,  0)  (1,  0)      West              East
//! (-1,  1)  (0,  1)  (1,  1)      SouthWest  South  SouthEast
//! ```

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A cell's position, or a step between two: `x` grows to the east and `y` to the south.
///
/// Points sort in reading order. Arithmetic that overflows panics, in every build.
///
/// ```
/// use grid_core::{Direction, Point};
///
/// let at = Point::new(3, 1) * 2 + Direction::North;
/// assert_eq!(at - Point::new(1, 1), Point::new(5, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other`, going only north, east, south or west.
    #[inline]
    #[track_caller]
    pub fn manhattan(self, other: Self) -> i32 {
        let Self { x, y } = self - other;
        x.strict_abs().strict_add(y.strict_abs())
    }
}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl<Step: Into<Self>> Add<Step> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.x.strict_add(step.x), self.y.strict_add(step.y))
    }
}

impl<Step: Into<Self>> AddAssign<Step> for Point {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, step: Step) {
        *self = *self + step;
    }
}

impl<Step: Into<Self>> Sub<Step> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.x.strict_sub(step.x), self.y.strict_sub(step.y))
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x.strict_mul(times), self.y.strict_mul(times))
    }
}

/// The direction of one of a cell's eight neighbours. Add one to a [`Point`] to take a step.
///
/// Directions sort clockwise from north.
///
/// ```
/// use grid_core::{Direction, Point};
///
/// let facing = Direction::try_from('^')?.turn_right();
/// assert_eq!(Point::new(1, 1) + facing * 3, Point::new(4, 1));
/// # Ok::<(), grid_core::NotAnArrow>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `(0, -1)`
    North,
    /// `(1, -1)`
    NorthEast,
    /// `(1, 0)`
    East,
    /// `(1, 1)`
    SouthEast,
    /// `(0, 1)`
    South,
    /// `(-1, 1)`
    SouthWest,
    /// `(-1, 0)`
    West,
    /// `(-1, -1)`
    NorthWest,
}

impl Direction {
    /// All eight directions, clockwise from north.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The four directions through a square's sides, clockwise from north.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// A hexagon's six directions in axial coordinates, clockwise from east. The `y` axis leans, so
    /// on the page `South` leads to the south-east and `North` to the north-west.
    pub const HEX: [Self; 6] =
        [Self::East, Self::South, Self::SouthWest, Self::West, Self::North, Self::NorthEast];

    /// The direction that leads back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// The direction a quarter turn clockwise.
    #[inline]
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 2) % 8]
    }

    /// The direction a quarter turn anticlockwise.
    #[inline]
    pub const fn turn_left(self) -> Self {
        self.turn_right().opposite()
    }
}

impl Mul<i32> for Direction {
    type Output = Point;

    #[inline]
    #[track_caller]
    fn mul(self, steps: i32) -> Point {
        Point::from(self) * steps
    }
}

/// Reads one of the arrows `^`, `>`, `v` and `<`.
impl TryFrom<char> for Direction {
    type Error = NotAnArrow;

    #[inline]
    fn try_from(arrow: char) -> Result<Self, NotAnArrow> {
        match arrow {
            '^' => Ok(Self::North),
            '>' => Ok(Self::East),
            'v' => Ok(Self::South),
            '<' => Ok(Self::West),
            other => Err(NotAnArrow(other)),
        }
    }
}

/// A character that names no [`Direction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotAnArrow(pub char);

impl std::error::Error for NotAnArrow {}

impl fmt::Display for NotAnArrow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is not one of the arrows `^`, `>`, `v` and `<`", self.0.escape_debug())
    }
}

impl From<Direction> for Point {
    #[inline]
    fn from(direction: Direction) -> Self {
        const STEPS: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (x, y) = STEPS[direction as usize];
        Self { x, y }
    }
}

/// The cells with `x` in `left..right` and `y` in `top..bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

impl Rect {
    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.right.max(self.left).abs_diff(self.left) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.bottom.max(self.top).abs_diff(self.top) as usize
    }

    /// Whether `point` is inside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// Adds `columns` on the west and on the east side, and `rows` above and below.
    #[inline]
    pub(crate) fn grow(self, columns: i32, rows: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - columns,
            top: top - rows,
            right: right + columns,
            bottom: bottom + rows,
        }
    }

    /// The smallest rectangle that covers both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }
}
