//! Rounds, in the form that the runner traces, compares and draws for any day.

use crate::Part;

/// How a day's rounds are named and drawn.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The shape of a cell.
    pub shape: Shape,
    /// What a round is called, such as `day`.
    pub round: &'static str,
    /// What [`Frame::count`] counts, such as `black`.
    pub counted: &'static str,
    /// The part to show when none is asked for.
    pub default_part: Part,
    /// The states that [`Cell::state`] picks from, at most 16. The first is the background, and the
    /// last is the one that is counted.
    pub states: &'static [State],
    /// Whether much of the picture blinks from each round to the next.
    pub blinks: bool,
    /// The rule in Golly's notation, if Golly can run it.
    pub golly_rule: Option<&'static str>,
}

impl Style {
    /// The style of a grid of squares. `counted` is the word for a cell in the last of the states.
    pub const fn squares(counted: &'static str, states: &'static [State]) -> Self {
        Self {
            shape: Shape::Square,
            round: "round",
            counted,
            default_part: Part::One,
            states,
            blinks: false,
            golly_rule: None,
        }
    }
}

/// The shape of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Squares, with `x` to the east and `y` to the south.
    Square,
    /// Hexagons, with `x` to the east and `y` to the south-east.
    Hex,
}

/// How one state of a cell looks.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Its character in text.
    pub symbol: char,
    /// Its colour in pictures, as red, green and blue.
    pub colour: [u8; 3],
}

impl State {
    /// A state for each of 2 to 16 symbols, with colours from white through amber to navy.
    ///
    /// The colours differ in lightness as well as hue, for colour-blind readers.
    ///
    /// ```
    /// let colours = puzzle_core::State::of(['.', 'a', 'b', '#']).map(|state| state.colour);
    /// assert_eq!(colours, [[250, 250, 247], [243, 200, 130], [165, 136, 84], [16, 58, 110]]);
    /// ```
    pub const fn of<const N: usize>(symbols: [char; N]) -> [Self; N] {
        assert!(2 <= N && N <= 16, "a style has from 2 to 16 states");
        let mut states = [Self { symbol: ' ', colour: WHITE }; N];
        // A `const fn` cannot use iterators.
        let mut index = 0;
        while index < N {
            // Amber is halfway. Doubling the index puts it at a whole number of steps, `N - 1`.
            let (step, half) = (2 * index, N - 1);
            let colour = if step <= half {
                mix(WHITE, AMBER, step, half)
            } else {
                mix(AMBER, NAVY, step - half, half)
            };
            states[index] = Self { symbol: symbols[index], colour };
            index += 1;
        }
        states
    }
}

const WHITE: [u8; 3] = [250, 250, 247];
const AMBER: [u8; 3] = [240, 176, 72];
const NAVY: [u8; 3] = [16, 58, 110];

/// The colour that lies `step` out of `steps` of the way from one to another.
const fn mix(from: [u8; 3], to: [u8; 3], step: usize, steps: usize) -> [u8; 3] {
    let mut mixed = [0; 3];
    let mut channel = 0;
    while channel < 3 {
        let sum = from[channel] as usize * (steps - step) + to[channel] as usize * step;
        mixed[channel] = (sum / steps) as u8;
        channel += 1;
    }
    mixed
}

/// A run's rounds, each made when it is asked for.
pub type Frames<'a> = Box<dyn Iterator<Item = Box<dyn Frame>> + 'a>;

/// One round.
pub trait Frame {
    /// Its number. The input is round 0.
    fn round(&self) -> u64;

    /// The number that the puzzle asks for, in this round.
    fn count(&self) -> u64;

    /// The cells that are not background, in reading order.
    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_>;

    /// The width and height of a grid that starts at the origin, or `None` if there is no edge.
    fn size(&self) -> Option<(usize, usize)> {
        None
    }

    /// The state of every cell in reading order, if there is a [`Frame::size`].
    fn states(&self) -> Option<Vec<u8>> {
        let (width, height) = self.size()?;
        let mut states = vec![0; width * height];
        self.cells()
            .for_each(|cell| states[cell.y as usize * width + cell.x as usize] = cell.state);
        Some(states)
    }

    /// Why no new round follows this one, if the rules end the run here.
    fn ending(&self) -> Option<Ending> {
        None
    }

    /// Why the cell at `x`, `y` will be as it is in the next round.
    fn explain(&self, _x: i32, _y: i32) -> Option<Explanation> {
        None
    }
}

/// A cell of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// An index into [`Style::states`].
    pub state: u8,
}

/// How the rules end a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The next round is the same as this one.
    Settled,
    /// This round and the one before take turns for ever.
    Alternates,
}

/// What decides a cell's next state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// A clause such as `it was occupied with 4 occupied neighbours`.
    pub reason: String,
    /// What the neighbours are called, such as `its neighbours`.
    pub neighbours_are: &'static str,
    /// The symbols of the cell and of its neighbour in each direction, as three rows.
    pub neighbours: [[char; 3]; 3],
    /// How many cells away each of `neighbours` is. It is 0 for the cell itself, and for no neighbour.
    pub distances: [[usize; 3]; 3],
}
