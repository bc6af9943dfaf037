//! What a format's lines are made of: its *tokens*, such as `L` or `se`, the *separators* that may
//! stand between them, and the *padding* that may stand around them. The rest of `format/` reads by
//! these.

use crate::{Fault, InputError, Line, Text};

#[derive(Clone, Copy, Debug)]
pub(super) struct Syntax {
    /// What a token is called.
    pub(super) noun: &'static str,
    pub(super) tokens: &'static [&'static str],
    /// The tokens in words, for errors.
    pub(super) expected: &'static str,
    pub(super) lines: Lines,
}

/// Whether the lines have to match each other.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lines {
    /// Each line may have any length.
    List,
    /// The lines are the rows of a rectangle.
    Grid {
        /// What to write in place of a blank cell.
        blank_hint: &'static str,
    },
}

impl Syntax {
    /// Whether some token has this character, in either case.
    pub(super) fn is_token_char(&self, c: char) -> bool {
        let mut letters = self.tokens.iter().flat_map(|token| token.chars());
        letters.any(|letter| letter.eq_ignore_ascii_case(&c))
    }

    /// Whether the character is *foreign*: it is not a separator, and is in no token.
    pub(super) fn is_foreign(&self, c: char) -> bool {
        !is_separator(c) && !self.is_token_char(c)
    }

    /// An error at the line's first foreign character, if it has one.
    pub(super) fn unknown_character(&self, line: Line) -> Option<InputError> {
        let (offset, found) =
            content(line.text).char_indices().find(|&(_, c)| self.is_foreign(c))?;
        let fault = Fault::UnknownCharacter { found, expected: self.expected };
        Some(line.error(indent(line.text).len() + offset, fault))
    }
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';')
}

pub(super) fn is_padding(c: char) -> bool {
    is_separator(c) || c.is_whitespace()
}

/// The line without the padding at its ends.
pub(super) fn content(line: &str) -> &str {
    line.trim_matches(is_padding)
}

/// The padding at the start of the line.
pub(super) fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(is_padding).len()]
}

/// The lines that have more than padding.
pub(super) fn filled_lines(text: &Text) -> impl Iterator<Item = Line<'_>> {
    text.lines().filter(|line| !content(line.text).is_empty())
}
