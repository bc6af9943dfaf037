//! Offers this day to the runner: its [`Day`], and a [`Hall`] as a [`Puzzle`].

use puzzle_core::{Answer, Day, Error, Frame, Frames, Options, Part, Puzzle, State, Style};

use crate::cases::CASES;
use crate::frames::{HallFrame, HallFrames};
use crate::{Cell, Hall, Rules, generate::generate};

/// The puzzle's example.
pub const EXAMPLE: &str = include_str!("../example.txt");

/// This day, for the runner.
pub const DAY: Day =
    Day::new("Seating System", EXAMPLE, |text, notes| Ok(Box::new(Hall::parse(text, notes)?)))
        .with_rounds(&STYLE)
        .with_generator(generate)
        .with_cases(CASES);

const STATES: [State; 3] =
    State::of([Cell::Floor.symbol(), Cell::Empty.symbol(), Cell::Occupied.symbol()]);
const STYLE: Style = Style { blinks: true, ..Style::squares("occupied", &STATES) };

impl Puzzle for Hall {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        let run = self.run(Rules::of(part), options);
        // A hall that alternates has no answer, unless a particular round was asked for.
        if options.rounds.is_none()
            && let Some(cycle) = run.oscillation()
        {
            return Ok(Answer::Missing { label: "never settles", reason: Some(cycle.to_string()) });
        }
        Ok(run.occupied(self, options.rounds).into())
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        Ok(Box::new(HallFrames::new(self, Rules::of(part), options)))
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        let round = self.run(Rules::of(part), options).into_round(self, options.rounds);
        Ok(Box::new(HallFrame::new(round, Rules::of(part))))
    }
}
