//! The ways in which one input can be saved: with LF or CRLF, a final newline or none, and so on.
//! Many programs read only one of these forms correctly, so the grader has to choose the form in which
//! it gives a program its input.

use puzzle_core::Text;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How a text file is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileForm {
    /// Whether it starts with a byte-order mark.
    pub has_byte_order_mark: bool,
    /// Whether its lines end in CRLF, as on Windows.
    pub has_crlf: bool,
    /// How many line ends follow its last character.
    pub final_newlines: usize,
}

impl FileForm {
    /// The form in which the puzzle's site gives an input.
    pub const PLAIN: Self = Self { has_byte_order_mark: false, has_crlf: false, final_newlines: 1 };

    /// The forms that programs are written for, the commonest first.
    pub const USUAL: [Self; 4] = [
        Self::PLAIN,
        Self { final_newlines: 0, ..Self::PLAIN },
        Self { has_crlf: true, final_newlines: 0, ..Self::PLAIN },
        Self { has_crlf: true, ..Self::PLAIN },
    ];

    /// The form in which this file is saved.
    pub fn of(file: &[u8]) -> Self {
        let ending = file.iter().rev().take_while(|byte| b"\r\n".contains(byte));
        Self {
            has_byte_order_mark: file.starts_with(BYTE_ORDER_MARK.as_bytes()),
            has_crlf: file.contains(&b'\r'),
            final_newlines: ending.filter(|&&byte| byte == b'\n').count(),
        }
    }

    /// The same text, saved in this form. A file that is not text is returned as it is.
    pub fn apply(self, file: &[u8]) -> Vec<u8> {
        let Ok(text) = Text::decode(file.into()) else { return file.into() };
        // Decoding has removed any byte-order mark, and turned each line end into LF.
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let lines = text.as_str().trim_end_matches('\n');
        let saved = format!("{mark}{lines}{}", "\n".repeat(self.final_newlines));
        saved.replace('\n', if self.has_crlf { "\r\n" } else { "\n" }).into()
    }
}

/// The file's text in the plain form.
pub fn plain_text(file: &[u8]) -> String {
    String::from_utf8_lossy(&FileForm::PLAIN.apply(file)).into()
}
