//! A day that hands over its rounds as grids.

use grid_core::{Grid, Point};
use itertools::Itertools;
use puzzle_core::{Ending, Grids, Options, Part, Puzzle, State, Style, Text, Until};

const STYLE: Style = Style::squares("lit", &State::of(['.', 'o', '#']));

/// Each cell moves one to the left and comes back on the right. A `#` that goes round turns to `o`.
fn rounds(start: Grid<char>, _: Part) -> impl Iterator<Item = Grid<char>> {
    std::iter::successors(Some(start), |grid| {
        Some(Grid::from_fn(grid.width(), grid.height(), |at| {
            match (grid.get(at + Point::new(1, 0)), grid[Point::new(0, at.y)]) {
                (Some(&right), _) => right,
                (None, '#') => 'o',
                (None, first) => first,
            }
        }))
    })
}

/// Part 1 runs for two rounds, and part 2 until a grid comes back.
fn puzzle(text: &str) -> Box<dyn Puzzle> {
    let grids = Grids { rounds, until: [Until::Round(2), Until::Repeat], style: &STYLE };
    grids.with_parts(Text::new(text).unwrap().parse(), |_| "one".into(), |_| "two".into()).unwrap()
}

fn after(rounds: u64) -> Options<'static> {
    let mut options = Options::default();
    options.rounds = Some(rounds);
    options
}

#[test]
fn a_run_has_its_own_length_unless_rounds_are_asked_for() {
    let puzzle = puzzle(".##.#");
    let counts = |options: &Options<'static>| {
        puzzle.frames(Part::One, options).unwrap().map(|frame| frame.count()).collect_vec()
    };
    assert_eq!(counts(&Options::default()), [3, 3, 2]);
    assert_eq!(counts(&after(5)), [3, 3, 2, 1, 1, 0]);
    assert_eq!(puzzle.solve(Part::One, &Options::default()).unwrap(), "one".into());
    assert_eq!(puzzle.solve(Part::Two, &Options::default()).unwrap(), "two".into());
    assert_eq!(puzzle.solve(Part::One, &after(3)).unwrap(), 1.into());
}

#[test]
fn a_run_until_a_repeat_ends_at_the_last_new_grid() {
    for (text, round, ending) in [
        ("##", 2, Some(Ending::Settled)),
        ("#.", 2, Some(Ending::Alternates)),
        (".#.\n...", 4, None),
    ] {
        let last = puzzle(text).last_frame(Part::Two, &Options::default()).unwrap();
        assert_eq!((last.round(), last.ending()), (round, ending), "{text}");
    }
}

#[test]
fn a_round_past_the_repeat_is_the_one_that_the_rule_gives() {
    let puzzle = puzzle(".#.\no..");
    let states = |part, round| puzzle.last_frame(part, &after(round)).unwrap().states().unwrap();
    for round in 0..12 {
        assert_eq!(states(Part::Two, round), states(Part::One, round), "round {round}");
    }
    assert_eq!(states(Part::Two, 3_000_000_000), [0, 1, 0, 1, 0, 0]);
}

#[test]
fn a_round_that_the_day_does_not_give_is_refused() {
    let rounds = |start: Grid<char>, part| rounds(start, part).take(3);
    let grids = Grids { rounds, until: [Until::Round(2), Until::Repeat], style: &STYLE };
    let puzzle = grids.with_parts("..#.".parse(), |_| 0.into(), |_| 0.into()).unwrap();
    for part in Part::BOTH {
        let error = puzzle.solve(part, &after(3)).unwrap_err();
        assert_eq!(error.to_string(), "the day's grids end at round 2");
    }
}

#[test]
fn a_symbol_that_the_style_lacks_is_named() {
    let error = puzzle(".X").solve(Part::One, &after(1)).unwrap_err();
    assert_eq!(error.to_string(), "round 0 has `X`, which is not in the day's style");
}
