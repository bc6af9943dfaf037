//! Parses the names of the days' crates, and finds them in the runner's manifest. The build script
//! shares this file.

/// The number and the words in `dayNN-some-words`, or in `dayNN`, which has none.
pub(crate) fn split(name: &str) -> Option<(u8, &str)> {
    let name = name.strip_prefix("day")?;
    let (digits, words) = name.split_once('-').unwrap_or((name, ""));
    Some((digits.parse().ok()?, words))
}

/// The number and the name of each day among the dependencies in the runner's manifest.
///
/// It looks only at the names that start lines, which spares the first build a TOML parser.
pub(crate) fn linked(manifest: &str) -> Vec<(u8, &str)> {
    let mut days = Vec::new();
    let mut section = "";
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            section = line;
        }
        let dependency = match line.strip_prefix("[dependencies.") {
            // Packaging rewrites each dependency as a table of its own.
            Some(rest) => rest,
            None if section.starts_with("[dependencies]") => line,
            None => continue,
        };
        let name = dependency.split([' ', '=', '.', ']']).next().unwrap_or_default();
        if let Some((number, _)) = split(name) {
            days.push((number, name));
        }
    }
    days
}
