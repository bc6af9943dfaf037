//! Rust programs.

use super::Verdict::{NotBuilt, Right};
use super::{Work, check, grade_file};

const MANIFEST: &str = "[package]\nname = 'mine'\nedition = '2021'";

/// A program that counts the seats in the text that an expression gives.
fn counting(text: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {text}.matches('L').count()); }}")
}

#[test]
fn programs() {
    let from_stdin = counting("std::io::read_to_string(std::io::stdin()).unwrap()");
    let compiled_in = counting("include_str!(\"../input.txt\")");
    check(
        "",
        &[
            Work(Right("a.rs"), &[("a.rs", &format!("mod b;\n{from_stdin}")), ("b.rs", "")]),
            Work(Right("src/main.rs"), &[("Cargo.toml", MANIFEST), ("src/main.rs", &compiled_in)]),
            Work(NotBuilt("error[E0425]"), &[("a.rs", "fn main() { unknown() }")]),
        ],
    );
}

#[test]
fn an_input_that_is_compiled_in_may_lie_above_the_file() {
    let program = counting("include_str!(\"../11.txt\")");
    let row = grade_file("", "day/a.rs", &[("day/a.rs", &program), ("11.txt", "L\n")]);
    assert_eq!(row["outcome"], "right", "{row}");
}
