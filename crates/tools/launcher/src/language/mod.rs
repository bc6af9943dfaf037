//! Finds the program among a submission's files, and builds it.
//!
//! 1. `files` gathers the student's own files, and sets tests and build output aside.
//! 2. Each language that has any of them asks its compiler or runtime where a program could start,
//!    and builds those places. No source text is searched here.
//! 3. If a build fails, `check` makes sure that the toolchain itself works.
//! 4. Each place that builds is a [`Candidate`]. The caller chooses among them by running them.
//!
//! A language is one module, with a [`Language`] in it that is listed in [`LANGUAGES`].

mod c;
mod candidate;
pub(crate) mod check;
mod compiler;
mod csharp;
mod driver;
mod files;
mod headers;
mod java;
mod javascript;
mod python;
mod rust;
mod submission;
mod toolchains;

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::NotRun;
use crate::process::Supervisor;
use crate::scratch::Scratch;
pub(crate) use candidate::Candidate;
pub(crate) use compiler::run_build;
pub(crate) use files::own_files;
use files::{has_extension, is_set_aside};
use submission::{Language, Submission};
pub(crate) use toolchains::Toolchains;

const LANGUAGES: [Language; 6] =
    [python::PYTHON, javascript::JAVASCRIPT, java::JAVA, c::C, csharp::CSHARP, rust::RUST];

const ARCHIVES: &[&str] = &["zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar", "jar"];
const OTHER_LANGUAGES: &str =
    "for another language, give its commands with `--build 'COMMAND' -- PROGRAM`";

/// Builds the submission that `scratch` has a copy of, and returns at least one candidate. Helpers,
/// whose code another candidate uses, come last. `function` names the one function to grade, if it is
/// not the whole program.
pub(crate) fn build(
    scratch: &Scratch,
    function: Option<&str>,
    toolchains: &Toolchains,
    supervisor: &Supervisor,
) -> Result<Vec<Candidate>, NotRun> {
    let files = own_files(&scratch.submission);
    let submission = Submission { files, function, scratch, toolchains, supervisor };
    let (set_aside, likely): (Vec<_>, Vec<_>) =
        submission.files.iter().cloned().partition(|file| is_set_aside(file, submission.path()));

    let mut languages = languages_of(&likely);
    if languages.is_empty() {
        return build_all(&submission, &languages_of(&set_aside), &set_aside);
    }
    match build_all(&submission, &languages, &likely) {
        // If the likely files hold no program, the tests and build output are tried. Some students
        // put their `main` in a class with a name such as `SeatsTest`.
        Err(reason @ (NotRun::NoFunction(_) | NotRun::NeedsPerson(_))) => {
            languages.retain(|language| !language.sources(&set_aside).is_empty());
            match build_all(&submission, &languages, &set_aside) {
                Err(stop @ (NotRun::Interrupted | NotRun::Shortage(_))) => Err(stop),
                // The first reason says more, since it is about the likely files.
                Err(_) => Err(reason),
                Ok(candidates) => Ok(candidates),
            }
        }
        result => result,
    }
}

/// Whether the file is code in one of the languages.
pub(crate) fn is_source(file: &Path) -> bool {
    let extensions = LANGUAGES.iter().map(|language| language.extensions);
    extensions.chain([headers::EXTENSIONS]).any(|extensions| has_extension(file, extensions))
}

/// The languages that the files are in. The one with the most code is first.
fn languages_of(files: &[PathBuf]) -> Vec<&'static Language> {
    let bytes_in = |language: &Language| -> u64 {
        language.sources(files).iter().flat_map(|file| file.metadata()).map(|file| file.len()).sum()
    };
    let present = LANGUAGES.iter().filter(|language| !language.sources(files).is_empty());
    present.sorted_by_cached_key(|language| Reverse(bytes_in(language))).collect()
}

/// Builds the candidates that start in `files`, in each of the languages. The first language is the one
/// with the most code.
fn build_all(
    submission: &Submission,
    languages: &[&Language],
    files: &[PathBuf],
) -> Result<Vec<Candidate>, NotRun> {
    let (mut candidates, mut reasons) = (Vec::new(), Vec::new());
    for (position, language) in languages.iter().enumerate() {
        let result = if submission.function.is_some() && !language.can_call {
            Err(cannot_call(language))
        } else {
            let built = (language.build)(submission, &language.sources(files));
            built.map_err(|reason| explain(reason, language, submission))
        };
        let must_build = position == 0 && submission.function.is_none();
        match result {
            Ok(found) => candidates.extend(found),
            Err(stop @ (NotRun::Interrupted | NotRun::Shortage(_))) => return Err(stop),
            // If the language with the most code does not build, the search stops. Otherwise a stray
            // script in another language would be graded in its place. A function is known by its name,
            // so the search for one goes on.
            Err(
                reason @ (NotRun::DoesNotBuild(_)
                | NotRun::Toolchain(_)
                | NotRun::BuildsElsewhere(_)),
            ) if must_build => {
                return Err(reason);
            }
            Err(reason) => reasons.push(reason),
        }
    }
    if !candidates.is_empty() {
        candidates.sort_by_key(|candidate| candidate.is_helper);
        return Ok(candidates);
    }
    // `NeedsPerson` mostly says that a language has no program, so any other reason is preferred.
    let most_telling =
        reasons.into_iter().find_or_first(|reason| !matches!(reason, NotRun::NeedsPerson(_)));
    Err(most_telling.unwrap_or_else(|| no_program(submission)))
}

/// Looks for a cause of a failed build outside the code: a file in UTF-16, or a broken toolchain. If
/// there is none, it adds the toolchain's version to the error, since an old one may be the cause.
fn explain(reason: NotRun, language: &Language, submission: &Submission) -> NotRun {
    let NotRun::DoesNotBuild(mut build) = reason else { return reason };
    for file in submission.files_in_reach() {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_involved = file == submission.path() || build.error.contains(&*name);
        if is_involved && !file.is_symlink() && is_unreadable_utf16(&file) {
            let fault = format!("{name} is saved as UTF-16, which its compiler cannot read");
            return NotRun::BuildsElsewhere(format!("{fault}, so it has to be saved as UTF-8"));
        }
    }
    match check::language(language, submission.toolchains, submission.supervisor) {
        Ok(name_and_version) => build.toolchain = name_and_version,
        Err(fault) => return fault,
    }
    NotRun::DoesNotBuild(build)
}

/// Whether the file starts with the byte-order mark of UTF-16. It is false for C#, whose compiler is
/// the only one that reads UTF-16.
fn is_unreadable_utf16(file: &Path) -> bool {
    let mut start = [0; 2];
    File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(start, [0xff, 0xfe] | [0xfe, 0xff])
        && !has_extension(file, csharp::CSHARP.extensions)
}

fn cannot_call(language: &Language) -> NotRun {
    let callable =
        LANGUAGES.iter().filter(|other| other.can_call).map(|other| other.name).join(", ");
    NotRun::NeedsPerson(format!(
        "a function cannot be called in {}; --call is for {callable}",
        language.name
    ))
}

fn no_program(submission: &Submission) -> NotRun {
    if submission.files.iter().any(|file| has_extension(file, ARCHIVES)) {
        return NotRun::NeedsPerson("it is packed in an archive; unpack it first".into());
    }
    let known = LANGUAGES.iter().map(|language| language.name).join(", ");
    NotRun::NeedsPerson(format!("found no program in {known}; {OTHER_LANGUAGES}"))
}
