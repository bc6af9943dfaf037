//! The forgiving reader, on a list and on a grid.

use puzzle_core::{Fault, Format, InputError, Text};

const STEPS: Format = Format::list("step", &["e", "se", "sw", "w", "nw", "ne"], "a step");
const SEATS: Format = Format::grid(&["L", ".", "#"], "a cell", "floor is `.`");

fn tidy(format: Format, text: &str) -> Result<String, InputError> {
    format.tidy(&Text::new(text)?, &mut Vec::new())
}

#[test]
fn short_data_beside_a_comment_or_a_label_is_never_dropped() {
    let forms = [
        "_  # a first test",
        "_ // first",
        "_\t#first",
        "_ -- first",
        "_ (first)",
        "_ <- mine",
        "input = _",
        "input=_ # first",
        "rows = [\"_\",",
        "input = \"\"\"_",
        "Input: _ (first)",
        "1) _",
        "\"_\",",
        "=> _",
    ];
    let inputs = [(STEPS, "esew"), (STEPS, "e"), (SEATS, "L.L"), (SEATS, "#.#"), (SEATS, "###")];
    for (format, data) in inputs {
        for form in forms {
            let text = format!("{}\n{data}\n", form.replace('_', data));
            let error = tidy(format, &text).expect_err(&text);
            assert_eq!(error.position.unwrap().line, 1, "{text}");
        }
    }
}

#[test]
fn ordinary_titles_are_skipped() {
    let titles = [
        "new input",
        "new-input.txt",
        "we're testing",
        "my input (new)",
        "see below:",
        "input =",
        "# Last try",
        "## Seats",
        "# --- Day 11: Seating System ---",
        "// esew, L.L",
        "2020.",
        "Day 24 (part 1).",
        "level: easy",
    ];
    for (format, data) in [(STEPS, "esew\n"), (SEATS, "L.L\n")] {
        for title in titles {
            assert_eq!(tidy(format, &format!("{title}\n{data}")).expect(title), data);
        }
    }
}

#[test]
fn rich_text_is_named() {
    let error = tidy(SEATS, "{\\rtf1\\ansi\n\\f0 L.L\\\nLLL}").unwrap_err();
    assert!(matches!(error.fault, Fault::RichText), "{error}");
}

#[test]
fn a_token_of_any_length_is_named_when_it_is_cut_short() {
    let turns = Format::list("turn", &["left", "lean", "right"], "a turn");
    let fault = |text| tidy(turns, text).unwrap_err().fault.to_string();
    assert_eq!(fault("left\nle"), "`le` needs `an` or `ft` after it; expected a turn");
    assert!(fault("left\nrigt").starts_with("`rigt` is not a turn: `rig` needs `ht` after it"));
    assert!(fault("left\neft").starts_with("no turn starts with `e`"));
}
