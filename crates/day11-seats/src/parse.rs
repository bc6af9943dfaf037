//! Parses a hall. *Clean* text, which is equal rows of `.`, `L` and `#`, is read 64 bytes at a time.
//! Any other text is first tidied by [`Format::tidy`], which removes titles and separators or says what
//! is wrong.

use std::str::FromStr;

use grid_core::{BitGrid, scan};
use puzzle_core::{Fault, Format, InputError, Note, Text};

use crate::Hall;

const FORMAT: Format = Format::grid(
    &["L", ".", "#"],
    "`.` (floor), `L` (empty seat) or `#` (occupied seat)",
    "floor is `.`",
);

/// The most cells in a hall once its sides are rounded up, as they are in memory. Within the limit
/// on input size, only a hall that is a few cells thin and millions long can exceed this.
const MAX_PADDED_CELLS: u64 = 1 << 30;

impl Hall {
    /// Reads a hall however it was saved, and adds a note for anything skipped or assumed.
    pub fn parse(text: &Text, notes: &mut Vec<Note>) -> Result<Self, InputError> {
        if let Some(hall) = parse_clean(text.as_str())? {
            return Ok(hall);
        }
        parse_clean(&FORMAT.tidy(text, notes)?)?.ok_or_else(|| Fault::Empty.into())
    }
}

impl FromStr for Hall {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(&Text::new(text)?, &mut Vec::new())
    }
}

/// Returns the hall if the text is rows of equal length and nothing else, and `None` otherwise.
fn parse_clean(text: &str) -> Result<Option<Hall>, InputError> {
    let text = text.trim_end_matches('\n');
    let width = text.find('\n').unwrap_or(text.len());
    // The pitch is the number of bytes from one row to the next, which includes the line end.
    let (pitch, blocks) = (width + 1, text.len().div_ceil(64));
    let height = (text.len() + 1) / pitch;

    // For every 64 bytes, `scan` gives a mask of where each of the three symbols is. So `seats` and
    // `occupied` get a bit for each byte of the text, and `cells` counts the symbols.
    let nothing_read = (Vec::with_capacity(blocks), Vec::with_capacity(blocks), 0);
    let (seats, occupied, cells) = scan(
        text.as_bytes(),
        *b"L#.",
        nothing_read,
        #[inline(always)]
        |(seats, occupied, cells), [empty, taken, floor]| {
            seats.push((empty | taken).to_le_bytes());
            occupied.push(taken.to_le_bytes());
            *cells += (empty | taken | floor).count_ones() as usize;
        },
    );
    // If every line end is in place and the cells add up, the text can hold no other byte.
    let line_ends_are_in_place = text.bytes().skip(width).step_by(pitch).all(|end| end == b'\n');
    let last_row_is_whole = text.len() + 1 == pitch * height;
    if width == 0 || !line_ends_are_in_place || cells != width * height || !last_row_is_whole {
        return Ok(None);
    }
    let padded_cells = width.next_multiple_of(64) as u64 * height.next_multiple_of(64) as u64;
    if padded_cells > MAX_PADDED_CELLS {
        let limit =
            format!("{MAX_PADDED_CELLS} cells, with each side rounded up to a multiple of 64");
        return Err(Fault::OverLimit(format!(
            "a {width}x{height} hall is over the limit of {limit}"
        ))
        .into());
    }
    let grid = |bits: &[[u8; 8]]| {
        BitGrid::from_bits(width as i32, height as i32, pitch, bits.as_flattened())
    };
    Ok(Some(Hall { seats: grid(&seats), occupied: grid(&occupied) }))
}
