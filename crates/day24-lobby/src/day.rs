//! What the runner sees of this day.

use puzzle_core::{
    Answer, Cell, Day, Error, Frame, Frames, Options, Part, Puzzle, Shape, State, Style,
};

use crate::{EXAMPLE, Floor, floor::progress_by, generate::generate};

/// This day, for the runner.
pub const DAY: Day =
    Day::new("Lobby Layout", EXAMPLE, |text, notes| Ok(Box::new(Floor::parse(text, notes)?)))
        .with_rounds(&STYLE)
        .with_generator(generate);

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
    golly_rule: Some("B2/S12H"),
};

fn last_day(part: Part, options: &Options) -> u64 {
    match part {
        Part::One => 0,
        Part::Two => options.rounds.unwrap_or(100),
    }
}

impl Puzzle for Floor {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        Ok(match part {
            Part::One => self.count().into(),
            Part::Two => self.run(last_day(part, options), options.progress)?.count().into(),
        })
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        let (progress, last) = (options.progress, last_day(part, options));
        Ok(Box::new((0..).zip(self.days(last)?).map(move |(day, floor)| {
            progress(progress_by(day, last));
            Box::new(Shown { day, floor }) as _
        })))
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        let day = last_day(part, options);
        Ok(Box::new(Shown { day, floor: self.run(day, options.progress)? }))
    }
}

struct Shown {
    day: u64,
    floor: Floor,
}

impl Frame for Shown {
    fn round(&self) -> u64 {
        self.day
    }

    fn count(&self) -> u64 {
        self.floor.count()
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        Box::new(self.floor.black_tiles().map(|tile| Cell { x: tile.q, y: tile.r, state: 1 }))
    }
}
