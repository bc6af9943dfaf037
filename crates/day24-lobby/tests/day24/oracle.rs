//! The rules as the puzzle states them, a tile at a time.

use std::collections::{HashMap, HashSet};

use day24_lobby::Tile;

pub(crate) const STEPS: [(&str, i32, i32); 6] =
    [("e", 1, 0), ("se", 0, 1), ("sw", -1, 1), ("w", -1, 0), ("nw", 0, -1), ("ne", 1, -1)];

pub(crate) fn flip(text: &str) -> HashSet<Tile> {
    let mut black = HashSet::new();
    for mut walk in text.lines() {
        let mut tile = Tile::default();
        while let Some((step, q, r)) = STEPS.iter().find(|(step, ..)| walk.starts_with(step)) {
            (tile, walk) = (Tile { q: tile.q + q, r: tile.r + r }, &walk[step.len()..]);
        }
        if !black.remove(&tile) {
            black.insert(tile);
        }
    }
    black
}

pub(crate) fn day(black: &HashSet<Tile>) -> HashSet<Tile> {
    let mut neighbours: HashMap<Tile, u8> = HashMap::new();
    for tile in black {
        for (_, q, r) in STEPS {
            *neighbours.entry(Tile { q: tile.q + q, r: tile.r + r }).or_default() += 1;
        }
    }
    neighbours.retain(|tile, &mut count| count == 2 || (count == 1 && black.contains(tile)));
    neighbours.into_keys().collect()
}
