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
    /// The states that [`Cell::state`] picks from. The first is the background.
    pub states: &'static [State],
    /// Whether much of the picture blinks from each round to the next.
    pub blinks: bool,
    /// The rule in Golly's notation, if Golly can run it.
    pub golly_rule: Option<&'static str>,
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

    /// The distance from the cell at `x`, `y` to the neighbour that [`Frame::explain`] shows in the
    /// direction `dx`, `dy`. It is `None` if there is no such neighbour, or if all are adjacent.
    fn neighbour_distance(&self, _x: i32, _y: i32, _dx: i32, _dy: i32) -> Option<usize> {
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
}
