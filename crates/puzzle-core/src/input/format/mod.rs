//! Tidies an input whose lines are runs of short *tokens*, such as day 11's `L` or day 24's `se`. It
//! removes titles above the data, separators such as commas, and padding, so that a day's own parser
//! needs to read only one form.

mod rectangle;
mod row;
mod syntax;
mod title;
mod wrong_file;

use crate::{Fault, InputError, Note, Text};
use rectangle::Rectangle;
use syntax::{Lines, Syntax, filled_lines};

/// A format of lines made of tokens, which [`Format::tidy`] reads however it was saved.
///
/// A day opts in by trying its own strict parser first, and tidying the text only if that fails.
/// So a clean file pays nothing, and the strict parser needs no error messages.
///
/// ```
/// use puzzle_core::{Format, Text};
///
/// let moves = Format::list("move", &["u", "d"], "`u` or `d`");
/// let mut notes = Vec::new();
/// assert_eq!(moves.tidy(&Text::new("My moves\n\nU, D, u\n")?, &mut notes)?, "udu\n");
/// assert_eq!(notes[0].to_string(), "skipped line 1, which is not data");
/// # Ok::<(), puzzle_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    syntax: Syntax,
}

impl Format {
    /// Lines of any length. `noun` is what a token is called and `expected` lists them for errors.
    ///
    /// Tokens are ASCII, hold no separator, and none is the start of another.
    pub const fn list(
        noun: &'static str,
        tokens: &'static [&'static str],
        expected: &'static str,
    ) -> Self {
        Self { syntax: Syntax { noun, tokens, expected, lines: Lines::List } }
    }

    /// Rows of equal length. `cells` are the tokens, and `expected` lists them for errors.
    ///
    /// A gap in a row may be a cell that the user left blank, so errors about gaps end with
    /// `blank_hint`, which says what to write for such a cell.
    pub const fn grid(
        cells: &'static [&'static str],
        expected: &'static str,
        blank_hint: &'static str,
    ) -> Self {
        let lines = Lines::Grid { blank_hint };
        Self { syntax: Syntax { noun: "cell", tokens: cells, expected, lines } }
    }

    /// Returns only the data: one line or more, each made of bare tokens and ended by `\n`.
    pub fn tidy(&self, text: &Text, notes: &mut Vec<Note>) -> Result<String, InputError> {
        wrong_file::refuse_markup(text)?;
        tidy_lines(&self.syntax, text, notes)
            .map_err(|error| wrong_file::diagnose(&self.syntax, text, error))
    }
}

/// Skips the titles above the data, and then reads each line up to the end or a closing Markdown fence.
fn tidy_lines(syntax: &Syntax, text: &Text, notes: &mut Vec<Note>) -> Result<String, InputError> {
    let mut lines = filled_lines(text).peekable();
    // `titles` has the line numbers of the first title and the last.
    let (mut has_opening_fence, mut titles) = (false, None);
    while let Some(line) = lines.next_if(|line| title::is_title(syntax, line.text)) {
        has_opening_fence |= title::after_fence(line.text).is_some();
        titles = Some((titles.map_or(line.number, |(first, _)| first), line.number));
    }
    let Some(&first_row) = lines.peek() else {
        // Every line looks like a title. Naming a wrong character helps more than "the file is empty".
        let stray = filled_lines(text).find_map(|line| syntax.unknown_character(line));
        return Err(stray.unwrap_or(Fault::Empty.into()));
    };
    notes.extend(titles.map(|(first, last)| Note::Skipped { first, last }));

    let mut tidy = String::with_capacity(text.as_str().len() + 1);
    let mut rectangle = match syntax.lines {
        Lines::Grid { blank_hint } => Some(Rectangle::new(blank_hint, first_row)),
        Lines::List => None,
    };
    while let Some(line) = lines.next() {
        let is_closing_fence = has_opening_fence && title::after_fence(line.text) == Some("");
        if is_closing_fence {
            notes.push(Note::Skipped { first: line.number, last: line.number });
            if let Some(extra) = lines.next() {
                let fault = Fault::Expected("nothing after the closing fence".into());
                return Err(extra.error(0, fault));
            }
            break;
        }
        let row = row::read(syntax, line, &mut tidy)
            .map_err(|error| InputError { could_be_title: line == first_row, ..error })?;
        if let Some(rectangle) = &mut rectangle {
            rectangle.add(line, &row, notes)?;
        }
    }
    if let Some(rectangle) = rectangle {
        rectangle.finish(syntax, text, notes)?;
    }
    Ok(tidy)
}
