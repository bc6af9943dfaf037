//! Tells which files and folders are never a part of somebody's own work, such as `.git` or
//! `target`. The grader passes over them when it copies a submission or looks for its program.

use std::path::Path;

/// The folders that Python makes in a virtual environment. Only these are left out, and not the whole
/// environment, since some people keep their project in it.
const ENVIRONMENT_PARTS: [&str; 7] = ["bin", "scripts", "lib", "lib64", "include", "share", "etc"];

/// Whether the name is one that people don't see, or that macOS adds to an archive.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// Whether it is a build cache or a part of a Python environment, which a tool can make again.
/// The path may be one in a zip, so the caller says whether a file `exists`.
pub(crate) fn is_generated(path: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let is_environment = |folder: &Path| exists(&folder.join("pyvenv.cfg"));
    let name = path.file_name().unwrap_or_default();
    let has_part_name = ENVIRONMENT_PARTS.iter().any(|part| name.eq_ignore_ascii_case(part));
    if has_part_name && path.parent().is_some_and(is_environment) {
        return true;
    }
    // Tools mark their caches with this file. Some mark a whole environment too.
    exists(&path.join("CACHEDIR.TAG")) && !is_environment(path)
}

/// Whether this is a hidden or generated folder, which is not copied. Such folders are large, and
/// hold no program's input.
pub(crate) fn is_left_out(path: &Path) -> bool {
    // Node.js packages keep code in hidden folders.
    let is_package = path.components().any(|part| part.as_os_str() == "node_modules");
    let is_hidden_outside_packages = is_hidden(path) && !is_package;
    path.is_dir() && (is_generated(path, Path::exists) || is_hidden_outside_packages)
}
