//! The squares that a plane is cut into.

use crate::{Point, Rect};

/// A sector's side. Two copies of one, with their margins, fit in a core's second-level cache.
pub(super) const SIDE: i32 = 1024;

/// A sector's place, in reading order. The origin is in the middle of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Sector {
    row: i32,
    column: i32,
}

impl Sector {
    #[inline]
    pub(super) fn of(Point { x, y }: Point) -> Self {
        Self { row: (y + SIDE / 2).div_euclid(SIDE), column: (x + SIDE / 2).div_euclid(SIDE) }
    }

    #[inline]
    pub(super) fn touching(area: Rect) -> impl Iterator<Item = Self> {
        let first = Self::of(Point { x: area.left, y: area.top });
        let last = Self::of(Point { x: area.right - 1, y: area.bottom - 1 });
        (first.row..last.row + 1).flat_map(move |row| {
            (first.column..last.column + 1).map(move |column| Self { row, column })
        })
    }

    #[inline]
    pub(super) fn area(self) -> Rect {
        let (left, top) = (self.column * SIDE - SIDE / 2, self.row * SIDE - SIDE / 2);
        Rect { left, top, right: left + SIDE, bottom: top + SIDE }
    }
}
