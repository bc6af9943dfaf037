//! The user's own description of the lines that hold a program's rounds, such as
//! `Runde {round}: {count}`. `diff` takes one for output whose rounds it cannot find by itself.
//!
//! That pattern finds round 3 and the count 51 in `[info] Runde 3 : 51 besetzt`. A line without its
//! text, such as `Zeit: 51`, does not match.

use std::str::FromStr;

/// Text with `{count}` in it, perhaps `{round}`, and `{}` for each other number.
#[derive(Clone, Debug)]
pub struct LinePattern(Vec<Piece>);

/// A piece of a pattern. Spaces are dropped, since a line may have them anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    Round,
    Count,
    OtherNumber,
    Character(char),
}

const FIELDS: [(&str, Piece); 3] =
    [("{round}", Piece::Round), ("{count}", Piece::Count), ("{}", Piece::OtherNumber)];

/// The numbers in a line that matches.
pub(super) struct Fields {
    pub(super) round: Option<u64>,
    pub(super) count: u64,
}

impl FromStr for LinePattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.matches("{count}").count() != 1 || text.matches("{round}").count() > 1 {
            return Err("expected text with one {count} in it, as in 'Round {round}: {count}'");
        }
        let mut pieces = Vec::new();
        let mut rest = text.trim_start();
        while let Some(next) = rest.chars().next() {
            let (piece, length) = match FIELDS.iter().find(|(name, _)| rest.starts_with(name)) {
                Some((name, field)) => (*field, name.len()),
                None => (Piece::Character(next), next.len_utf8()),
            };
            pieces.push(piece);
            rest = rest[length..].trim_start();
        }
        Ok(Self(pieces))
    }
}

impl LinePattern {
    /// Looks for the pattern anywhere in a line. A pattern with no letters has to match the whole
    /// line.
    pub(super) fn read(&self, line: &str) -> Option<Fields> {
        let is_letter = |piece: &Piece| matches!(piece, Piece::Character(c) if c.is_alphabetic());
        if self.0.iter().any(is_letter) {
            return line.char_indices().find_map(|(start, _)| self.take(&mut &line[start..]));
        }
        let mut rest = line;
        let fields = self.take(&mut rest)?;
        rest.trim().is_empty().then_some(fields)
    }

    /// Matches the start of `text`, and leaves in it only what follows the match.
    fn take(&self, text: &mut &str) -> Option<Fields> {
        let mut round = None;
        let mut count = None;
        for piece in &self.0 {
            *text = text.trim_start();
            match *piece {
                Piece::Round => round = Some(take_number(text)?),
                Piece::Count => count = Some(take_number(text)?),
                Piece::OtherNumber => {
                    *text = text.trim_start_matches(|c| matches!(c, '0'..='9' | '.' | '-'));
                }
                Piece::Character(expected) => *text = text.strip_prefix(expected)?,
            }
        }
        Some(Fields { round, count: count? })
    }
}

/// Removes the digits from the start of `text`, and returns their number.
fn take_number(text: &mut &str) -> Option<u64> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    digits.parse().ok()
}
