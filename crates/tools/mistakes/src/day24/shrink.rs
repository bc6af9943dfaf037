//! Makes an input smaller, so that a failure can be shown on a few cells.

use day24_lobby::Floor;
use day24_lobby::plain::{STEPS, follow};
use grid_core::Point;
use itertools::Itertools;
use puzzle_core::without_pieces;

/// Steps are removed from single walks only once there are at most this many walks. Until then,
/// dropping whole walks is faster.
const FEW_WALKS: usize = 8;

/// Returns copies of the input that lack some walks or steps, or reach the same pattern sooner.
pub(crate) fn shrink(input: &str) -> Vec<String> {
    let walks = input.lines().collect_vec();
    let mut copies = without_pieces(&walks).iter().map(|kept| to_input(kept)).collect_vec();
    copies.extend(with_shortest_walks(&walks));
    if walks.len() <= FEW_WALKS {
        copies.extend(with_fewer_steps(&walks));
    }
    let mut copies = copies.into_iter().unique().collect_vec();
    copies.retain(|copy| copy.len() < input.len() && is_ordinary(copy));
    copies.sort_by_key(|copy| (copy.lines().count(), copy.len()));
    copies
}

/// Returns inputs that flip the same pattern by the shortest walks. Six of them move the pattern so
/// that the first walk is a single step, one for each direction. The last leaves it where it is.
fn with_shortest_walks(walks: &[&str]) -> Vec<String> {
    let ends = walks.iter().filter_map(|walk| follow(walk)).collect_vec();
    let Some(&first_end) = ends.first() else { return Vec::new() };
    let new_starts = STEPS.map(|(_, step)| first_end - step);
    let mut copies = Vec::new();
    for start in new_starts.into_iter().chain([Point::default()]) {
        copies.push(ends.iter().map(|&end| shortest_walk(end - start) + "\n").collect());
    }
    copies
}

/// Returns inputs in which one walk lacks some of its steps.
fn with_fewer_steps(walks: &[&str]) -> Vec<String> {
    let mut copies = Vec::new();
    for (index, walk) in walks.iter().enumerate() {
        let steps = walk.split_inclusive(['e', 'w']).collect_vec();
        for kept_steps in without_pieces(&steps) {
            let shorter = kept_steps.concat();
            let mut copy = walks.to_vec();
            copy[index] = &shorter;
            copies.push(to_input(&copy));
        }
    }
    copies
}

fn to_input(walks: &[&str]) -> String {
    walks.join("\n") + "\n"
}

/// Whether an input is fair to test with. A right program may fail on an empty line, or on a floor
/// that has no black tile left by day 100.
fn is_ordinary(input: &str) -> bool {
    let last = input.parse::<Floor>().ok().and_then(|floor| floor.after(100).ok());
    !input.lines().any(str::is_empty) && last.is_some_and(|floor| floor.count() > 0)
}

/// Returns a walk to `end` that comes closer with every step.
fn shortest_walk(end: Point) -> String {
    let mut walk = String::new();
    let mut remaining = end;
    while let Some((name, step)) =
        STEPS.into_iter().find(|&(_, step)| distance(remaining - step) < distance(remaining))
    {
        walk += name;
        remaining = remaining - step;
    }
    walk
}

/// Returns the fewest steps from the reference tile to another.
fn distance(Point { x, y }: Point) -> i32 {
    (x.abs() + y.abs() + (x + y).abs()) / 2
}
