//! The `why` command: from a rejected answer to what may be behind it.

use coach::why::Finding;
use puzzle_core::Error;

use crate::cli::Question;
use crate::input::Source;
use crate::output::console::{self, Status};
use crate::output::progress::with_bar;
use crate::output::{findings, json};
use crate::solve::parts;

pub(crate) fn why(question: &Question) -> Result<Status, Error> {
    let &Question { day: entry, ref input, part, answer, json } = question;
    let source = Source::choose(entry, input);
    let found = source.load(entry).map_err(Error::from).and_then(|loaded| {
        with_bar(None, |options| coach::why::why(&loaded.subject(options), parts(part), answer))
    });
    if let (Err(error), true) = (&found, json) {
        console::print(&json::refusal(entry, &source, error))?;
    }
    let found = found?;
    findings::note_untried(&found);
    match answer {
        _ if json => console::print(&json::why(entry, &source, answer, &found)),
        Some(answer) => {
            console::say(&findings::explain(entry, found.iter().map(|finding| (answer, finding))))
        }
        None => console::say(&findings::list(&found)),
    }?;
    let is_wrong = answer.is_some() && !found.iter().any(Finding::is_right);
    Ok(if is_wrong { Status::Mismatch } else { Status::Success })
}
