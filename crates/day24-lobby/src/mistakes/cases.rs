//! The inputs that catch mistakes, and how to make one smaller.

use grid_core::Point;
use itertools::Itertools;
use puzzle_core::{Case, cases, without_pieces};

use crate::Floor;
use crate::plain::{STEPS, follow};

pub(crate) const CASES: &[Case] = cases![
    "all-six-steps",
    "back-to-the-start",
    "coordinates-run-together",
    "example",
    "far-corners",
    "flipped-three-times",
    "flipped-twice",
    "last-line-matters",
    "lone-tile",
    "long-walks",
    "north-of-the-start",
    "real-size-dense",
    "real-size-sparse",
    "south-of-the-start",
    "strict-dies-out",
    "strict-far-from-the-start",
    "strict-no-final-newline",
    "strict-one-line",
    "there-and-back",
    "two-in-a-row",
    "two-neighbours",
    "two-ways-east",
    "two-ways-west",
];

/// Single walks are shortened only once there are this few. Until then, dropping walks is faster.
const FEW_WALKS: usize = 8;

/// Returns copies of the input that lack some walks or steps, or reach the same pattern sooner.
pub(crate) fn shrink(input: &str) -> Vec<String> {
    let walks = input.lines().collect_vec();
    let mut inputs = without_pieces(&walks).iter().map(|walks| walks.join("\n")).collect_vec();

    let ends = walks.iter().filter_map(|walk| follow(walk)).collect_vec();
    // The pattern stays where it is, or moves so that the first walk is a single step.
    let moves = ends.iter().take(1).flat_map(|&first| STEPS.map(|(_, step)| first - step));
    for origin in moves.chain([Point::default()]) {
        inputs.push(ends.iter().map(|&end| shortest_walk(end - origin)).join("\n"));
    }
    for (index, walk) in walks.iter().enumerate().filter(|_| walks.len() <= FEW_WALKS) {
        for steps in without_pieces(&walk.split_inclusive(['e', 'w']).collect_vec()) {
            let shorter = steps.concat();
            inputs.push([&walks[..index], &[&shorter], &walks[index + 1..]].concat().join("\n"));
        }
    }
    let inputs = inputs.into_iter().map(|walks| walks + "\n").unique();
    let smaller = inputs.filter(|smaller| smaller.len() < input.len() && is_ordinary(smaller));
    smaller.sorted_by_key(|smaller| (smaller.lines().count(), smaller.len())).collect()
}

/// A right program may fail on an empty line, or on a floor that dies out, as a single tile does.
fn is_ordinary(input: &str) -> bool {
    let last = input.parse::<Floor>().ok().and_then(|floor| floor.after(100).ok());
    !input.lines().any(str::is_empty) && last.is_some_and(|floor| floor.count() > 0)
}

fn shortest_walk(mut end: Point) -> String {
    let distance = |Point { x, y }| x.abs() + y.abs() + (x + y).abs();
    let mut walk = String::new();
    while let Some((name, step)) =
        STEPS.into_iter().find(|&(_, step)| distance(end - step) < distance(end))
    {
        walk += name;
        end = end - step;
    }
    walk
}
