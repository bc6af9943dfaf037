//! Separates the numbers in a program's output from the rest of it.

/// The whole numbers in the text, such as `37` and `37.0`. A number such as `0.25` is left out, since
/// it is most likely a time.
pub fn whole_numbers(text: &str) -> Vec<i128> {
    let numbers =
        text.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|run| !run.is_empty());
    numbers.flat_map(|number| number.trim_end_matches(".0").trim_matches('.').parse()).collect()
}

/// The text with all of its digits left out.
pub fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}
