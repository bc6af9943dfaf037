//! The world without an edge.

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
use crate::rule::TruthTable;
use crate::simd::{MAX_LANES, vectorise};
use crate::strips::MAX_SPAN;
use crate::{BitGrid, Level, Point, Rect, Rule};

/// The rounds that a sector runs without hearing from its neighbours, and so its margin.
const LEAP: u64 = 32;
/// Life seldom fills a wider margin than this, even where no other sector is in reach.
const LONGEST_LEAP: u64 = 128;
/// Cells times rounds in a leap, below which starting threads costs more than it saves.
const WORTH_THREADS: usize = 1 << 24;
/// How far a cell may be from the origin, along either axis. No margin beyond it overflows.
const MAX_DISTANCE: i32 = 2_000_000_000;

const _: () = assert!(SIDE as usize + 2 * LEAP as usize + MAX_LANES <= MAX_SPAN);

/// An endless lattice on which finitely many cells are alive.
///
/// The plane is cut into square sectors, and only those with life are stored, so time and memory
/// follow the area alive and not the distances within it. Each sector copies a margin from its
/// neighbours and then runs several rounds alone, on any core.
///
/// See the [crate] page for an example.
#[derive(Clone, Debug, Default)]
pub struct Plane {
    /// In the order of their sectors.
    patches: Vec<Patch>,
}

/// The live part of one sector.
#[derive(Clone, Debug)]
struct Patch {
    sector: Sector,
    cells: BitGrid,
    live: Rect,
}

/// The cells in a sector and in its margin that life could reach. The margin is twice as wide to the
/// west and the east, and its outer half starts empty: life must keep off those edges.
#[derive(Clone, Copy)]
struct Window {
    sector: Sector,
    area: Rect,
}

impl Plane {
    /// The plane whose live cells are those listed an odd number of times.
    ///
    /// # Panics
    ///
    /// If a coordinate is more than two billion from 0.
    pub fn from_flips(mut flips: Vec<Point>) -> Self {
        let Some(area) = enclose(&flips) else { return Self::default() };
        check_distance(area);
        if Sector::touching(area).nth(1).is_none() {
            return Self { patches: Patch::from_flips(&flips, area).into_iter().collect() };
        }
        flips.sort_unstable_by_key(|&at| Sector::of(at));
        let sectors = flips.chunk_by(|&a, &b| Sector::of(a) == Sector::of(b));
        Self {
            patches: sectors
                .filter_map(|flips| Patch::from_flips(flips, enclose(flips)?))
                .collect(),
        }
    }

    /// The number of live cells.
    pub fn count(&self) -> u64 {
        self.patches.iter().map(|patch| patch.cells.count()).sum()
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let rows = self
            .patches
            .iter()
            .map(|patch| (patch.live.top..patch.live.bottom).map(move |y| (y, patch)));
        rows.kmerge_by(|(a_y, a), (b_y, b)| (a_y, a.sector) < (b_y, b.sector))
            .flat_map(|(y, patch)| patch.cells.cells_in_row(y))
    }

    /// Whether the cells are sure to fit in `bytes` for another `rounds`, however they spread.
    pub fn fits(&self, rounds: u16, bytes: u64) -> bool {
        // A leap holds the old sectors and the new.
        let room = bytes / (2 * SIDE * SIDE / 8) as u64;
        let mut reached = FxHashSet::default();
        self.reach(rounds.into()).all(|window| {
            reached.insert(window.sector);
            reached.len() as u64 <= room
        })
    }

    /// Runs `rounds` rounds of `rule`.
    ///
    /// # Panics
    ///
    /// If under `rule` a cell with no live neighbour is born, which would fill the endless plane.
    /// Also if life spreads to a coordinate more than two billion from 0.
    pub fn advance<R: Rule>(&mut self, rule: R, rounds: u64) {
        assert!(
            !TruthTable::of(rule, false).births_from_nothing(),
            "on a plane, a cell with no live neighbour must not be born"
        );
        let level = Level::current();
        self.advance_by(&|batch| vectorise!(level, simd => batch.run(simd, rule)), rounds);
    }

    fn advance_by(&mut self, kernel: Kernel, mut left: u64) {
        let level = Level::current();
        while left > 0 && !self.patches.is_empty() {
            // Until life can cross a border, no sector needs to hear from another.
            let apart = self.patches.iter().map(Patch::clearance).min().unwrap_or(0);
            let rounds = apart.clamp(LEAP, LONGEST_LEAP).min(left) as usize;
            left -= rounds as u64;
            let mut windows = self.windows(rounds);
            let leap = |window: &Window| self.leap(level, kernel, *window, rounds);
            let size = |window: &Window| window.area.width() * window.area.height();
            self.patches = if windows.iter().map(size).sum::<usize>() * rounds < WORTH_THREADS {
                windows.iter().filter_map(leap).collect()
            } else {
                // Largest first, so that the cores finish together.
                windows.sort_unstable_by_key(|window| Reverse(size(window)));
                let mut patches = threads::share(&windows, leap);
                patches.sort_unstable_by_key(|patch| patch.sector);
                patches
            };
        }
    }

    /// A window for each patch and each sector that it could reach in `rounds`.
    fn reach(&self, rounds: i32) -> impl Iterator<Item = Window> {
        self.patches.iter().flat_map(move |patch| {
            let reached = patch.live.grow(rounds, rounds);
            Sector::touching(reached).filter_map(move |sector| {
                Some(Window {
                    sector,
                    area: reached.overlap(sector.area().grow(2 * rounds, rounds))?,
                })
            })
        })
    }

    /// The same with one window for each sector, in their order.
    fn windows(&self, rounds: usize) -> Vec<Window> {
        let mut windows: Vec<Window> = self.reach(rounds as i32).collect();
        windows.sort_unstable_by_key(|window| window.sector);
        windows.dedup_by(|next, kept| {
            if next.sector == kept.sector {
                kept.area = kept.area.union(next.area);
            }
            next.sector == kept.sector
        });
        windows
    }

    /// One sector, `rounds` later.
    fn leap(&self, level: Level, kernel: Kernel, window: Window, rounds: usize) -> Option<Patch> {
        let Window { sector, mut area } = window;
        // A route needs room for a whole vector.
        area.bottom = area.bottom.max(area.top + MAX_LANES as i32);
        let mut cells = BitGrid::new(area);
        let with_margin = area.overlap(sector.area().grow(rounds as i32, rounds as i32))?;
        for near in Sector::touching(with_margin) {
            if let Ok(found) = self.patches.binary_search_by_key(&near, |patch| patch.sector) {
                cells.paste(level, &self.patches[found].cells, with_margin);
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
    /// `None` if none of the `cells`, which lie in one sector, is alive.
    fn new(level: Level, cells: BitGrid) -> Option<Self> {
        let live = search::bounds(level, &cells)?;
        check_distance(live);
        Some(Self { sector: Sector::of(Point { x: live.left, y: live.top }), cells, live })
    }

    /// The fewest cells between its life and its sector's border.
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

/// The smallest rectangle that holds the points, as far as an `i32` reaches.
fn enclose(points: &[Point]) -> Option<Rect> {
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

fn check_distance(cells: Rect) {
    assert!(
        cells.left.min(cells.top) >= -MAX_DISTANCE
            && cells.right.max(cells.bottom) <= MAX_DISTANCE + 1,
        "a cell of a plane is more than two billion from the origin"
    );
}
