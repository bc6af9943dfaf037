//! Right and wrong programs to grade, as shell scripts.
//!
//! They ask the runner for their answers. The sandbox hides that from a class, which therefore has
//! to be graded with `--no-sandbox`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::test_folder::{RUNNER, TestFolder};

/// The start of a command that prints day 11's right answers for the file named next.
pub(crate) const RIGHT: &str = concat!("'", env!("CARGO_BIN_EXE_runner"), "' 11 --quiet");

/// A command that gives part 1 of its standard input as a program with this mistake does.
pub(crate) fn mistaken(day: u8, name: &str) -> String {
    format!("'{RUNNER}' why {day} - --part 1 | sed -n 's/^{name} *\\([0-9]*\\).*/\\1/p'")
}

pub(crate) fn write_executable(folder: &TestFolder, name: &str, text: &str) {
    folder.write(name, text);
    fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// The programs of the manual's examples: a right one, a mistaken one, and one that crashes on a
/// narrow hall.
pub(crate) fn write_class(folder: &TestFolder) {
    let right = format!("{RIGHT} - --part 1");
    let fragile = format!(
        "cat > hall; grep -q '[L.#][L.#][L.#]' hall || {{ echo too narrow >&2; exit 1; }}; {right} < hall"
    );
    for (number, script) in (1..).zip([right, mistaken(11, "limit-too-high"), fragile]) {
        write_executable(
            folder,
            &format!("class/0{number}/solve"),
            &format!("#!/bin/sh\n{script}"),
        );
    }
}
