//! Splits a line of a program's output into its words, its whole numbers and the part that it names.
//!
//! The code that looks for answers and for rounds works on these. The part's name is its *label*.
//!
//! ```text
//! line       Part 2: 2,208 live cells (12 ms)
//! part       Two
//! words      #, live, cell
//! numbers    2208
//! ```
//!
//! Times and fractions are left out, since they are never a count or an answer.

use std::borrow::Cow;
use std::ops::Range;

use puzzle_core::Part;

/// What stands for each number among a sentence's words.
pub(crate) const NUMBER: &str = "#";
/// What programs call a part. In `answer 2` the 2 may be the answer itself, so every word but `part`
/// names a part only if another number follows.
const PARTS: &str = "part p pt puzzle star task problem question answer solution result";
const TIME_UNITS: &str =
    "ns us µs μs ms s sec second millisecond milli microsecond nanosecond min minute";
/// What programs call a round, besides the day's own word for it.
pub(crate) const ROUND_WORDS: &str =
    "round day step generation gen iteration iter turn tick pass cycle";
/// The marks that end a phrase. A number is not beside a word in another phrase.
const PHRASE_ENDS: &str = ",;|()";

/// How much [`abridged`] keeps of each end of a line.
const KEPT_BYTES: usize = 500;

/// A line, or as much of it as is about one part.
#[derive(Debug, Default)]
pub(crate) struct Sentence {
    pub(crate) part: Option<Part>,
    /// The words in lower case and in the singular, with [`NUMBER`] for each of the numbers.
    pub(crate) words: Vec<String>,
    /// For each of the words, the first punctuation mark before it, or else a space.
    pub(crate) mark_before: Vec<char>,
    /// The whole numbers, apart from durations and the number of the part.
    pub(crate) numbers: Vec<i128>,
    /// For each of the numbers, what stands around it besides words.
    pub(crate) surroundings: Vec<Surroundings>,
}

/// What the punctuation and any label say about a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings {
    /// Whether it comes directly after the name of its part, as in `Part 1: 37`.
    pub(crate) follows_label: bool,
    /// Whether it comes anywhere after the name of its part.
    pub(crate) is_after_label: bool,
    /// Whether a colon or an equals sign introduces it.
    pub(crate) is_introduced: bool,
    /// Whether it is in round brackets that opened after another number, as the 5 in `37 (or 5)` is.
    pub(crate) is_in_remark: bool,
}

/// A word or a number.
struct Token<'a> {
    /// The spaces and marks before it.
    gap: &'a str,
    text: &'a str,
    is_negative: bool,
}

/// Splits a line into one sentence for each part that it names, or returns it as one sentence.
pub(crate) fn sentences(line: &str) -> Vec<Sentence> {
    let line = line.to_lowercase();
    let tokens = tokens(&line);
    let mut finished = Vec::new();
    let mut sentence = Sentence::default();
    let mut is_in_remark = false;
    // The index of the token after the latest label.
    let mut label_end = None;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if let Some(bracket) = token.gap.chars().rfind(|c| "()".contains(*c)) {
            // The brackets of `np.int64(37)` hold a value, and not a remark.
            let holds_typed_value = at > 0 && ends_type_name(&tokens[at - 1..]);
            is_in_remark = bracket == '(' && !sentence.numbers.is_empty() && !holds_typed_value;
        }
        if let Some(label) = part_label(&tokens[at..]) {
            if sentence.part.is_some() {
                finished.push(std::mem::take(&mut sentence));
                is_in_remark = false;
            }
            sentence.part = Some(label.part);
            at += label.length;
            label_end = Some(at);
        } else if token.is_word() {
            sentence.push(token, singular(token.text));
            at += 1;
        } else if at > 0 && ends_type_name(&tokens[at..]) {
            // The 64 in `np.int64(37)` is skipped.
            at += 1;
        } else if let Some(length) = time_length(&tokens[at..]) {
            at += length;
        } else {
            if let Some(number) = token.whole_number() {
                sentence.numbers.push(number);
                sentence.surroundings.push(Surroundings {
                    follows_label: label_end == Some(at) && !token.gap.contains(['(', '[', '{']),
                    is_after_label: label_end.is_some(),
                    is_introduced: token.gap.contains([':', '=']),
                    is_in_remark,
                });
                sentence.push(token, NUMBER);
            }
            at += 1;
        }
    }
    finished.push(sentence);
    finished
}

/// Whether `tokens` start with digits such as the 64 of `np.int64(37)`.
fn ends_type_name(tokens: &[Token]) -> bool {
    matches!(tokens, [digits, value, ..] if digits.gap.is_empty() && value.gap == "(" && !value.is_word())
}

/// If `tokens` start with a duration, such as `12,34 ms`, returns how many of them it takes.
fn time_length(tokens: &[Token]) -> Option<usize> {
    let has_decimal_comma = tokens.get(1).is_some_and(|next| next.gap == "," && !next.is_word());
    let unit_at = 1 + usize::from(has_decimal_comma);
    starts_with_time_unit(&tokens[unit_at..]).then_some(unit_at + 1)
}

fn starts_with_time_unit(tokens: &[Token]) -> bool {
    let [unit, rest @ ..] = tokens else { return false };
    // In `37 second 26`, `second` is no unit of time, but introduces the next number.
    let is_ordinal = unit.text == "second" && rest.iter().any(|token| !token.is_word());
    unit.follows_a_space() && is_among(TIME_UNITS, unit.text) && !is_ordinal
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

/// Drops a final `s`, except from a short word such as `is` or `has`.
fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.chars().count() > 2).unwrap_or(word)
}

/// The name of a part, at the start of some tokens.
struct Label {
    part: Part,
    /// How many tokens it takes.
    length: usize,
}

/// Reads a label such as `part 2`, `second star` or `first:`.
fn part_label(tokens: &[Token]) -> Option<Label> {
    let [head, next, rest @ ..] = tokens else { return None };
    let has_number = || rest.iter().any(|token| token.whole_number().is_some());
    let is_part_word = |word| word == "part" || (is_among(PARTS, word) && has_number());
    // After a colon, as in `first: 37` and `answer: 2`, a number is a value and names no part.
    let has_colon = next.gap.contains([':', '=']);

    if let "first" | "second" = head.text {
        let part = if head.text == "first" { Part::One } else { Part::Two };
        if has_colon && next.whole_number().is_some() {
            return Some(Label { part, length: 1 });
        }
        return is_part_word(next.text).then_some(Label { part, length: 2 });
    }
    let part = match next.text {
        "1" | "01" | "one" | "i" | "a" => Part::One,
        "2" | "02" | "two" | "ii" | "b" => Part::Two,
        _ => return None,
    };
    // In "the answer I got", `I` is an ordinary word.
    let is_prose = head.text != "part"
        && matches!(next.text, "i" | "a")
        && rest.first().is_some_and(Token::is_word);
    (is_part_word(head.text) && !has_colon && !is_prose).then_some(Label { part, length: 2 })
}

/// Splits a line into words and numbers.
fn tokens(mut line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(start) = line.find(|c: char| c.is_alphabetic() || c.is_ascii_digit()) {
        let (gap, rest) = line.split_at(start);
        let word_length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let length = if word_length > 0 { word_length } else { number_length(rest) };
        let (text, after) = rest.split_at(length);
        let is_negative = gap.strip_suffix('-').is_some_and(|before_dash| {
            // The dashes in `Day-1` and `--1` are not minus signs.
            let is_hyphen = before_dash.is_empty() && !tokens.is_empty();
            !is_hyphen && !before_dash.ends_with('-')
        });
        tokens.push(Token { gap, text, is_negative });
        line = after;
    }
    tokens
}

/// The length in bytes of the number that `text` starts with. `2,208`, `0.5`, `9e-05` and `0:00:01`
/// are one number each, but `3,51` and `1:37` are two.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(text);
    let is_clock = matches!(text.as_bytes()[length..], [b':', _, _, b':', ..]);
    loop {
        let digits_after = |mark: &str| text[length..].strip_prefix(mark).map_or(0, digits);
        let goes_on_after = |mark: &&str| match *mark {
            "," => digits_after(mark) == 3,
            ":" => is_clock && digits_after(mark) > 0,
            _ => digits_after(mark) > 0,
        };
        let Some(mark) = [",", ".", ":", "e-"].into_iter().find(goes_on_after) else {
            return length;
        };
        length += mark.len() + digits_after(mark);
    }
}

impl Sentence {
    /// Whether it is one number and no other word.
    pub(crate) fn is_bare_number(&self) -> bool {
        self.words == [NUMBER]
    }

    /// The indices of the words in the same phrase as the word at index `at`.
    pub(crate) fn phrase_around(&self, at: usize) -> Range<usize> {
        let opens_phrase = |&index: &usize| PHRASE_ENDS.contains(self.mark_before[index]);
        let start = (0..=at).rfind(opens_phrase).unwrap_or(0);
        start..(at + 1..self.words.len()).find(opens_phrase).unwrap_or(self.words.len())
    }

    /// Returns the index of the number that goes with the word at index `at`. That number is in the
    /// same phrase, at most `reach` words away, and not among the `taken` indices.
    pub(crate) fn number_beside(&self, at: usize, reach: usize, taken: &[usize]) -> Option<usize> {
        let Self { words, mark_before, .. } = self;
        let Range { start, end } = self.phrase_around(at);
        let is_number = |&index: &usize| words[index] == NUMBER;
        let is_free = |index: &usize| !taken.contains(index);
        let before = (start..at).rev().take(reach).find(is_number).filter(is_free);
        let after = (at + 1..end).take(reach).find(is_number).filter(is_free);
        let Some(before) = before else { return after };
        // A word between two numbers takes the later one, unless the phrase puts its numbers before
        // their words. The first sign of that is a phrase like `37 occupied 34 empty`.
        let ends_in_a_word = words[end - 1] != NUMBER && mark_before[at] == ' ';
        // The others are `5 rounds: 37` and `after 5 rounds 37`.
        let is_caption = before == start && mark_before.get(at + 1) == Some(&':');
        let follows_after = words[..before].last().is_some_and(|word| word == "after");
        if ends_in_a_word || is_caption || follows_after {
            Some(before)
        } else {
            after.or(Some(before))
        }
    }

    fn push(&mut self, token: &Token, word: &str) {
        self.words.push(word.into());
        self.mark_before.push(token.gap.trim().chars().next().unwrap_or(' '));
    }
}

impl Token<'_> {
    fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    fn follows_a_space(&self) -> bool {
        self.gap.trim().is_empty()
    }

    /// The token's value, if it is a whole number. `37.0` and `37.00` are, but `0.00` is taken for a
    /// time.
    fn whole_number(&self) -> Option<i128> {
        let (whole, fraction) = self.text.split_once('.').unwrap_or((self.text, "0"));
        let magnitude: i128 = whole.replace(',', "").parse().ok()?;
        let is_whole = fraction == "0" || (magnitude > 0 && fraction.bytes().all(|b| b == b'0'));
        is_whole.then_some(if self.is_negative { -magnitude } else { magnitude })
    }
}
