//! Decoding, line ends and positions.

use std::io;

use grid_core::Grid;
use puzzle_core::{Fault, InputError, Line, Text};

fn place(error: &InputError) -> (usize, usize) {
    let position = error.position.as_ref().unwrap();
    (position.line, position.column)
}

#[test]
fn every_encoding_gives_the_same_text() {
    let marked = "\u{feff}é 𝄞\r\n\r\nb";
    let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.into(), little, big] {
        assert_eq!(Text::decode(bytes).unwrap().as_str(), "é 𝄞\n\nb");
    }
}

#[test]
fn lines_are_numbered_as_saved() {
    let text = Text::new("a\r\nb\rc\n\nd\r\r\ne\r").unwrap();
    let lines: Vec<_> = text.lines().map(|line| (line.number, line.text)).collect();
    assert_eq!(lines, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d"), (7, "e")]);
}

#[test]
fn bytes_that_are_not_text_are_refused_where_they_stand() {
    let error = Text::decode(b"ab\r\n\xC3\xA9\x85".into()).unwrap_err();
    assert!(matches!(error.fault, Fault::Encoding("UTF-8")));
    assert_eq!(place(&error), (2, 2));

    let error = Text::decode(b"a\r\0b".into()).unwrap_err();
    assert!(matches!(error.fault, Fault::Binary));
    assert_eq!(place(&error), (2, 1));

    for broken in [&b"\xFF\xFEa\0\x00\xD8b\0"[..], b"\xFF\xFEa\0b"] {
        let error = Text::decode(broken.into()).unwrap_err();
        assert!(matches!(error.fault, Fault::Encoding("UTF-16")));
        assert_eq!(place(&error), (1, 2));
    }
}

#[test]
fn an_endless_stream_is_refused_at_the_limit() {
    let error = Text::from_reader(io::repeat(b'L')).unwrap_err();
    assert_eq!(error.to_string(), "the input is over the limit of 128 MiB");
}

#[test]
fn missing_files_and_folders_are_named() {
    let error = Text::read("no\x1bfile").unwrap_err();
    assert!(error.to_string().starts_with(r"no\u{1b}file: cannot read it"), "{error}");
    assert!(matches!(Text::read(".").unwrap_err().fault, Fault::Folder));
}

#[test]
fn a_message_trims_a_long_line_and_keeps_the_caret_under_its_character() {
    let text = format!("{}\t\x07é{}", "a".repeat(5000), "b".repeat(5000));
    let error = Line { number: 3, text: &text }.error(5002, Fault::Expected("more".into()));
    let message = error.to_string();
    let lines: Vec<&str> = message.lines().collect();
    assert_eq!(lines[0], "line 3, column 5003: expected more");
    assert!(lines[1].len() < 140 && lines[1].contains(r"a\t\u{7}éb"), "{message}");
    assert_eq!(lines[1].chars().position(|c| c == 'é'), lines[2].find('^'));
}

#[test]
fn the_caret_allows_for_wide_characters_and_the_excerpt_fits_80_columns() {
    let shown = |text: &str, offset| {
        let error = Line { number: 1, text }.error(offset, Fault::Empty);
        error.to_string().lines().skip(1).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(shown("座席e\u{301}x", 9), ["  | 座席e\u{301}x", "  |      ^"]);
    assert_eq!(shown(&"a".repeat(500), 250)[0].chars().count(), 80);
}

#[test]
fn utf_32_is_named_in_either_byte_order() {
    for unit in [u32::to_le_bytes, u32::to_be_bytes] {
        let bytes = "\u{feff}L.L".chars().flat_map(|c| unit(c.into())).collect();
        assert!(Text::decode(bytes).unwrap_err().to_string().contains("UTF-32"));
    }
}

#[test]
fn a_ragged_row_is_refused_at_its_line_as_saved() {
    let refusal = |text| Text::new(text).unwrap().parse::<Grid<char>>().unwrap_err();
    let error = refusal("é.\r\r\n..\r\néé#\r\n");
    assert!(matches!(error.fault, Fault::RowLength { found: 3, expected: 2 }), "{error}");
    assert_eq!(place(&error), (4, 3));
    assert_eq!(place(&refusal("..\n\n..")), (2, 1));
    assert!(matches!(refusal(" \n\n").fault, Fault::Empty));
}
