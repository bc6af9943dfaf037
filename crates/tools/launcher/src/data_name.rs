//! Tells the name of a data file from one that means something to a toolchain.

use std::path::Path;

const DATA_EXTENSIONS: [&str; 5] = ["txt", "in", "input", "dat", "data"];

/// Whether a puzzle's input could well have this name, as with `day11.txt` or `input`. Of the loose
/// files among a class's submissions, only these are copied to every student. One student's
/// `collections.py` or `Makefile` would otherwise take the place of what everyone else uses.
pub fn is_data_name(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => {
            DATA_EXTENSIONS.iter().any(|usual| extension.eq_ignore_ascii_case(usual))
        }
        None => !path.to_string_lossy().to_lowercase().ends_with("makefile"),
    }
}
