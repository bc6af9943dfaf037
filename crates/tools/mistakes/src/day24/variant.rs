//! The settings that describe a right or wrong rule, and the tiles that the walks flip under it.

use day24_lobby::plain::STEPS;
use rustc_hash::FxHashMap;

/// A tile, or the offset from one to another, as `x` and `y`.
pub(super) type Coordinates = (i64, i64);

// The index of each step in `STEPS`.
pub(super) const E: usize = 0;
pub(super) const SE: usize = 1;
pub(super) const SW: usize = 2;
pub(super) const W: usize = 3;
pub(super) const NW: usize = 4;
pub(super) const NE: usize = 5;

/// A walk's steps, each as its index in [`STEPS`].
pub(super) type Walk = Vec<usize>;

/// Makes a set of neighbour counts, in which bit `n` stands for `n` black neighbours.
pub(super) fn counts(members: &[u8]) -> u8 {
    members.iter().map(|count| 1 << count).sum()
}

/// A rule, right or wrong. In the right rule every flag is off.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// The numbers of black neighbours that keep a tile black, as a set from [`counts`].
    pub(super) stays_black: u8,
    /// The numbers of black neighbours that turn a white tile black. Zero is never among them.
    pub(super) turns_black: u8,
    /// Where each of [`STEPS`] leads.
    pub(super) steps: [Coordinates; 6],
    /// The offsets of the tiles that count as neighbours, at most two rows and two columns away. The
    /// first six are in the order of [`STEPS`], and the right rule has no more.
    pub(super) neighbours: [Option<Coordinates>; 8],
    /// Whether a move to another row goes one further east from the rows 1, 3, 5 and so on, as in
    /// offset coordinates that test `y % 2 == 1`, which is false for negative rows.
    pub(super) shifts_positive_odd_rows: bool,
    pub(super) growth: Growth,
    pub(super) repeats: Repeats,
    /// Whether every step flips a tile, and not only the last of a walk.
    pub(super) flips_along_the_way: bool,
    /// Whether each walk starts where the one before it ended.
    pub(super) continues_from_last_walk: bool,
    /// Whether the reference tile gets an extra flip, as from an empty line.
    pub(super) flips_reference_tile: bool,
    pub(super) drops_first_walk: bool,
    pub(super) drops_last_walk: bool,
    /// Whether the last step of each walk is not taken.
    pub(super) drops_last_step: bool,
}

/// When a program grows its floor, by adding the neighbours of the tiles that it has stored. It
/// starts with the tiles that the walks flipped, and only a stored (*known*) tile can turn black.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Growth {
    #[default]
    BeforeEachDay,
    AfterEachDay,
    /// Only before the first day.
    Once,
    Never,
}

/// What a program does with a tile that is flipped more than once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Repeats {
    #[default]
    Toggle,
    /// Only the first flip has an effect.
    StayBlack,
    /// Only the first two flips have an effect.
    StayWhite,
    /// Each flip after the first takes one off the count.
    Subtract,
    /// The tiles that end white are counted in place of the black ones.
    CountWhite,
}

impl Repeats {
    /// Returns what a tile adds to part 1's answer after one or more flips.
    fn contribution(self, flips: i64) -> i64 {
        match self {
            Self::Toggle => flips % 2,
            Self::StayBlack => 1,
            Self::StayWhite => (flips == 1).into(),
            Self::Subtract => 2 - flips,
            Self::CountWhite => 1 - flips % 2,
        }
    }
}

/// A tile that the walks flipped at least once.
pub(super) struct FlippedTile {
    pub(super) at: Coordinates,
    /// What it adds to part 1's answer. Part 2 starts with the tiles that add 1 as its black ones.
    pub(super) contribution: i64,
}

impl Variant {
    pub(super) fn right() -> Self {
        let mut right =
            Self { stays_black: counts(&[1, 2]), turns_black: counts(&[2]), ..Self::default() };
        right.set_offsets(STEPS.map(|(_, offset)| (offset.x.into(), offset.y.into())));
        right
    }

    /// Sets the steps, and makes the tiles that they lead to the neighbours.
    pub(super) fn set_offsets(&mut self, offsets: [Coordinates; 6]) {
        self.steps = offsets;
        self.neighbours = std::array::from_fn(|index| offsets.get(index).copied());
    }

    /// The tile that an offset leads to.
    pub(super) fn go(&self, (x, y): Coordinates, (dx, dy): Coordinates) -> Coordinates {
        let shift = self.shifts_positive_odd_rows && dy != 0 && y % 2 == 1;
        (x + dx + i64::from(shift), y + dy)
    }

    /// Follows the walks, and returns the tiles that they flip, in no order.
    pub(super) fn flip(&self, walks: &[Walk]) -> Vec<FlippedTile> {
        let mut flips_at = FxHashMap::default();
        let mut flip = |tile| *flips_at.entry(tile).or_insert(0) += 1;
        let mut tile = (0, 0);
        if self.flips_reference_tile {
            flip(tile);
        }
        let walks = without_last_if(walks, self.drops_last_walk);
        for walk in walks.iter().skip(self.drops_first_walk.into()) {
            if !self.continues_from_last_walk {
                tile = (0, 0);
            }
            for &step in without_last_if(walk, self.drops_last_step) {
                tile = self.go(tile, self.steps[step]);
                if self.flips_along_the_way {
                    flip(tile);
                }
            }
            if !self.flips_along_the_way {
                flip(tile);
            }
        }
        let flipped =
            |(at, flips)| FlippedTile { at, contribution: self.repeats.contribution(flips) };
        flips_at.into_iter().map(flipped).collect()
    }
}

fn without_last_if<T>(items: &[T], is_dropped: bool) -> &[T] {
    &items[..items.len().saturating_sub(is_dropped.into())]
}

/// Splits a tidied line into its steps.
pub(super) fn parse_walk(line: &str) -> Walk {
    let steps = line.split_inclusive(['e', 'w']);
    steps.filter_map(|step| STEPS.iter().position(|&(name, _)| name == step)).collect()
}
