//! The world without an edge.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use fearless_simd::{Simd, dispatch};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::stencil::step_freely;
use crate::{BitGrid, Level, Point, Rect, Rule};

/// A sector's side. Two copies of one, with their margins, fit in a core's second-level cache.
const SIDE: i32 = 1024;
/// The rounds that a sector runs without hearing from its neighbours, and so its margin.
const LEAP: u64 = 32;
/// Cells times rounds in a leap, below which starting threads costs more than it saves.
const WORTH_THREADS: usize = 1 << 24;

/// An endless lattice on which finitely many cells are alive.
///
/// The plane is cut into square sectors, and only those with life are stored, so time and memory
/// follow the area alive and not the distances within it. Each sector copies a margin from its
/// neighbours and then runs several rounds alone, on any core.
///
/// Cells must stay within a billion of the origin. See the [crate] page for an example.
#[derive(Clone, Debug, Default)]
pub struct Plane {
    patches: FxHashMap<Sector, Patch>,
}

/// A sector's row and column. The origin is in the middle of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Sector(i32, i32);

impl Sector {
    fn of(Point { x, y }: Point) -> Self {
        Self((y + SIDE / 2).div_euclid(SIDE), (x + SIDE / 2).div_euclid(SIDE))
    }

    fn touching(area: Rect) -> impl Iterator<Item = Self> {
        let first = Self::of(Point { x: area.left, y: area.top });
        let last = Self::of(Point { x: area.right - 1, y: area.bottom - 1 });
        iproduct!(first.0..last.0 + 1, first.1..last.1 + 1).map(|(row, column)| Self(row, column))
    }

    fn area(self) -> Rect {
        let (left, top) = (self.1 * SIDE - SIDE / 2, self.0 * SIDE - SIDE / 2);
        Rect { left, top, right: left + SIDE, bottom: top + SIDE }
    }
}

/// The live part of one sector.
#[derive(Clone, Debug)]
struct Patch {
    cells: BitGrid,
    live: Rect,
}

impl Patch {
    #[inline(always)]
    fn new(cells: BitGrid) -> Option<Self> {
        cells.bounds().map(|live| Self { cells, live })
    }
}

impl Plane {
    /// The plane whose live cells are those listed an odd number of times.
    pub fn from_flips(mut flips: Vec<Point>) -> Self {
        let around = |flips: &[Point]| flips.iter().copied().map(Rect::cell).reduce(Rect::union);
        let patch = |flips: &[Point], area: Rect| {
            let mut cells = BitGrid::new(area);
            cells.flip_all(flips);
            Some((Sector::of(flips[0]), Patch::new(cells)?))
        };
        if let Some(area) = around(&flips).filter(|&area| Sector::touching(area).nth(1).is_none()) {
            return Self { patches: patch(&flips, area).into_iter().collect() };
        }
        flips.sort_unstable_by_key(|&at| Sector::of(at));
        let sectors = flips.chunk_by(|&a, &b| Sector::of(a) == Sector::of(b));
        Self { patches: sectors.filter_map(|flips| patch(flips, around(flips)?)).collect() }
    }

    /// The number of live cells.
    pub fn count(&self) -> u64 {
        self.patches.values().map(|patch| patch.cells.count()).sum()
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let rows = self.patches.iter().map(|(sector, Patch { cells, live })| {
            (live.top..live.bottom).map(move |y| (y, sector.1, cells))
        });
        rows.kmerge_by(|a, b| (a.0, a.1) < (b.0, b.1))
            .flat_map(|(y, _, cells)| cells.cells_in_row(y))
    }

    /// Whether the cells are sure to fit in `bytes` for another `rounds`, however they spread.
    pub fn fits(&self, rounds: u16, bytes: u64) -> bool {
        // A leap holds the old sectors and the new.
        let room = bytes / (2 * SIDE * SIDE / 8) as u64;
        let mut reached = FxHashSet::default();
        self.reach(rounds.into()).all(|(sector, _)| {
            reached.insert(sector);
            reached.len() as u64 <= room
        })
    }

    /// Runs `rounds` rounds of `rule`, under which a cell with no live neighbour must not be born.
    pub fn advance<R: Rule>(&mut self, rule: R, rounds: u64) {
        let level = Level::current();
        for done in (0..rounds).step_by(LEAP as usize) {
            let leap = LEAP.min(rounds - done) as i32;
            let mut windows: FxHashMap<Sector, Rect> = FxHashMap::default();
            for (sector, reached) in self.reach(leap) {
                windows
                    .entry(sector)
                    .and_modify(|all| *all = all.union(reached))
                    .or_insert(reached);
            }
            let size = |(_, area): &(Sector, Rect)| area.width() * area.height();
            // Largest first, so that the cores finish together.
            let windows = windows.into_iter().sorted_unstable_by_key(size).rev().collect_vec();
            let cells: usize = windows.iter().map(size).sum();
            let patches =
                run_all(&windows, cells * leap as usize >= WORTH_THREADS, |&(sector, window)| {
                    dispatch!(level.0, simd => self.leap(simd, rule, sector, window, leap))
                        .map(|patch| (sector, patch))
                });
            self.patches.clear();
            self.patches.extend(patches);
        }
    }

    /// For each patch, the sectors that it could reach in `rounds`, and the area that it could
    /// cover in each of them and their margins.
    fn reach(&self, rounds: i32) -> impl Iterator<Item = (Sector, Rect)> {
        self.patches.values().flat_map(move |patch| {
            let reached = patch.live.grow(rounds);
            Sector::touching(reached).filter_map(move |sector| {
                Some((sector, reached.overlap(sector.area().grow(rounds))?))
            })
        })
    }

    /// One sector, `rounds` later.
    #[inline(always)]
    fn leap<S: Simd, R: Rule>(
        &self,
        simd: S,
        rule: R,
        sector: Sector,
        window: Rect,
        rounds: i32,
    ) -> Option<Patch> {
        let mut cells = BitGrid::new(window);
        for neighbour in Sector::touching(window) {
            if let Some(patch) = self.patches.get(&neighbour) {
                cells.paste(&patch.cells);
            }
        }
        step_freely(simd, rule, &mut cells, rounds as usize);
        let own = window.overlap(sector.area())?;
        if own == window {
            return Patch::new(cells);
        }
        let mut inside = BitGrid::new(own);
        inside.paste(&cells);
        Patch::new(inside)
    }
}

/// The results of `work` on each job, in any order. If `parallel`, every core helps.
fn run_all<J: Sync, T: Send>(
    jobs: &[J],
    parallel: bool,
    work: impl Fn(&J) -> Option<T> + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let jobs = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
        jobs.filter_map(&work).collect_vec()
    };
    if !parallel {
        return worker();
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    thread::scope(|scope| {
        // If a thread cannot be started, the others take its share.
        let helpers = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, worker));
        let helpers = helpers.collect_vec();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
