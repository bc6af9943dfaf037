//! Offers this puzzle to the runner: its [`Day`], and a [`Floor`] as a [`Puzzle`].
//!
//! A [`Day`] is a puzzle of the Advent calendar. A `day` in lower case is one round of the floor.

use puzzle_core::{Answer, Day, Error, Frame, Frames, Options, Part, Puzzle, Shape, State, Style};

use crate::cases::CASES;
use crate::floor::Simulation;
use crate::frames::{Days, FloorFrame, last_day};
use crate::{Floor, generate::generate};

/// The puzzle's example.
pub const EXAMPLE: &str = include_str!("../example.txt");

/// This day, for the runner.
pub const DAY: Day =
    Day::new("Lobby Layout", EXAMPLE, |text, notes| Ok(Box::new(Floor::parse(text, notes)?)))
        .with_rounds(&STYLE)
        .with_generator(generate)
        .with_cases(CASES);

const STYLE: Style = Style {
    shape: Shape::Hex,
    round: "day",
    counted: "black",
    default_part: Part::Two,
    states: &[
        State { symbol: '.', colour: [250, 250, 247] },
        State { symbol: '#', colour: [28, 30, 38] },
    ],
    blinks: false,
    // In the notation of the simulator Golly: born with 2, survives with 1 or 2, on hexagons.
    golly_rule: Some("B2/S12H"),
};

impl Puzzle for Floor {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        Ok(match part {
            Part::One => self.count().into(),
            Part::Two => self.run(last_day(part, options), options.progress)?.count().into(),
        })
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let last = last_day(part, options);
        let simulation = Simulation::new(self, last, options.progress)?;
        Ok(Box::new(Days { simulation, coming: 0..=last }))
    }

    fn last_round(&self, part: Part, options: &Options) -> Result<u64, Error> {
        Ok(last_day(part, options))
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        let day = last_day(part, options);
        Ok(Box::new(FloorFrame { day, floor: self.run(day, options.progress)? }))
    }
}
