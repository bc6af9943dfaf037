//! Tells a student's own source files from what tools and editors put among them, so that the
//! search for the program does not pick a library or a test.
//!
//! [`own_files`] leaves out what is never the student's code, such as `node_modules`. Among the rest,
//! [`is_set_aside`] marks what is seldom the program, such as `test_seats.py`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use crate::scratch::MAX_COPY_ENTRIES;
use crate::scratch::left_out::{is_generated, is_hidden};

/// The names of files and folders that never hold a student's code.
const GENERATED: &[&str] = &[
    "CMakeFiles",
    "Gruntfile.js",
    "conftest.py",
    "gulpfile.js",
    "module-info.java",
    "node_modules",
    "obj",
    "package-info.java",
    "site-packages",
];
/// How the names of settings and of bundled scripts end.
const GENERATED_ENDINGS: &[&str] = &[".config.js", ".config.mjs", ".config.cjs", ".min.js"];
/// A folder with one of these is generated documentation.
const DOCUMENTATION_MARKS: &[&str] = &["element-list", "package-list", "doxygen.css"];
/// The names of what is usually build output or packaging, though a program may be there.
const UNLIKELY: &[&str] =
    &["__init__.py", "bin", "build", "coverage", "dist", "docs", "out", "setup.py", "target"];
/// Test runners look for names that start or end with one of these words.
const TEST_WORDS: &[&str] = &["test", "tests", "spec", "unittest", "unittests"];

/// The files in and below a folder that are neither hidden nor generated, the shallowest first. If
/// `path` is a file, it is returned alone.
pub(crate) fn own_files(path: &Path) -> Vec<PathBuf> {
    // A folder's own files come before its folders, so the limit never leaves those at the top out.
    let walk = WalkDir::new(path)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()));
    let own = walk.into_iter().filter_entry(|entry| entry.depth() == 0 || is_own(entry.path()));
    let files = own.flatten().take(MAX_COPY_ENTRIES).filter(|entry| entry.path().is_file());
    files.sorted_by_key(|entry| entry.depth()).map(|entry| entry.into_path()).collect()
}

fn is_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_made_by_tool = GENERATED.contains(&&*name)
        || GENERATED_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || DOCUMENTATION_MARKS.iter().any(|mark| path.join(mark).exists())
        || is_generated(path, Path::exists);
    !is_made_by_tool && !is_hidden(path)
}

/// Whether the file's path within `submission` marks it as a test or as build output. Such a file is
/// taken for the program only if no other can be.
pub(super) fn is_set_aside(file: &Path, submission: &Path) -> bool {
    let Ok(relative) = file.strip_prefix(submission) else { return false };
    let is_unlikely = relative.iter().any(|name| UNLIKELY.iter().any(|unlikely| name == *unlikely));
    is_unlikely
        || relative.with_extension("").iter().any(|name| names_tests(&name.to_string_lossy()))
}

/// Whether the name's first or last word is one of [`TEST_WORDS`].
fn names_tests(name: &str) -> bool {
    // A capital starts a word too, as in `SeatsTest`.
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    [words.first(), words.last()].into_iter().flatten().any(|word| TEST_WORDS.contains(word))
}

pub(super) fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

pub(super) fn with_extension(files: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    files.iter().filter(|file| has_extension(file, extensions)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_and_build_output_are_set_aside_by_whole_words() {
        let is_aside = |name: &str| is_set_aside(&Path::new("tests").join(name), "tests".as_ref());
        for name in [
            "test_seats.py",
            "seats_test.c",
            "seats.spec.js",
            "SeatsTest.java",
            "TestSeats.java",
            "src/test/java/Seats.java",
            "Seats.Tests/UnitTest1.cs",
            "__tests__/a.js",
            "out/production/Main.java",
        ] {
            assert!(is_aside(name), "{name}");
        }
        for name in ["latest.py", "Contest.java", "Tester.java", "src/output.c", "binary/a.py"] {
            assert!(!is_aside(name), "{name}");
        }
    }
}
