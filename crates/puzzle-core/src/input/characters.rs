//! Shows a user's text in a message, although its characters may be invisible, misleading or harmful
//! to a terminal.

/// Whether a terminal would act on the character, or show nothing for it. The code points are the soft
/// hyphen, zero-width characters, line separators, and marks that change the direction of text.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// `text` with every control or invisible character written as an escape, such as `\u{1b}`.
///
/// ```
/// assert_eq!(puzzle_core::printable("a\tb\x1b"), r"a\tb\u{1b}");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Names a character so that it can be told from those that it looks like.
pub(crate) fn describe(c: char) -> String {
    let name = match c {
        '!'..='~' => return format!("`{c}`"),
        ' ' => return "a space".into(),
        '\t' => return "a tab".into(),
        '…' => "an ellipsis, which editors put for `...`",
        '·' | '•' | '․' | '。' => "a dot that is not `.`",
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' => "a zero-width space",
        '\u{feff}' => "a byte-order mark",
        '\u{370}'..='\u{3ff}' => "a Greek letter",
        '\u{400}'..='\u{52f}' => "a Cyrillic letter",
        '\u{ff01}'..='\u{ff5e}' => "a full-width form",
        _ if c.is_control() => "a control character",
        _ if c.is_whitespace() => "white space",
        _ if is_hidden(c) => "an invisible character",
        _ => "not ASCII",
    };
    let code = c as u32;
    if is_hidden(c) || c.is_whitespace() {
        format!("U+{code:04X} ({name})")
    } else {
        format!("`{c}` (U+{code:04X}, {name})")
    }
}
