//! Builds a Rust submission, and makes a [`Candidate`], a program that is ready to run, of each binary.
//! Cargo lists a package's binaries. If there are none, each file goes to `rustc` by itself.
//!
//! All is built in a temporary copy of the submission, because Cargo writes a lock file, and because a
//! program that has its input compiled in is built again for each input.

mod cargo;
mod target;

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::candidate::Candidate;
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;
use cargo::{cargo_targets, compile_package, manifests};
use target::{Target, compile, copy_sources};

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc", "cargo"],
    // The sample has a library too, since building one asks more of the toolchain than a program
    // does.
    sample: &[
        (MANIFEST, "[package]\nname = 'sample'\nversion = '0.1.0'\nedition = '2021'\n[workspace]"),
        ("src/lib.rs", ""),
        ("src/main.rs", "fn main() {}"),
    ],
    can_call: false,
    build,
};

const ADVICE: &str = "Rust programs need `cargo` and `rustc`; install them with rustup";
const MANIFEST: &str = "Cargo.toml";
/// A file outside a package does not say which edition it is written for, so these are tried in turn.
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];

/// Returns the programs that build, or the first failure if none does. `mains` are the files to try if
/// no package has a program.
fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let mut results = compile_packages(submission);
    if results.is_empty() {
        // The file's modules may lie beside it.
        if submission.may_use_sibling_files() {
            copy_sources(submission, &submission.scratch.original_folder)?;
        }
        for (number, main) in mains.iter().enumerate() {
            results.extend(compile_alone(submission, number, main).transpose());
        }
    }
    let (candidates, failures): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    if !candidates.is_empty() {
        return Ok(candidates.into_iter().unique_by(|found| found.source.clone()).collect());
    }
    let first_failure = failures.into_iter().next();
    Err(first_failure.unwrap_or_else(|| NotRun::NeedsPerson("there is no main function".into())))
}

/// The result of building each program of each Cargo package.
fn compile_packages(submission: &Submission) -> Vec<Result<Candidate, NotRun>> {
    let mut results = Vec::new();
    for manifest in manifests(submission) {
        match cargo_targets(submission, &manifest) {
            Ok(targets) => {
                for target in targets {
                    results.push(compile_package(submission, target, &manifest));
                }
            }
            // If the user has named a single file, a broken package above it may have nothing to do
            // with it.
            Err(NotRun::DoesNotBuild(_)) if submission.may_use_sibling_files() => {}
            Err(reason) => results.push(Err(reason)),
        }
    }
    results
}

/// Builds a file that is in no package. It gives `None` for a module, which has no `main`. `number`
/// gives each file's output a folder of its own.
fn compile_alone(
    submission: &Submission,
    number: usize,
    source: &Path,
) -> Result<Option<Candidate>, NotRun> {
    let root = submission.build_folder("rustc")?;
    let folder = submission.scratch.make_folder(&root.join(number.to_string()))?;
    let mut first_failure = None;
    for edition in EDITIONS {
        let mut command: Vec<OsString> = vec![find_tool(&["rustc"], ADVICE)?.into()];
        let options = ["--crate-name=program", "-Copt-level=2", "-Cdebug-assertions=on"];
        command.extend(options.map(OsString::from));
        command.extend(["--emit=link,dep-info", "--edition", edition].map(OsString::from));
        command.extend(["--out-dir".into(), folder.clone().into()]);
        command.push(submission.scratch.copy_of(source).into());
        let program = Some(folder.join("program").with_extension(EXE_EXTENSION));
        let target = Target { source: source.into(), command, root: root.clone(), program };
        match compile(submission, &target) {
            // E0601 says that there is no `main` function.
            Err(NotRun::DoesNotBuild(build)) if build.error.contains("error[E0601]") => {
                return Ok(None);
            }
            Err(failure @ NotRun::DoesNotBuild(_)) => first_failure.get_or_insert(failure),
            result => return result.map(Some),
        };
    }
    first_failure.map_or(Ok(None), Err)
}
