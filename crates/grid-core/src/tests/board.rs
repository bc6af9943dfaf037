//! Boards against the oracle: at every level, in both layouts, and across each switch between them.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::config;
use super::oracle::{self, Cell, Cells, CountRule, Counts, PARITY, grid, points};
use crate::{BitGrid, Board, Grid, Level, Point, Rect};

/// Either side of a sparse block (24), a strip (32), and one to five dense words (64).
const WIDTHS: &[i32] = &[1, 23, 24, 25, 32, 33, 63, 64, 65, 127, 128, 129, 191, 192, 193, 256, 257];
/// Either side of 2, 4 and 8 bands, and of a sparse block without its halo (12) and with it (16).
const HEIGHTS: &[i32] = &[1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17, 29];

const LIFE: Counts = Counts { born: 0b1000, stays: 0b1100 };

/// A board in each layout at each level, and the cells that they should all have.
struct Trial {
    boards: Vec<Board>,
    area: Rect,
    in_sight: bool,
    sites: Cells,
    alive: Cells,
    before: Cells,
    edited: bool,
}

impl Trial {
    fn new(area: Rect, sites: Cells, alive: Cells, in_sight: bool) -> Self {
        let make = if in_sight { Board::in_sight } else { Board::adjacent };
        let grids = [&sites, &alive].map(|cells| grid(area, &points(cells)));
        let mut boards = Vec::new();
        for level in Level::available() {
            let mut board = level.scope(|| make(&grids[0], &grids[1]));
            boards.push(board.clone());
            board.switch_layout();
            boards.push(board);
        }
        Self { boards, area, in_sight, sites, before: alive.clone(), alive, edited: false }
    }

    fn flip(&mut self, cell @ (y, x): Cell) {
        let alive = !self.alive.remove(&cell) && self.alive.insert(cell);
        self.boards.iter_mut().for_each(|board| board.set(Point::new(x as i32, y as i32), alive));
        self.edited = true;
    }

    fn step(&mut self, rule: Counts, hex: bool) {
        let Self { area, in_sight, sites, alive, .. } = &*self;
        let next = oracle::next(rule, hex, alive, sites, |(y, x), (dy, dx)| {
            let line = (1..).map(|n| (y + n * dy, x + n * dx));
            let reach = if dy == 0 { area.width() } else { area.height() };
            line.take(if *in_sight { reach } else { 1 }).find(|cell| sites.contains(cell))
        });
        let expected = [&next, alive].map(|cells| grid(*area, &points(cells)));
        let is_new = self.edited || next != self.before;
        let case = format!("{area:?}, in sight: {in_sight}, hex: {hex}, {rule:?}");
        for (index, board) in self.boards.iter_mut().enumerate() {
            let differs = match hex {
                true => board.step(CountRule::<true>(rule)),
                false => board.step(CountRule::<false>(rule)),
            };
            assert!([board.cells(), board.previous_cells()] == expected, "board {index}, {case}");
            assert_eq!(board.count(), next.len() as u64, "board {index}, {case}");
            assert_eq!((differs, board.is_still()), (is_new, next == self.alive), "{case}");
        }
        (self.before, self.edited) = (std::mem::replace(&mut self.alive, next), false);
    }
}

/// Returns about `percent` of `cells`, scattered in a way that `seed` fixes.
fn some_of(cells: impl IntoIterator<Item = Cell>, percent: u64, seed: u64) -> Cells {
    let mut state = seed;
    let chosen = cells.into_iter().filter(|_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % 100 < percent
    });
    chosen.collect()
}

#[test]
fn boards_of_each_size_around_a_boundary_agree_with_the_oracle() {
    for (&width, &height, in_sight) in iproduct!(WIDTHS, HEIGHTS, [false, true]) {
        let area = Rect { left: 0, top: 0, right: width, bottom: height };
        let sites = some_of(iproduct!(0..height.into(), 0..width.into()), 70, 1);
        let mut trial = Trial::new(area, sites.clone(), some_of(sites, 50, 2), in_sight);
        trial.step(PARITY, false);
        trial.step(PARITY, true);
    }
}

fn rules() -> impl Strategy<Value = Counts> {
    let extreme = || select(&[0, 1, 0x1fe, 0x1ff]);
    let counts = |(born, stays)| Counts { born, stays };
    prop_oneof![
        Just(PARITY),
        (extreme(), extreme()).prop_map(counts),
        (0..0x200u16, 0..0x200u16).prop_map(counts),
    ]
}

/// What is done to the boards before a round.
#[derive(Clone, Copy, Debug)]
enum Change {
    Nothing,
    SwitchLayout,
    FlipSite(usize),
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        4 => Just(Change::Nothing),
        1 => Just(Change::SwitchLayout),
        1 => (0..900usize).prop_map(Change::FlipSite),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_board_may_lie_anywhere_and_change_its_rule_its_layout_and_its_cells(
        corner in prop_oneof![(-70..70, -70..70), Just((i32::MIN, i32::MAX)), Just((i32::MAX, i32::MIN))],
        width in prop_oneof![select(WIDTHS), Just(700)],
        height in prop_oneof![select(HEIGHTS), 30..300],
        picks in vec((0..1000, 0..1000, any::<bool>()), 0..900),
        rules in [rules(), rules()],
        turns in vec((0..2usize, changes()), 8),
        hex: bool,
        in_sight: bool,
    ) {
        let (left, top) = (corner.0.min(i32::MAX - width), corner.1.min(i32::MAX - height));
        let area = Rect { left, top, right: left + width, bottom: top + height };
        let place = |&(x, y, _): &(i32, i32, bool)| ((top + y % height).into(), (left + x % width).into());
        let sites = picks.iter().map(place).collect_vec();
        let start = picks.iter().filter(|pick| pick.2).map(place).collect();
        let mut trial = Trial::new(area, sites.iter().copied().collect(), start, in_sight);
        for (turn, change) in turns {
            match change {
                Change::SwitchLayout => trial.boards.iter_mut().for_each(Board::switch_layout),
                Change::FlipSite(pick) if !sites.is_empty() => trial.flip(sites[pick % sites.len()]),
                _ => {}
            }
            trial.step(rules[turn], hex);
        }
    }
}

#[test]
fn a_large_board_is_dense_while_it_is_busy_and_sparse_once_it_rests() {
    const KEEP: Counts = Counts { born: 0, stays: 0x1ff };
    let sites = BitGrid::from(&Grid::new(600, 600, true));
    let start = grid(sites.area(), &points(&some_of(iproduct!(0..600, 0..600), 50, 1)));
    for make in [Board::adjacent, Board::in_sight] {
        let mut board = make(&sites, &start);
        assert!(!board.is_dense());
        board.advance(CountRule::<false>(LIFE), 10);
        assert!(board.is_dense());
        let busy = board.cells();
        for _ in 0..40 {
            board.step(CountRule::<false>(KEEP));
        }
        assert!(!board.is_dense() && board.cells() == busy);
    }
}

#[test]
fn advancing_gives_the_cells_of_as_many_steps() {
    // The cell that stands alone dies, and the others are a blinker.
    let start = Board::from_text(".......#\n........\n..###...\n........\n........", '#').unwrap();
    let mut stepped = start.clone();
    for rounds in 0..8 {
        let mut advanced = start.clone();
        advanced.advance(CountRule::<false>(LIFE), rounds);
        assert_eq!(advanced.cells(), stepped.cells(), "{rounds} rounds");
        stepped.step(CountRule::<false>(LIFE));
    }
}

#[test]
fn advancing_is_not_misled_by_a_round_under_another_rule() {
    const SPREAD: Counts = Counts { born: 0x1fe, stays: 0x1ff };
    const SURROUNDED_STAY: Counts = Counts { born: 0, stays: 0x100 };
    let mut board = Board::from_text("...\n.#.\n...", '#').unwrap();
    board.step(CountRule::<false>(SPREAD));
    // The first of these rounds brings back the start, yet the board does not alternate.
    board.advance(CountRule::<false>(SURROUNDED_STAY), 3);
    assert_eq!(board.count(), 0);
}

#[test]
#[should_panic = "(1, 0) is not a site"]
fn only_a_site_can_be_set() {
    let sites = BitGrid::from_bits(2, 1, 2, &[0b01]);
    Board::adjacent(&sites, &sites).set(Point::new(1, 0), true);
}
