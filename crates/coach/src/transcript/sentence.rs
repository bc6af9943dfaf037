//! Splits a line into its words, its whole numbers and the part that it names.

use std::borrow::Cow;

use puzzle_core::Part;

/// What programs call a part. `answer 2` may be an answer, so all but `part` need a further number.
const PARTS: &str = "part p pt puzzle star task problem answer solution result";
const TIME_UNITS: &str =
    "ns us µs μs ms s sec second millisecond milli microsecond nanosecond min minute";
const TIME_LABELS: &str = "time elapsed took duration runtime ns ms";
/// Digits that follow one of these directly are a part of its name, as in `float64`.
const TYPE_NAMES: &str = "float int uint utf python";

/// How much [`abridged`] keeps of each end of a line.
const KEPT_BYTES: usize = 500;

/// A line, or as much of it as is about one part.
#[derive(Debug, Default)]
pub(crate) struct Sentence {
    pub(crate) part: Option<Part>,
    /// The words in lower case and in the singular, with `#` for each of the numbers.
    pub(crate) words: Vec<String>,
    /// For each of the words, the punctuation mark before it, or else a space.
    pub(crate) marks: Vec<char>,
    /// The whole numbers, apart from durations and the number of the part.
    pub(crate) numbers: Vec<i128>,
}

struct Token<'a> {
    /// The spaces and marks before it.
    gap: &'a str,
    text: &'a str,
    is_negative: bool,
}

/// Splits a line into one sentence for each part that it names, or returns it as one sentence.
pub(crate) fn sentences(line: &str) -> Vec<Sentence> {
    let line = line.to_lowercase();
    let (tokens, mut at) = (tokens(&line), 0);
    let (mut finished, mut sentence) = (Vec::new(), Sentence::default());
    // Whether the phrase so far announces a time, as `time taken` does.
    let mut is_timing = false;
    while let Some(token) = tokens.get(at) {
        if let Some(part) = part_label(&tokens[at..]) {
            finished.extend(sentence.part.is_some().then(|| std::mem::take(&mut sentence)));
            sentence.part = Some(part);
            is_timing &= token.follows_a_space();
            at += 2;
        } else if token.is_word() {
            is_timing = (is_timing && token.follows_a_space()) || is_among(TIME_LABELS, token.text);
            sentence.push(token, singular(token.text));
            at += 1;
        } else if let Some(length) = time_length(&tokens[at..], std::mem::take(&mut is_timing)) {
            at += length;
        } else {
            if let Some(number) = token.whole_number() {
                sentence.numbers.push(number);
                sentence.push(token, "#");
            }
            at += 1;
        }
    }
    finished.push(sentence);
    finished
}

/// If `tokens` start with a duration, such as `12,34 ms`, returns how many of them it takes.
fn time_length(tokens: &[Token], is_announced: bool) -> Option<usize> {
    let has_decimal_comma = tokens.get(1).is_some_and(|next| next.gap == "," && !next.is_word());
    let digits = 1 + usize::from(has_decimal_comma);
    let is_unit = |next: &Token| next.follows_a_space() && is_among(TIME_UNITS, next.text);
    let has_unit = tokens.get(digits).is_some_and(is_unit);
    (is_announced || has_unit).then_some(digits + usize::from(has_unit))
}

/// Returns the line, or only its two ends if it is far too long to be a count or an answer.
pub(crate) fn abridged(line: &str) -> Cow<'_, str> {
    if line.len() <= 2 * KEPT_BYTES {
        return line.into();
    }
    let [head, tail] = [KEPT_BYTES, line.len() - KEPT_BYTES].map(|at| line.floor_char_boundary(at));
    format!("{} … {}", &line[..head], &line[tail..]).into()
}

/// Whether `word` is in a list that has spaces between its words, plurals aside.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    let word = singular(word);
    // The search for a substring rejects most words, and is much faster than splitting the list.
    word.starts_with(char::is_alphabetic)
        && list.contains(word)
        && list.split(' ').any(|listed| listed.starts_with(word) && singular(listed) == word)
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.chars().count() > 2).unwrap_or(word)
}

fn part_label(tokens: &[Token]) -> Option<Part> {
    let [name, number, rest @ ..] = tokens else { return None };
    // In "the answer I got", `I` is an ordinary word.
    let is_prose = matches!(number.text, "i" | "a") && rest.first().is_some_and(Token::is_word);
    let has_answer = || !is_prose && rest.iter().any(|token| token.whole_number().is_some());
    let is_label = is_among(PARTS, name.text)
        && !number.gap.contains([':', '='])
        && (name.text == "part" || has_answer());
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
        let has_digits = word == 0 || is_among(TYPE_NAMES, &rest[..word]);
        let digits = if has_digits { number_length(&rest[word..]) } else { 0 };
        let (text, after) = rest.split_at(word + digits);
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

/// `2,208`, `0.5`, `9e-05` and `0:00:01` are one number each, but `3,51` and `1:37` are two.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_clock = text.as_bytes()[digits(text)..]
        .get(..4)
        .is_some_and(|next| next[0] == b':' && next[3] == b':');
    let mut length = digits(text);
    while length > 0 {
        let after = |mark: &str| {
            Some(digits(text[length..].strip_prefix(mark)?)).filter(|&digits| digits > 0)
        };
        length += match (after(","), after(".").or(after(":").filter(|_| is_clock)), after("e-")) {
            (Some(digits @ 3), ..) | (_, Some(digits), _) => 1 + digits,
            (.., Some(digits)) => 2 + digits,
            _ => break,
        };
    }
    length
}

impl Sentence {
    fn push(&mut self, token: &Token, word: &str) {
        self.words.push(word.into());
        self.marks.push(token.gap.trim().chars().next().unwrap_or(' '));
    }
}

impl Token<'_> {
    fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    fn follows_a_space(&self) -> bool {
        self.gap.trim().is_empty()
    }

    /// `37.0` and `37.00` are whole numbers, but `0.00` is taken for a time.
    fn whole_number(&self) -> Option<i128> {
        let (whole, fraction) = self.text.split_once('.').unwrap_or((self.text, "0"));
        let magnitude: i128 = whole.replace(',', "").parse().ok()?;
        let is_whole = fraction == "0" || (magnitude > 0 && fraction.bytes().all(|b| b == b'0'));
        is_whole.then_some(if self.is_negative { -magnitude } else { magnitude })
    }
}
