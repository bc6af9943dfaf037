//! What `why` has found, as prose about one answer, as a table of every mistake, or as JSON.

mod json;
mod list;
mod prose;
mod words;

use coach::why::Finding;

use crate::Input;
use crate::text::BOLD;
pub use json::json;
pub(crate) use prose::explain;
pub use words::advice;

/// The findings for a person to read.
pub fn text(input: &Input, findings: &[Finding]) -> String {
    let mut text = String::new();
    // An answer to the user's own input means nothing here, so this has to be read first.
    if input.is_example {
        text +=
            &format!("{BOLD}This is about the built-in example, and not your own input.{BOLD:#}\n");
    }
    let has_answer = findings.iter().any(|finding| finding.answer.is_some());
    text + &if has_answer { explain(input, findings) } else { list::list(findings) }
}

/// Whether a report may show the right answer to the user's own input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spoilers {
    /// It may.
    Show,
    /// It may not.
    Hide,
}

impl Spoilers {
    /// The choice that `--no-spoilers` makes.
    pub fn hidden_if(is_hidden: bool) -> Self {
        if is_hidden { Self::Hide } else { Self::Show }
    }
}
