//! What `why` has found, as prose about one answer, as a table of every mistake, or as JSON.

mod json;
mod list;
mod prose;
mod words;

use coach::why::Finding;
use console::input::Input;
use console::text::BOLD;
pub(crate) use json::json;
pub(crate) use prose::explain;
pub(crate) use words::advice;

/// The findings for a person to read.
pub(crate) fn text(input: &Input, findings: &[Finding]) -> String {
    let mut text = String::new();
    // This warning comes first, since the user may be asking about an answer to their own input.
    if input.is_example {
        text +=
            &format!("{BOLD}This is about the built-in example, and not your own input.{BOLD:#}\n");
    }
    let has_answer = findings.iter().any(|finding| finding.answer.is_some());
    text + &if has_answer { explain(input, findings) } else { list::list(findings) }
}
