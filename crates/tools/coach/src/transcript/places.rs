//! Gives every number in a run's output some *places*, by which it can be found again in another run.
//!
//! `grade` uses them to ask whether some other number than the stated answer is right in every run.
//! A place is a context, and a position among the numbers that have that context:
//!
//! ```text
//! Round 1: 71
//! Taken: 37, left: 34     37 is the second number from the end of the output,
//! Done                    the last in a line that opens with `Taken:`, and so on
//! ```
//!
//! Words are only compared and never interpreted, so places work in any language. A right number in
//! some place is never enough to pass a program. It only shows that the program may mean another
//! number than the one it states.

use std::collections::HashMap;

use itertools::Itertools;

use super::answers::Printed;
use super::sentence::abridged;
use super::series::fingerprint;

/// How many characters before a number are its key, as `'#':` is for the 37 in `{'L': 34, '#': 37}`.
const KEY_LENGTH: usize = 4;
/// Of the numbers with one context, only this many from each end are listed by [`Places::all`].
const MAX_STEPS: usize = 128;
/// The marks that may stand between a number's thousands, in one country or another.
const THOUSANDS_MARKS: [char; 7] = [',', '.', '\'', '_', ' ', '\u{a0}', '\u{202f}'];

/// Where a number stands, in terms that mean the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    /// How many numbers with the same context come after it, or before it if `is_from_start`.
    steps: usize,
    is_from_start: bool,
    /// The fingerprint of its [`Digits`] and its [`Context`].
    context: u64,
}

/// How digits are joined into numbers. `2,126` may be one number or two, so both are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Digits {
    Separate,
    InThousands,
}

/// What the numbers that share a context have in common.
#[derive(Hash)]
enum Context<'a> {
    /// Nothing: every number in the output has this context.
    Anywhere,
    /// Their lines have this text before them, other numbers aside.
    Opening(&'a str),
    /// These characters come directly before them.
    Key(&'a str),
    /// The line after theirs starts with this word.
    BeforeLine(&'a str),
}

/// A number, and the index of its line.
#[derive(Clone, Copy)]
struct Found {
    value: i128,
    line: usize,
}

/// The numbers in one run's output.
pub(crate) struct Places {
    lines: Vec<String>,
    by_context: HashMap<u64, Vec<Found>>,
}

impl Places {
    pub(crate) fn in_output(output: &str) -> Self {
        let lines = output.lines().map(|line| abridged(line.trim()).into_owned()).collect_vec();
        let mut by_context: HashMap<u64, Vec<Found>> = HashMap::new();
        for (index, line) in lines.iter().enumerate() {
            let next_line = lines.get(index + 1).map_or("", String::as_str);
            let next_word =
                next_line.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
            for digits in [Digits::Separate, Digits::InThousands] {
                let mut opening = String::new();
                for (text_before, value) in numbers(line, digits) {
                    opening += text_before;
                    let contexts = [
                        Context::Anywhere,
                        Context::Opening(&opening),
                        Context::Key(key(text_before)),
                        Context::BeforeLine(next_word.unwrap_or_default()),
                    ];
                    for context in contexts {
                        let alike = by_context.entry(fingerprint((digits, context))).or_default();
                        alike.push(Found { value, line: index });
                    }
                }
            }
        }
        Self { lines, by_context }
    }

    /// The number in a place.
    pub(crate) fn value_at(&self, place: Place) -> Option<i128> {
        Some(self.find(place)?.value)
    }

    /// The number in a place, with its line.
    pub(crate) fn answer_at(&self, place: Place) -> Option<Printed> {
        let Found { value, line } = self.find(place)?;
        Some(Printed::with_value(&self.lines[line], line + 1, value))
    }

    /// Every place with its number, in no particular order.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Place, i128)> {
        let places = self.by_context.iter().flat_map(|(&context, alike)| {
            let positions = (0..alike.len().min(MAX_STEPS)).cartesian_product([false, true]);
            positions.map(move |(steps, is_from_start)| Place { steps, is_from_start, context })
        });
        places.filter_map(|place| Some((place, self.value_at(place)?)))
    }

    fn find(&self, place: Place) -> Option<Found> {
        let mut alike = self.by_context.get(&place.context)?.iter().copied();
        if place.is_from_start { alike.nth(place.steps) } else { alike.nth_back(place.steps) }
    }
}

/// Whether `value` is any of the numbers in some output. This is much quicker than finding its places.
pub(crate) fn has_number(output: &str, value: i128) -> bool {
    let is_in = |line, digits| numbers(line, digits).any(|(_, number)| number == value);
    output
        .lines()
        .rev()
        .any(|line| is_in(line, Digits::Separate) || is_in(line, Digits::InThousands))
}

/// The numbers of a line, without their signs, each with the text since the one before it.
fn numbers(mut line: &str, digits: Digits) -> impl Iterator<Item = (&str, i128)> {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    std::iter::from_fn(move || {
        let (text_before, text) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
        // `line` moves past the number: its first digits, and then any groups of three.
        line = &text[count_digits(text)..];
        while digits == Digits::InThousands
            && let Some(group) = line.strip_prefix(THOUSANDS_MARKS)
            && count_digits(group) == 3
        {
            line = &group[3..];
        }
        let all_digits = text[..text.len() - line.len()].chars().filter_map(|c| c.to_digit(10));
        let append =
            |value: i128, digit: u32| value.saturating_mul(10).saturating_add(digit.into());
        Some((text_before, all_digits.fold(0, append)))
    })
}

/// The last [`KEY_LENGTH`] characters before a number, without the spaces just before it.
fn key(text_before: &str) -> &str {
    let text = text_before.trim_end();
    let start = text.char_indices().nth_back(KEY_LENGTH - 1).map_or(0, |(start, _)| start);
    &text[start..]
}
