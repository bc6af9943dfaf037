//! The names of the days' crates. The build script shares this file.

/// The number and the words in `dayNN-some-words`, or in `dayNN`, which has none.
pub(crate) fn split(name: &str) -> Option<(u8, &str)> {
    let name = name.strip_prefix("day")?;
    let (digits, words) = name.split_once('-').unwrap_or((name, ""));
    Some((digits.parse().ok()?, words))
}

/// The number and the name of each day among the dependencies in the runner's manifest.
pub(crate) fn linked(manifest: &str) -> Vec<(u8, &str)> {
    let (mut days, mut section) = (Vec::new(), "");
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            section = line;
        }
        // Packaging rewrites each dependency as a table of its own.
        let key = line
            .strip_prefix("[dependencies.")
            .or(section.starts_with("[dependencies]").then_some(line));
        let name = key.and_then(|key| key.split([' ', '=', '.', ']']).next());
        days.extend(name.and_then(|name| Some((split(name)?.0, name))));
    }
    days
}
