//! Rounds that cost only as much as they change.
//!
//! Much of a hall blinks until late in its run, but a seat differs from its own state of *two*
//! rounds before only about once in all. So this keeps two layouts, one for even rounds and one for
//! odd, with every seat's neighbours counted in each. A round flips some seats in one layout, and
//! the seats whose counts that tips over are the ones to flip in the other.

use grid_core::BitGrid;

use crate::Rules;

// A cell has a byte for each layout. Bits 1 to 5 hold the seat's crowding: its occupied neighbours,
// plus `limit - 1` if it is empty, plus a bias that makes `CROWDED` come on at `limit`.
const OCCUPIED: u8 = 1;
const NEIGHBOUR: u8 = 2;
/// The seat will be empty in the next round.
const CROWDED: u8 = 32;
/// Sight passes through the cell.
const CLEAR: u8 = 128;
/// A cell that is no seat and stops sight. With no bias, it is never crowded and never tips.
const WALL: u8 = 0;

pub(crate) struct Frontier {
    /// The hall within a wall, in reading order.
    cells: Vec<[u8; 2]>,
    pitch: usize,
    rules: Rules,
    /// The layout that the next round changes.
    older: usize,
    /// The cells that it may change. Some will have been tipped back, and some are listed twice.
    pending: Vec<u32>,
    tipped: Vec<u32>,
}

impl Frontier {
    /// Takes the last two `layouts`, oldest first, and the `changes` to the oldest that make the next.
    pub(crate) fn new(
        seats: &BitGrid,
        rules: Rules,
        layouts: &[BitGrid; 2],
        changes: &BitGrid,
    ) -> Self {
        let (width, height) = (seats.area().width(), seats.area().height());
        let pitch = width + 2;
        let empty = (16 - 1) * NEIGHBOUR;
        let occupied = (16 - rules.limit()) * NEIGHBOUR + OCCUPIED;
        let floor = if rules == Rules::InSight { CLEAR } else { WALL };

        let mut cells = vec![[WALL; 2]; pitch * (height + 2)];
        for (y, row) in (0..).zip(cells.chunks_exact_mut(pitch).skip(1).take(height)) {
            let words = seats.row(y).zip(layouts[0].row(y).zip(layouts[1].row(y)));
            for (cells, (seats, (first, second))) in row[1..=width].chunks_mut(32).zip(words) {
                for (x, cell) in cells.iter_mut().enumerate() {
                    let vacant = if seats >> x & 1 == 1 { empty } else { floor };
                    *cell = [first, second]
                        .map(|taken| if taken >> x & 1 == 1 { occupied } else { vacant });
                }
            }
        }
        count_neighbours(cells.chunks_exact_mut(pitch), pitch, false);
        count_neighbours(cells.chunks_exact_mut(pitch).rev(), pitch, true);

        let pending =
            changes.cells().map(|at| (at.y + 1) as u32 * pitch as u32 + at.x as u32 + 1).collect();
        Self { cells, pitch, rules, older: 0, pending, tipped: Vec::new() }
    }

    /// Runs a round. Returns how many seats differ from two rounds ago.
    pub(crate) fn step(&mut self) -> u64 {
        let (older, newer) = (self.older & 1, !self.older & 1);
        let pitch = self.pitch as isize;
        let (cells, tipped) = (self.cells.as_mut_slice(), &mut self.tipped);
        let own_weight = (self.rules.limit() - 1) * NEIGHBOUR - OCCUPIED;
        let mut changes = 0;
        for seat in self.pending.drain(..) {
            let cell = cells[seat as usize];
            let fills = cell[newer] & CROWDED == 0;
            if fills == (cell[older] & OCCUPIED != 0) {
                continue;
            }
            changes += 1;
            let mut add = |cells: &mut [[u8; 2]], at: usize, amount: u8| {
                let before = cells[at][older];
                cells[at][older] = before.wrapping_add(amount);
                if (before ^ cells[at][older]) & CROWDED != 0 {
                    tipped.push(at as u32);
                }
            };
            add(cells, seat as usize, if fills { own_weight.wrapping_neg() } else { own_weight });
            for direction in [-pitch - 1, -pitch, 1 - pitch, -1, 1, pitch - 1, pitch, pitch + 1] {
                let mut at = (seat as usize).wrapping_add_signed(direction);
                while cells[at][older] & CLEAR != 0 {
                    at = at.wrapping_add_signed(direction);
                }
                add(cells, at, if fills { NEIGHBOUR } else { NEIGHBOUR.wrapping_neg() });
            }
        }
        std::mem::swap(&mut self.pending, &mut self.tipped);
        self.older = newer;
        changes
    }

    /// The occupied seats of the last two rounds, oldest first.
    pub(crate) fn layouts(&self) -> [BitGrid; 2] {
        let (width, height) = (self.pitch - 2, self.cells.len() / self.pitch - 2);
        [self.older, 1 - self.older].map(|layout| {
            let words = self.cells[self.pitch + 1..].chunks(64).map(|cells| {
                cells.iter().rfold(0, |word, cell| word << 1 | u64::from(cell[layout] & OCCUPIED))
            });
            BitGrid::from_bits(width as i32, height as i32, self.pitch, &words.collect::<Vec<_>>())
        })
    }
}

/// Adds to each cell what it sees in the rows before it, and along its own row one way.
fn count_neighbours<'a>(
    rows: impl Iterator<Item = &'a mut [[u8; 2]]>,
    pitch: usize,
    reversed: bool,
) {
    // Both layouts go at once, as the halves of a word.
    const fn both(byte: u8) -> u16 {
        u16::from_ne_bytes([byte; 2])
    }
    let look = |cell: &mut [u8; 2], seen: &mut u16| {
        let word = u16::from_ne_bytes(*cell);
        *cell = (word + *seen).to_ne_bytes();
        let through = if word & both(CLEAR) != 0 { *seen } else { 0 };
        *seen = through | ((word & both(OCCUPIED)) * u16::from(NEIGHBOUR));
    };
    let mut rays = [vec![0; pitch], vec![0; pitch], vec![0; pitch]];
    for row in rows {
        for ray in &mut rays {
            row.iter_mut().zip(ray).for_each(|(cell, seen)| look(cell, seen));
        }
        // The walls' rays are dark, so nothing wraps around.
        rays[0].rotate_left(1);
        rays[2].rotate_right(1);
        let mut seen = 0;
        if reversed {
            row.iter_mut().rev().for_each(|cell| look(cell, &mut seen));
        } else {
            row.iter_mut().for_each(|cell| look(cell, &mut seen));
        }
    }
}
