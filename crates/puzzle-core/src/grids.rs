//! Makes a day's frames from its iterator of grids.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::iter;

use grid_core::Grid;

use crate::input::characters::describe;
use crate::{
    Answer, Cell, Ending, Error, Frame, Frames, InputError, Options, Part, Progress, Puzzle, Style,
    from_functions,
};

/// A day's rounds as an iterator of grids, which gives it `trace`, `diff`, `render` and `--rounds`.
///
/// ```
/// use grid_core::Grid;
/// use puzzle_core::{Answer, Day, Grids, Part, State, Style, Until};
///
/// const STYLE: Style = Style::squares("lit", &State::of(['.', '#']));
///
/// pub const DAY: Day = Day::new("Marquee", "##..#", |text, _notes| {
///     let grids = Grids { rounds, until: [Until::Round(3); 2], style: &STYLE };
///     grids.with_parts(text.parse(), |start| start.width().into(), |_| Answer::NOT_SOLVED)
/// })
/// .with_rounds(&STYLE);
///
/// /// In each round the lights move one cell to the left.
/// fn rounds(start: Grid<char>, _: Part) -> impl Iterator<Item = Grid<char>> {
///     std::iter::successors(Some(start), |grid| {
///         let from_the_right = |at| *grid.get(at + grid_core::Point::new(1, 0)).unwrap_or(&'.');
///         Some(Grid::from_fn(grid.width(), grid.height(), from_the_right))
///     })
/// }
///
/// let puzzle = (DAY.parse)(&puzzle_core::Text::new(DAY.example)?, &mut Vec::new())?;
/// let frames = puzzle.frames(Part::One, &Default::default())?;
/// assert_eq!(frames.map(|frame| frame.count()).collect::<Vec<_>>(), [3, 2, 1, 1]);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Grids<Input, Rounds> {
    /// Returns the grids of a part, from round 0 on. Let it go on for ever, so that `--rounds` can
    /// ask for any round.
    ///
    /// Every grid must have the size of the first, and only the symbols of `style`. A first grid
    /// with another symbol is refused, and a later one is a bug in the day, so it panics.
    pub rounds: fn(Input, Part) -> Rounds,
    /// Where each part's run ends.
    pub until: [Until; 2],
    /// The style that [`Day::with_rounds`](crate::Day::with_rounds) is given. A round's count, and
    /// so the answer with `--rounds`, is the number of cells in the last of its states.
    pub style: &'static Style,
}

/// Where a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// At the round of this number, whatever the grids do.
    Round(u64),
    /// Just before the first grid that repeats an earlier one, so at the stable grid if there is one.
    /// This is for a rule under which each grid follows from the one before and from nothing else.
    Repeat,
}

impl<Input, Rounds, Symbol> Grids<Input, Rounds>
where
    Input: Clone + 'static,
    Rounds: Iterator<Item = Grid<Symbol>> + 'static,
    Symbol: Copy + Into<char>,
{
    /// Makes a puzzle that has these rounds. The arguments are those of [`from_functions`].
    pub fn with_parts(
        self,
        parsed: Result<Input, impl Into<Error>>,
        part1: fn(&Input) -> Answer,
        part2: fn(&Input) -> Answer,
    ) -> Result<Box<dyn Puzzle>, InputError> {
        let input = parsed.map_err(|error| InputError::from_parser(error.into()))?;
        let Self { rounds, until, style } = self;
        let parts = from_functions(Ok::<_, Error>(input.clone()), part1, part2)?;
        let grids = move |part| -> CharGrids {
            Box::new(rounds(input.clone(), part).map(|grid| grid.map(|&symbol| symbol.into())))
        };
        Ok(Box::new(GridPuzzle { parts, grids: Box::new(grids), until, style }))
    }
}

type CharGrids = Box<dyn Iterator<Item = Grid<char>>>;

struct GridPuzzle {
    parts: Box<dyn Puzzle>,
    grids: Box<dyn Fn(Part) -> CharGrids>,
    until: [Until; 2],
    style: &'static Style,
}

impl GridPuzzle {
    /// Returns a frame for every grid that the day gives, with no regard to where the run ends.
    fn all_frames(&self, part: Part) -> Result<impl Iterator<Item = GridFrame> + use<>, Error> {
        let (mut grids, style) = ((self.grids)(part), self.style);
        let first = grids.next().filter(|grid| grid.width() > 0 && grid.height() > 0);
        let first = GridFrame::new(0, &first.ok_or("round 0 has no cells")?, style)?;
        let size = first.size;
        let later = (1..).zip(grids).map(move |(round, grid)| {
            let frame = GridFrame::new(round, &grid, style).unwrap_or_else(|bug| panic!("{bug}"));
            assert_eq!(frame.size, size, "round {round} differs in size from round 0");
            frame
        });
        Ok(iter::once(first).chain(later))
    }

    /// Returns the frames up to the end of the run, or up to [`Options::rounds`].
    fn run<'a>(
        &self,
        part: Part,
        options: &Options<'a>,
    ) -> Result<impl Iterator<Item = GridFrame> + use<'a>, Error> {
        let frames = self.all_frames(part)?;
        let (frames, usual_last): (Box<dyn Iterator<Item = GridFrame>>, _) =
            match self.until[part.index()] {
                Until::Round(last) => (Box::new(frames), Some(last)),
                Until::Repeat => (Box::new(until_repeat(frames)), None),
            };
        let (last, progress) = (options.rounds.or(usual_last), options.progress);
        Ok((0..=last.unwrap_or(u64::MAX)).zip(frames).map(move |(done, frame)| {
            if let Some(total) = last {
                progress(Progress { done, total });
            }
            frame
        }))
    }
}

impl Puzzle for GridPuzzle {
    fn solve(&self, part: Part, options: &Options) -> Result<Answer, Error> {
        match options.rounds {
            Some(_) => Ok(self.last_frame(part, options)?.count().into()),
            None => self.parts.solve(part, options),
        }
    }

    fn frames<'a>(&'a self, part: Part, options: &Options<'a>) -> Result<Frames<'a>, Error> {
        Ok(Box::new(self.run(part, options)?.map(|frame| Box::new(frame) as Box<dyn Frame>)))
    }

    fn last_frame(&self, part: Part, options: &Options) -> Result<Box<dyn Frame>, Error> {
        let last = self.run(part, options)?.last().ok_or("the run has no rounds")?;
        let Some(asked) = options.rounds.filter(|&asked| asked > last.round) else {
            return Ok(Box::new(last));
        };
        // The round asked for is past the end of the run, so it is looked up in the final cycle.
        let Some(period) = last.period else {
            return Err(format!("the day's grids end at round {}", last.round).into());
        };
        let cycle_start = last.round + 1 - period;
        let same_as_asked = cycle_start + (asked - cycle_start) % period;
        let frame = self.all_frames(part)?.find(|frame| frame.round == same_as_asked);
        let frame = frame.ok_or("the day's grids differ from run to run")?;
        Ok(Box::new(GridFrame { round: asked, period: last.period, ..frame }))
    }
}

/// Ends the frames just before the first repeated grid, and gives the last frame the cycle's period.
fn until_repeat(frames: impl Iterator<Item = GridFrame>) -> impl Iterator<Item = GridFrame> {
    let mut frames = frames.peekable();
    // A hash stands for each grid, so that a long run does not fill the memory.
    let (hasher, mut round_of) = (RandomState::new(), HashMap::new());
    let mut has_repeated = false;
    iter::from_fn(move || {
        let mut frame = frames.next_if(|_| !has_repeated)?;
        round_of.insert(hasher.hash_one(&frame.states), frame.round);
        if let Some(next) = frames.peek()
            && let Some(earlier) = round_of.get(&hasher.hash_one(&next.states))
        {
            frame.period = Some(next.round - earlier);
            has_repeated = true;
        }
        Some(frame)
    })
}

struct GridFrame {
    round: u64,
    /// The width and the height.
    size: (usize, usize),
    /// The state of every cell, in reading order.
    states: Vec<u8>,
    count: u64,
    /// If no new grid follows this one, the number of rounds after which each grid comes back.
    period: Option<u64>,
}

impl GridFrame {
    fn new(round: u64, grid: &Grid<char>, style: &Style) -> Result<Self, String> {
        let mut states = Vec::new();
        for &symbol in grid.iter() {
            let Some(state) = style.states.iter().position(|state| state.symbol == symbol) else {
                let symbol = describe(symbol);
                return Err(format!("round {round} has {symbol}, which is not in the day's style"));
            };
            states.push(state as u8);
        }
        let is_counted = |state: &&u8| usize::from(**state) + 1 == style.states.len();
        let count = states.iter().filter(is_counted).count() as u64;
        let size = (grid.width() as usize, grid.height() as usize);
        Ok(Self { round, size, states, count, period: None })
    }
}

impl Frame for GridFrame {
    fn round(&self) -> u64 {
        self.round
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        let (width, _) = self.size;
        let cells = self.states.iter().enumerate().map(move |(index, &state)| Cell {
            x: (index % width) as i32,
            y: (index / width) as i32,
            state,
        });
        Box::new(cells.filter(|cell| cell.state != 0))
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some(self.size)
    }

    fn ending(&self) -> Option<Ending> {
        match self.period? {
            1 => Some(Ending::Settled),
            2 => Some(Ending::Alternates),
            _ => None,
        }
    }
}
