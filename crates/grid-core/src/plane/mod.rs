//! A cellular automaton on an endless lattice, stored as the sectors that hold live cells.
//!
//! A *sector* is a fixed square of the lattice, and a *patch* is the live part of one. Nothing
//! spreads faster than a cell a round, so a sector can run 32 rounds alone if it first copies a
//! *halo* of the 32 cells around it.
//!
//! ```text
//! while rounds are left:
//!     for each sector that life could reach in the next rounds, on any core:
//!         copy the sector and its halo into a window
//!         run those rounds on the window (step.rs)
//!         keep the part that is inside the sector, as its new patch
//! ```

mod route;
mod search;
mod sector;
mod step;
mod threads;

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::sector::{SIDE, Sector};
use self::step::{Kernel, step};
use crate::adders::ADJACENT;
use crate::rule::TruthTable;
use crate::simd::{MAX_LANES, vectorise};
use crate::{BitGrid, Level, Point, Rect, Rule};

/// The fewest rounds between *halo exchanges*, in which each sector copies its halo afresh. A halo is
/// as many cells deep as there are rounds until the next exchange.
const MIN_INTERVAL: u64 = 32;
/// The most rounds between halo exchanges. A longer interval would reserve space that stays empty.
const MAX_INTERVAL: u64 = 128;
/// With fewer cell updates than this between two exchanges, threads cost more than they save.
const PARALLEL_THRESHOLD: usize = 1 << 24;
/// How far a cell may be from the origin, along either axis. It leaves room in an `i32` for a halo.
const MAX_DISTANCE: i32 = 2_000_000_000;

/// An endless lattice on which finitely many cells are alive.
///
/// The plane is cut into square sectors, and only those with live cells are stored, so time and
/// memory follow the live area and not the distances within it. A large plane uses every core.
///
/// See the [crate] page for an example.
#[derive(Clone, Debug, Default)]
pub struct Plane {
    /// The patches are sorted by sector.
    patches: Vec<Patch>,
}

/// The live part of one sector.
#[derive(Clone, Debug)]
struct Patch {
    sector: Sector,
    cells: BitGrid,
    /// The bounding box of the live cells.
    live: Rect,
}

/// The area that is copied and stepped for one sector. It is the part of the sector and its halo that
/// live cells could reach. The kernel needs the west and east edges to stay dead, so on those sides it
/// may go on for a second halo's width, which starts empty.
#[derive(Clone, Copy)]
struct Window {
    sector: Sector,
    area: Rect,
}

impl Plane {
    /// Makes the plane whose live cells are those listed an odd number of times.
    ///
    /// # Panics
    ///
    /// If a coordinate is more than two billion from 0.
    pub fn from_flips(mut flips: Vec<Point>) -> Self {
        let Some(area) = bounding_box(&flips) else { return Self::default() };
        check_distance(area);
        let is_in_one_sector = Sector::touching(area).nth(1).is_none();
        if is_in_one_sector {
            return Self { patches: Patch::from_flips(&flips, area).into_iter().collect() };
        }
        flips.sort_unstable_by_key(|&at| Sector::of(at));
        let sectors = flips.chunk_by(|&a, &b| Sector::of(a) == Sector::of(b));
        Self {
            patches: sectors
                .filter_map(|flips| Patch::from_flips(flips, bounding_box(flips)?))
                .collect(),
        }
    }

    /// The number of live cells.
    pub fn count(&self) -> u64 {
        self.patches.iter().map(|patch| patch.cells.count()).sum()
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        // The rows of all the patches are merged, by `y` and then from west to east.
        let rows = self
            .patches
            .iter()
            .map(|patch| (patch.live.top..patch.live.bottom).map(move |y| (y, patch)));
        rows.kmerge_by(|(a_y, a), (b_y, b)| (a_y, a.sector) < (b_y, b.sector))
            .flat_map(|(y, patch)| patch.cells.cells_in_row(y))
    }

    /// Whether the cells are sure to fit in `bytes` for another `rounds`, however they spread.
    pub fn fits(&self, rounds: u16, bytes: u64) -> bool {
        // While the plane advances, it holds both the old sectors and the new.
        let most_sectors = bytes / (2 * SIDE * SIDE / 8) as u64;
        let mut reached = FxHashSet::default();
        self.reachable_windows(rounds.into()).all(|window| {
            reached.insert(window.sector);
            reached.len() as u64 <= most_sectors
        })
    }

    /// Runs `rounds` rounds of `rule`.
    ///
    /// # Panics
    ///
    /// If under `rule` a cell with no live neighbour is born, which would fill the endless plane.
    /// Also if a live cell spreads to a coordinate more than two billion from 0.
    pub fn advance<R: Rule>(&mut self, rule: R, rounds: u64) {
        assert!(
            !TruthTable::of(rule, ADJACENT).births_from_nothing(),
            "on a plane, a cell with no live neighbour must not be born"
        );
        let level = Level::current();
        self.advance_by(&|batch| vectorise!(level, simd => batch.run(simd, rule)), rounds);
    }

    /// The part of [`Plane::advance`] that is compiled once for all rules. `kernel` applies the rule.
    fn advance_by(&mut self, kernel: Kernel, mut rounds_left: u64) {
        let level = Level::current();
        while rounds_left > 0 && !self.patches.is_empty() {
            // No exchange is needed until a live cell could cross the border of a sector.
            let clearance = self.patches.iter().map(Patch::clearance).min().unwrap_or(0);
            let rounds = clearance.clamp(MIN_INTERVAL, MAX_INTERVAL).min(rounds_left) as usize;
            rounds_left -= rounds as u64;
            let mut windows = self.merged_windows(rounds);
            let advance = |window: &Window| self.advance_sector(level, kernel, *window, rounds);
            let size = |window: &Window| window.area.width() * window.area.height();
            let cell_updates = windows.iter().map(size).sum::<usize>() * rounds;
            self.patches = if cell_updates < PARALLEL_THRESHOLD {
                windows.iter().filter_map(advance).collect()
            } else {
                // The largest go first, so that the cores finish together.
                windows.sort_unstable_by_key(|window| Reverse(size(window)));
                let mut patches = threads::filter_map(&windows, advance);
                patches.sort_unstable_by_key(|patch| patch.sector);
                patches
            };
        }
    }

    /// Returns a window for each patch and each sector that it could reach in `rounds`.
    fn reachable_windows(&self, rounds: i32) -> impl Iterator<Item = Window> {
        self.patches.iter().flat_map(move |patch| {
            let reached = patch.live.grow(rounds, rounds);
            Sector::touching(reached).filter_map(move |sector| {
                let largest_window = sector.area().grow(2 * rounds, rounds);
                Some(Window { sector, area: reached.overlap(largest_window)? })
            })
        })
    }

    /// Merges the windows of [`Plane::reachable_windows`] into one for each sector, sorted by sector.
    fn merged_windows(&self, rounds: usize) -> Vec<Window> {
        let mut windows: Vec<Window> = self.reachable_windows(rounds as i32).collect();
        windows.sort_unstable_by_key(|window| window.sector);
        windows.dedup_by(|next, kept| {
            if next.sector == kept.sector {
                kept.area = kept.area.union(next.area);
            }
            next.sector == kept.sector
        });
        windows
    }

    /// Copies a sector and its halo, runs `rounds` on the copy, and returns the sector's own part,
    /// unless that is all dead.
    fn advance_sector(
        &self,
        level: Level,
        kernel: Kernel,
        window: Window,
        rounds: usize,
    ) -> Option<Patch> {
        let Window { sector, mut area } = window;
        // The kernel steps whole vectors, so the window must have at least one vector's rows.
        area.bottom = area.bottom.max(area.top + MAX_LANES as i32);
        let mut cells = BitGrid::new(area);
        let with_halo = area.overlap(sector.area().grow(rounds as i32, rounds as i32))?;
        for near in Sector::touching(with_halo) {
            if let Ok(found) = self.patches.binary_search_by_key(&near, |patch| patch.sector) {
                cells.paste(level, &self.patches[found].cells, with_halo);
            }
        }
        step(level, kernel, &mut cells.strips, rounds);
        let own = area.overlap(sector.area())?;
        if own != area {
            let stepped = std::mem::replace(&mut cells, BitGrid::new(own));
            cells.paste(level, &stepped, own);
        }
        Patch::new(level, cells)
    }
}

impl Patch {
    /// Makes a patch of `cells`, which lie in one sector, or returns `None` if all are dead.
    fn new(level: Level, cells: BitGrid) -> Option<Self> {
        let live = search::bounds(level, &cells)?;
        check_distance(live);
        Some(Self { sector: Sector::of(Point { x: live.left, y: live.top }), cells, live })
    }

    /// The distance from the patch's live cells to the nearest border of its sector.
    fn clearance(&self) -> u64 {
        let (live, border) = (self.live, self.sector.area());
        let across = (live.left - border.left).min(border.right - live.right);
        across.min(live.top - border.top).min(border.bottom - live.bottom) as u64
    }

    fn from_flips(flips: &[Point], area: Rect) -> Option<Self> {
        let mut cells = BitGrid::new(area);
        cells.flip_all(flips);
        Self::new(Level::current(), cells)
    }
}

/// Returns the bounding box of the points. Its far edges saturate at `i32::MAX`.
fn bounding_box(points: &[Point]) -> Option<Rect> {
    let first = *points.first()?;
    vectorise!(Level::current(), _ => {
        let (mut least, mut most) = (first, first);
        for at in points {
            least = Point { x: least.x.min(at.x), y: least.y.min(at.y) };
            most = Point { x: most.x.max(at.x), y: most.y.max(at.y) };
        }
        let (right, bottom) = (most.x.saturating_add(1), most.y.saturating_add(1));
        Some(Rect { left: least.x, top: least.y, right, bottom })
    })
}

/// Panics if any of `cells` is more than [`MAX_DISTANCE`] from the origin along an axis.
fn check_distance(cells: Rect) {
    assert!(
        cells.left.min(cells.top) >= -MAX_DISTANCE
            && cells.right.max(cells.bottom) <= MAX_DISTANCE + 1,
        "a cell of a plane is more than two billion from the origin"
    );
}
