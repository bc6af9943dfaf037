//! `grid-core` on puzzles that it was not written for, and on boards of each size.

mod inputs;
mod solutions;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use grid_core::{BitGrid, Board, Grid, life_like};

fn main() {
    let mut criterion =
        Criterion::default().warm_up_time(Duration::from_secs(1)).configure_from_args();
    puzzles(&mut criterion);
    sizes(&mut criterion);
    criterion.final_summary();
}

fn puzzles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("puzzles");
    for (name, text, solve) in [
        ("lights", inputs::lights(1), solutions::lights as fn(&str) -> _),
        ("forest", inputs::forest(1), solutions::forest),
        ("rolls", inputs::rolls(1), solutions::rolls),
    ] {
        group.bench_function(name, |timer| {
            timer.iter(|| solve(black_box(&text)).expect("the text is a grid"))
        });
    }
}

/// Times 100 rounds of Life from a random start. The throughput is in cells stepped.
fn sizes(criterion: &mut Criterion) {
    const ROUNDS: u64 = 100;
    let mut group = criterion.benchmark_group("sizes");
    for side in [100, 128, 129, 141, 200, 256, 257, 400, 513, 1000] {
        let sites = BitGrid::from(&Grid::new(side, side, true));
        let start = BitGrid::from(&inputs::random_grid(1, side, b"#.").map(|&cell| cell == '#'));
        group.throughput(Throughput::Elements(sites.count() * ROUNDS));
        group.bench_function(side.to_string(), |timer| {
            timer.iter(|| {
                let mut board = Board::adjacent(&sites, &start);
                board.advance(life_like!(Square, born: [3], survives: [2, 3]), ROUNDS);
                board.count()
            })
        });
    }
}
