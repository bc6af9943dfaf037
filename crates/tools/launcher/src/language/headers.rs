//! Handles the headers of a C or C++ program, which is built without its own build system.
//!
//! [`options`] tells the compiler where to look for them. If one is [`missing`],
//! [`add_other_spelling`] tries to supply it, and [`why_missing`] tells whether the program is to
//! blame. [`sources_of`] finds the source files that belong to the headers.
//!
//! A student's work is compiled in a temporary copy, and may use only its own files. The user's own
//! program is compiled where it is, and may use the files around it too.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::compiler::BuildOutput;
use super::files::{has_extension, with_extension};
use super::submission::Submission;
use crate::NotRun;
use crate::scratch::paths::{children, real_path, resolve};

pub(super) const EXTENSIONS: &[&str] = &["h", "hpp", "hh", "hxx"];
/// Standard headers that a compiler of a few years ago lacks.
const NEW_HEADERS: &[&str] = &[
    "expected",
    "flat_map",
    "flat_set",
    "format",
    "generator",
    "mdspan",
    "print",
    "stdbit.h",
    "stdckdint.h",
];
/// The headers that only Windows has, and that students use.
const WINDOWS_HEADERS: &[&str] = &["conio.h", "direct.h", "io.h", "tchar.h", "windows.h"];
/// The files in which build systems are told where headers and libraries are.
const BUILD_FILES: &[&str] = &["CMakeLists.txt", "Makefile", "makefile", "meson.build"];

/// The `-idirafter` options that make the compiler search each of the submission's folders that has a
/// header in or below it. These folders are searched after the system's.
pub(super) fn options(submission: &Submission) -> Vec<PathBuf> {
    let original_folder = &submission.scratch.original_folder;
    let headers = with_extension(&submission.files, EXTENSIONS);
    let above_headers = headers.iter().flat_map(|header| header.ancestors().skip(1));
    let mut folders = above_headers
        .filter(|folder| folder.starts_with(original_folder))
        .map(PathBuf::from)
        .collect_vec();
    if submission.may_use_sibling_files() {
        // The user has named a single file, so its headers are looked for in the usual places nearby.
        folders.extend([
            original_folder.clone(),
            original_folder.join("include"),
            original_folder.with_file_name("include"),
        ]);
    }
    // A student's sources are compiled in the copy, so the copied headers are used. Otherwise a header
    // could be included twice, as the original and as the copy.
    let mut folders = folders.iter().map(|folder| submission.path_for_build(folder)).collect_vec();
    folders.push(other_spellings_folder(submission));
    folders.into_iter().unique().flat_map(|folder| ["-idirafter".into(), folder]).collect()
}

/// The folder in which [`add_other_spelling`] puts its headers. It is nested several levels deep, so
/// that a name such as `../../Rules.h` still leads into the build folder.
fn other_spellings_folder(submission: &Submission) -> PathBuf {
    submission.scratch.build_folder().join("headers/in/other/spellings")
}

/// The header that the compiler has not found, in the words of GCC or of Clang.
pub(super) fn missing(output: &BuildOutput) -> Option<&str> {
    // Only a `fatal error: ` counts. A program can print any text after a plain `error: `, with
    // `#error`.
    let mut errors = output.messages().filter_map(|line| line.split_once("error: "));
    let (_, error) = errors.find(|(before, _)| before.ends_with(": fatal "))?;
    let of_gcc = error.strip_suffix(": No such file or directory");
    let of_clang = || error.strip_prefix('\'')?.strip_suffix("' file not found");
    of_gcc.or_else(of_clang)
}

/// Makes a name such as `Lib\Rules.h` lead to `lib/rules.h`, as it does on Windows, by writing a
/// header of that name which includes the real one. It returns whether it has written one, in which
/// case the caller should compile again.
pub(super) fn add_other_spelling(submission: &Submission, name: &str) -> Result<bool, NotRun> {
    let scratch = submission.scratch;
    let real_header = match submission.namesake(name) {
        Some(file) => format!("\"{}\"", submission.path_for_build(&file).display()),
        // The submission has no such file, so `Math.h` may mean the system's `math.h`.
        None if name != name.to_ascii_lowercase() => format!("<{}>", name.to_ascii_lowercase()),
        None => return Ok(false),
    };
    let folder = scratch.make_folder(&other_spellings_folder(submission))?;
    let Some(path) = resolve(&folder, name.as_ref()) else { return Ok(false) };
    // A name with enough `..` leads out of the temporary folder. A header that exists has been written
    // by an earlier try, and has not helped.
    if !path.starts_with(&scratch.root) || path.exists() {
        return Ok(false);
    }
    scratch.put(&path, Some(format!("#include {real_header}\n").as_bytes()))?;
    Ok(true)
}

/// Why a header may be missing through no fault of the program's, or `None` if no reason is known.
pub(super) fn why_missing(submission: &Submission, name: &str) -> Option<NotRun> {
    if NEW_HEADERS.contains(&name) {
        let advice = format!("the compiler is too old for <{name}>; install a newer one");
        return Some(NotRun::Toolchain(advice));
    }
    if WINDOWS_HEADERS.contains(&&*name.to_ascii_lowercase()) {
        return Some(NotRun::BuildsElsewhere(format!(
            "it includes {name}, which only Windows has"
        )));
    }
    advise_build_command(submission, &format!("it includes {name}, which is not beside it"))
}

/// Advice on `--build`, if the program has a build system that may find what is missing. `lacks` starts
/// the message, and says what that is.
pub(super) fn advise_build_command(submission: &Submission, lacks: &str) -> Option<NotRun> {
    let mut nearby = submission.files.clone();
    if !submission.is_student_work() {
        // A build file is often one level up, beside `src`.
        let original_folder = submission.scratch.original_folder.as_path();
        nearby.extend(
            [original_folder].into_iter().chain(original_folder.parent()).flat_map(children),
        );
    }
    let is_build_file = |file: &&PathBuf| {
        BUILD_FILES.iter().any(|name| file.ends_with(name)) || has_extension(file, &["vcxproj"])
    };
    let build_file = nearby.iter().find(is_build_file)?.file_name()?.display();
    Some(NotRun::BuildsElsewhere(format!(
        "{lacks}, though its {build_file} may say where that is; \
         to use that, give its commands with `--build 'COMMAND' -- PROGRAM`"
    )))
}

/// The source files with the same stem as one of the `included` files, such as `grid.c` for `grid.h`.
/// If the user has named a single file, these are the only sources near it that surely belong to it.
pub(super) fn sources_of(
    submission: &Submission,
    included: &[PathBuf],
    extensions: &[&str],
) -> Vec<PathBuf> {
    let mut nearby = submission.files.clone();
    if submission.may_use_sibling_files() {
        let folders = included.iter().filter_map(|header| header.parent()).unique();
        nearby.extend(
            folders.chain([submission.scratch.original_folder.as_path()]).flat_map(children),
        );
    }
    let stems = included.iter().filter_map(|header| header.file_stem()).collect_vec();
    let is_named_alike = |source: &Path| {
        source
            .file_stem()
            .is_some_and(|own| stems.iter().any(|stem| own.eq_ignore_ascii_case(stem)))
    };
    let sources = with_extension(&nearby, extensions).into_iter();
    let sources = sources.filter(|source| is_named_alike(source));
    // A header's folder may be spelt with `..`, and one source must not be compiled twice.
    sources
        .filter_map(|source| Some(real_path(source.parent()?).ok()?.join(source.file_name()?)))
        .collect()
}
