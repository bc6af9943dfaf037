//! The squares that a plane is cut into.
//!
//! The sector in row 0 and column 0 has the coordinates from -512 to 511, so a puzzle that stays
//! near the origin needs no other. The next one to the east starts at `x` = 512.

use crate::{Point, Rect};

/// The side of a sector. Two rounds of one sector and the cells around it fit in a core's L2 cache.
pub(super) const SIDE: i32 = 1024;

/// The position of a sector. Sectors sort in reading order, and one is centred on the origin.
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

    /// Returns the sectors that share a cell with `area`, in reading order.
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
