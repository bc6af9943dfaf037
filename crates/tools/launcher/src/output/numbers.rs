//! Separates the numbers in a program's output from the rest of it. The launcher compares both between
//! runs, to learn whether a program has read its input. Which number is the answer is not decided here.

/// The whole numbers in the text, such as `37` and `37.0`. A number such as `0.25` is left out, since
/// it is most likely a time. Signs are ignored.
pub fn whole_numbers(text: &str) -> Vec<i128> {
    let pieces = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    // A dot at either end is punctuation. A piece that is empty or still has a dot does not parse.
    let trimmed = pieces.map(|piece| piece.trim_end_matches(".0").trim_matches('.'));
    trimmed.filter_map(|piece| piece.parse().ok()).collect()
}

/// The text with all of its digits left out.
pub fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}
