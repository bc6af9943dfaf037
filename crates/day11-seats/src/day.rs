//! What the runner sees of this day.

use grid_core::Point;
use puzzle_core::{
    Answer, Day, Ending, Error, Explanation, Frame, Frames, Options, Part, Puzzle, Shape, State,
    Style,
};

use crate::{Cell, EXAMPLE, Hall, Round, Rules, generate::generate};

/// This day, for the runner.
pub const DAY: Day =
    Day::new("Seating System", EXAMPLE, |text, notes| Ok(Box::new(Hall::parse(text, notes)?)))
        .with_rounds(&STYLE)
        .with_generator(generate);

const STYLE: Style = Style {
    shape: Shape::Square,
    round: "round",
    counted: "occupied",
    default_part: Part::One,
    // The colours differ in lightness as well as hue, for colour-blind readers.
    states: &[
        State { symbol: Cell::Floor.symbol(), colour: [250, 250, 247] },
        State { symbol: Cell::Empty.symbol(), colour: [240, 176, 72] },
        State { symbol: Cell::Occupied.symbol(), colour: [16, 58, 110] },
    ],
    blinks: true,
    golly_rule: None,
};

fn rules(part: Part) -> Rules {
    match part {
        Part::One => Rules::Adjacent,
        Part::Two => Rules::InSight,
    }
}

impl Puzzle for Hall {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        let run = self.run(rules(part), options);
        Ok(match (options.rounds, run.oscillation()) {
            (None, Some(cycle)) => {
                Answer::Missing { label: "never settles", reason: Some(cycle.to_string()) }
            }
            _ => run.into_round(self, options.rounds).hall.occupied().into(),
        })
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let (rules, last) = (rules(part), options.rounds.unwrap_or(u64::MAX));
        let rounds = self.rounds(rules).take_while(move |round| round.number <= last);
        let progress = options.progress;
        Ok(Box::new(rounds.map(move |round| {
            progress(self.progress_by(round.number, last));
            Box::new(Shown { round, rules }) as _
        })))
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        let rules = rules(part);
        Ok(Box::new(Shown {
            round: self.run(rules, options).into_round(self, options.rounds),
            rules,
        }))
    }
}

struct Shown {
    round: Round,
    rules: Rules,
}

impl Frame for Shown {
    fn round(&self) -> u64 {
        self.round.number
    }

    fn count(&self) -> u64 {
        self.round.hall.occupied()
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some((self.round.hall.width(), self.round.hall.height()))
    }

    fn cells(&self) -> Box<dyn Iterator<Item = puzzle_core::Cell> + '_> {
        let Hall { seats, occupied } = &self.round.hall;
        Box::new(seats.cells().map(|at| {
            let cell = if occupied.get(at) { Cell::Occupied } else { Cell::Empty };
            puzzle_core::Cell { x: at.x, y: at.y, state: cell as u8 }
        }))
    }

    fn ending(&self) -> Option<Ending> {
        self.round.ending
    }

    fn explain(&self, x: i32, y: i32) -> Option<Explanation> {
        let hall = &self.round.hall;
        let in_sight = self.rules == Rules::InSight;
        let own = hall.cell(Point { x, y })?;
        let neighbour = |dx: i32, dy: i32| {
            let mut line = (1..).map_while(|n| hall.cell(Point { x: x + n * dx, y: y + n * dy }));
            line.find(|&cell| !in_sight || cell != Cell::Floor || (dx, dy) == (0, 0))
        };
        let around = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| neighbour(dx, dy)));
        let taken =
            around.as_flattened().iter().filter(|&&cell| cell == Some(Cell::Occupied)).count();
        let because = |was: &str, taken: usize| {
            format!(
                "it was {was} with {taken} occupied neighbour{}",
                if taken == 1 { "" } else { "s" }
            )
        };
        Some(Explanation {
            reason: match own {
                Cell::Floor => "floor never changes".into(),
                Cell::Empty => because("empty", taken),
                Cell::Occupied => because("occupied", taken - 1),
            },
            neighbours_are: if in_sight { "the seats that it saw" } else { "its neighbours" },
            neighbours: around.map(|row| row.map(|cell| cell.map_or(' ', Cell::symbol))),
        })
    }
}
