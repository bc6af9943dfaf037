//! What a list of walks may not be.

use day24_lobby::{EXAMPLE, Floor, Text};

#[test]
fn each_fault_is_named_where_it_stands() {
    let cases = [
        ("e\nnwn\nw", "line 2, column 3: `n` needs `e` or `w` after it; expected `e`, `se`,"),
        ("e\nes", "line 2, column 2: `s` needs `e` or `w` after it"),
        ("e\nenne", "line 2, column 2: `nn` is not a step"),
        ("e w\nn e", "line 2, column 1: `n` needs `e` or `w` after it"),
        ("e\nesew nwse", "line 2, column 5: a space inside a row"),
        ("e\nnеw", "line 2, column 2: found `е` (U+0435, a Cyrillic letter)"),
        ("esxw\nw", "line 1, column 3: found `x`"),
        ("x\nw", "line 1, column 1: found `x`"),
        ("Walk 1 is e,se,sw,w,nw\nw", "line 1, column 2: found `a`"),
        ("", "the file is empty"),
        ("404 Not Found", "line 1, column 1: a web page or error reply"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Floor>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

/// The fast parser carries its state from each 64 bytes to the next.
#[test]
fn a_cut_step_or_a_blank_line_is_seen_at_any_offset() {
    for length in 1..140 {
        let walk = "e".repeat(length);
        for cut in ["n", "s\ne", "nse"] {
            let error = format!("{walk}{cut}").parse::<Floor>().unwrap_err();
            assert_eq!(error.position.unwrap().column, length + 1);
        }
        assert_eq!(format!("{walk}\n\nw").parse::<Floor>().unwrap().count(), 2);
    }
}

#[test]
fn an_input_pasted_twice_gets_a_note() {
    for (copies, expected) in [(1, 0), (2, 1)] {
        let mut notes = Vec::new();
        Floor::parse(&Text::new(&EXAMPLE.repeat(copies)).unwrap(), &mut notes).unwrap();
        let undone = notes.iter().filter(|note| note.to_string().contains("every flip was undone"));
        assert_eq!(undone.count(), expected);
    }
}
