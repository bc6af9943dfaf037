//! What a hall's text may not be, and the notes for what it may.

use day11_seats::{Fault, Hall, Note, Text};

#[test]
fn each_fault_is_named_where_it_stands() {
    let cases = [
        ("LLL\nLL\n", "line 2, column 3: this row has 2 cells, the rows above have 3"),
        ("L,L\nL,.,L\n", "line 2, column 5: this row has 3 cells, the rows above have 2"),
        ("LLL\nL\nL\nLLL", "line 2, column 2: this row has 1 cell,"),
        ("LL\r\r\nLX", "line 3, column 2: found `X`; expected `.` (floor), `L`"),
        ("L…L\nL...L", "line 1, column 2: found `…` (U+2026, an ellipsis"),
        ("L…L…L\nLLLLLLLLL", "line 1, column 2: found `…`"),
        ("…\nLLL", "line 1, column 1: found `…`"),
        ("LL\nL\u{200b}L", "line 2, column 2: found U+200B (a zero-width space)"),
        ("L LL\nLLLL", "line 1, column 2: a space inside a row"),
        ("L,L,LL\nL,L,L,L", "line 1, column 6: `,` inside a row"),
        ("L,,L\nL,,L", "line 1, column 2: an empty field"),
        ("L\t\tL\nL\t\tL", "line 1, column 2: an empty field"),
        ("L L   L\nL   L L", "line 1, column 4: an empty field or uneven spaces"),
        ("LL\n LL", "line 2, column 1: this row is indented differently"),
        (",L,L\nL,L,", "line 2, column 1: this row is indented differently"),
        ("LLK\nLLL", "line 1, column 3: found `K`"),
        ("TFT\nL.L", "line 1, column 1: found `T`"),
        ("Input: L.LL.LL.LL\nLLLLLLLLLL", "line 1, column 1: found `I`"),
        ("Input: L.L\nLLL", "line 1, column 1: found `I`"),
        ("```L.L\nLLL\n```", "line 1, column 1: found ```"),
        ("```\nLL\n```\nLL", "line 4, column 1: expected nothing after the closing fence"),
        ("LL\nThe end", "line 2, column 1: found `T`"),
        ("Only a title", "line 1, column 1: found `O`"),
        (" \n,\n", "the file is empty"),
        ("Please log in first.", "line 1, column 1: the site's log-in message"),
        ("500 Internal Server Error", "line 1, column 1: a web page or error reply"),
        ("<html><pre>\nLL\n", "line 1, column 1: a web page or error reply"),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Hall>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn what_is_skipped_or_assumed_gets_a_note() {
    let cases: [(&str, &[Note]); 5] = [
        ("\n#.\nL.\n\n", &[]),
        ("#.\n\n\nL.", &[Note::BlankLine { line: 2 }]),
        ("#,.\nL .", &[Note::Spaces { line: 2 }]),
        ("# Seats\n\n// by row\n#.\nL.", &[Note::Skipped { first: 1, last: 3 }]),
        (
            "```\n#.\nL.\n```",
            &[Note::Skipped { first: 1, last: 1 }, Note::Skipped { first: 4, last: 4 }],
        ),
    ];
    for (text, expected) in cases {
        let mut notes = Vec::new();
        let hall = Hall::parse(&Text::new(text).unwrap(), &mut notes).unwrap();
        assert_eq!((hall.to_string().as_str(), &notes[..]), ("#.\nL.\n", expected), "{text:?}");
    }
}

#[test]
fn a_hall_too_thin_and_long_for_the_bit_layouts_is_refused() {
    let error = "L".repeat((1 << 24) + 1).parse::<Hall>().unwrap_err();
    assert!(matches!(error.fault, Fault::OverLimit(_)), "{error}");
}
