//! The user's own description of a line, such as `Runde {round}: {count}`.

use std::str::FromStr;

/// Text with `{count}` in it, perhaps `{round}`, and `{}` for each other number.
#[derive(Clone, Debug)]
pub struct LinePattern(String);

impl FromStr for LinePattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match ["{count}", "{round}"].map(|field| text.matches(field).count()) {
            [1, 0 | 1] => Ok(Self(text.trim().into())),
            _ => Err("expected text with one {count} in it, as in 'Round {round}: {count}'"),
        }
    }
}

impl LinePattern {
    /// Returns a line's round and count. A pattern with no word in it has to match the whole line.
    pub(crate) fn read(&self, line: &str) -> Option<(Option<u64>, u64)> {
        let text = self.0.replace("{round}", "").replace("{count}", "");
        if !text.contains(char::is_alphabetic) {
            return self.read_start(line).filter(|(_, rest)| rest.is_empty()).map(|(read, _)| read);
        }
        line.char_indices().find_map(|(at, _)| self.read_start(&line[at..])).map(|(read, _)| read)
    }

    /// Matches the start of `line`, whatever its spaces, and returns the rest of it too.
    fn read_start<'a>(&self, mut line: &'a str) -> Option<((Option<u64>, u64), &'a str)> {
        let (mut pattern, mut round, mut count) = (self.0.as_str(), None, None);
        while let Some(next) = pattern.chars().next() {
            line = line.trim_start();
            let field = ["{round}", "{count}", "{}"].into_iter().find(|it| pattern.starts_with(it));
            let rest = match field {
                Some("{}") => line.trim_start_matches(|c| matches!(c, '0'..='9' | '.' | '-')),
                Some(_) => line.trim_start_matches(|c: char| c.is_ascii_digit()),
                None => line.strip_prefix(next)?,
            };
            let number = line[..line.len() - rest.len()].parse().ok();
            match field {
                Some("{round}") => round = Some(number?),
                Some("{count}") => count = number,
                _ => {}
            }
            (pattern, line) =
                (pattern[field.map_or(next.len_utf8(), str::len)..].trim_start(), rest);
        }
        Some(((round, count?), line.trim_end()))
    }
}
