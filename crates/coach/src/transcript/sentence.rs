//! A line as its words, its whole numbers and the part that it names.

use std::borrow::Cow;

use puzzle_core::Part;

/// What programs call a part. All but the first may also stand before an answer that is 1 or 2.
const PARTS: &str = "part p pt puzzle star task problem answer solution result";
const TIME_UNITS: &str =
    "ns us µs μs ms s sec second millisecond milli microsecond nanosecond min minute";
const TIME_LABELS: &str = "time elapsed took duration runtime ns ms";

const KEPT_BYTES: usize = 500;

/// A line, or as much of it as is about one part.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Sentence {
    pub(crate) part: Option<Part>,
    /// In the singular, with `#` for each of the numbers.
    pub(crate) words: Vec<String>,
    /// The whole numbers that are neither times nor the part's.
    pub(crate) numbers: Vec<i128>,
}

struct Token<'a> {
    /// The spaces and marks before it.
    gap: &'a str,
    text: &'a str,
    is_negative: bool,
}

/// The line's sentences: one, or one for each part that it names.
pub(crate) fn sentences(line: &str) -> Vec<Sentence> {
    let line = line.to_lowercase();
    let (tokens, mut at) = (tokens(&line), 0);
    let (mut finished, mut sentence) = (Vec::new(), Sentence::default());
    // Whether the phrase so far announces a time, as `time taken` does.
    let mut is_timing = false;
    while let Some(token) = tokens.get(at) {
        let is_word = token.text.starts_with(char::is_alphabetic);
        is_timing &= !is_word || token.gap.trim().is_empty();
        if let Some(part) = part_label(&tokens[at..]) {
            finished.extend(sentence.part.is_some().then(|| std::mem::take(&mut sentence)));
            sentence.part = Some(part);
            at += 2;
        } else if is_word {
            is_timing |= is_among(TIME_LABELS, token.text);
            sentence.words.push(singular(token.text).into());
            at += 1;
        } else {
            let is_unit =
                |next: &Token| next.gap.trim().is_empty() && is_among(TIME_UNITS, next.text);
            let has_unit = tokens.get(at + 1).is_some_and(is_unit);
            if let Some(number) = token.whole_number().filter(|_| !is_timing && !has_unit) {
                sentence.numbers.push(number);
                sentence.words.push("#".into());
            }
            is_timing = false;
            at += 1 + usize::from(has_unit);
        }
    }
    finished.push(sentence);
    finished
}

/// A line, or only its two ends if it is so long that it must be a dump of something else.
pub(crate) fn abridged(line: &str) -> Cow<'_, str> {
    if line.len() <= 2 * KEPT_BYTES {
        return line.into();
    }
    let [head, tail] = [KEPT_BYTES, line.len() - KEPT_BYTES].map(|at| line.floor_char_boundary(at));
    format!("{} … {}", &line[..head], &line[tail..]).into()
}

/// Whether `word` is in a list that has spaces between its words, plurals aside.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| singular(listed) == singular(word))
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.chars().count() > 2).unwrap_or(word)
}

fn part_label(tokens: &[Token]) -> Option<Part> {
    let [name, number, rest @ ..] = tokens else { return None };
    let is_label = is_among(PARTS, name.text)
        && !number.gap.contains([':', '='])
        && (name.text == "part" || rest.iter().any(|token| token.whole_number().is_some()));
    match number.text {
        "1" | "01" | "one" | "i" | "a" if is_label => Some(Part::One),
        "2" | "02" | "two" | "ii" | "b" if is_label => Some(Part::Two),
        _ => None,
    }
}

fn tokens(mut line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(start) = line.find(|c: char| c.is_alphabetic() || c.is_ascii_digit()) {
        let (gap, rest) = line.split_at(start);
        let word = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let (text, after) = rest.split_at(if word > 0 { word } else { number_length(rest) });
        // The dashes in `Day-1` and `--1` are no signs.
        let stands_apart =
            |before: &str| !before.ends_with('-') && (tokens.is_empty() || !before.is_empty());
        tokens.push(Token {
            gap,
            text,
            is_negative: gap.strip_suffix('-').is_some_and(stands_apart),
        });
        line = after;
    }
    tokens
}

/// A number runs on through `2,208`, `0.5`, `9e-05` and `0:00:01`, but not `3,51` or `1:37`.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_clock = text.as_bytes()[digits(text)..]
        .get(..4)
        .is_some_and(|next| next[0] == b':' && next[3] == b':');
    let mut length = digits(text);
    loop {
        let after = |mark: &str| {
            Some(digits(text[length..].strip_prefix(mark)?)).filter(|&digits| digits > 0)
        };
        length += match (after(","), after(".").or(after(":").filter(|_| is_clock)), after("e-")) {
            (Some(digits @ 3), ..) | (_, Some(digits), _) => 1 + digits,
            (.., Some(digits)) => 2 + digits,
            _ => return length,
        };
    }
}

impl Token<'_> {
    fn whole_number(&self) -> Option<i128> {
        let magnitude: i128 = self.text.replace(',', "").parse().ok()?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }
}
