//! Builds one Rust program with Cargo or `rustc`, and tells whether a failure is the fault of the code
//! or of this machine.
//!
//! The caller gives the command as a [`Target`]. It runs in *the copy*, a temporary copy of the
//! submission; the files as they were handed in are the *originals*.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::NotRun;
use crate::language::candidate::Candidate;
use crate::language::compiler::{BuildOutput, MAX_RETRIES, files_read};
use crate::language::files::{has_extension, own_files, with_extension};
use crate::language::submission::Submission;

const NEEDS_NEWER: &str = "it needs a newer Rust; install it with `rustup update`";
const NEEDS_CRATES: &str = "it uses crates that Cargo does not have and cannot fetch; \
                            in a class nothing is fetched, so run `cargo fetch` on it first";
/// What Cargo prints when the machine cannot build a package, and what to do about it.
const MACHINE_FAULTS: [(&str, &str); 6] = [
    ("requires rustc", NEEDS_NEWER),
    ("feature `edition20", NEEDS_NEWER),
    ("--offline", NEEDS_CRATES),
    ("failed to download", NEEDS_CRATES),
    ("failed to get `", NEEDS_CRATES),
    ("failed to query replaced source", NEEDS_CRATES),
];
/// With one of these in the output, the code is at fault, whatever else is printed. A student's code
/// can make the compiler print any of [`MACHINE_FAULTS`], but one of these is then added.
const CODE_FAULTS: [&str; 3] = ["could not compile", "custom build command", "aborting due to"];

/// How to build one program in the copy.
pub(super) struct Target {
    /// The original of its main file.
    pub(super) source: PathBuf,
    pub(super) command: Vec<OsString>,
    /// The folder that the compiler's paths start from.
    pub(super) root: PathBuf,
    /// Where the program will be, or `None` if Cargo is to say that.
    pub(super) program: Option<PathBuf>,
}

/// Builds the program, and returns it ready to run.
pub(super) fn compile(submission: &Submission, target: &Target) -> Result<Candidate, NotRun> {
    let scratch = submission.scratch;
    let output = build_with_retries(submission, target)?;
    let program = target.program.clone().or_else(|| program_of_cargo(&output));
    let program = program.ok_or_else(|| NotRun::does_not_build("it makes no program".into()))?;
    // The compiler lists what it has read in a `.d` file. What is not code has been compiled in, as by
    // `include_str!`. It may be the puzzle input, so such a program is built again for each input.
    let files = files_read(&program.with_extension("d"), scratch);
    let data = files.iter().filter(|file| !has_extension(file, &["rs", "toml"]));
    let mut candidate = submission.candidate(&target.source, vec![program.into()]);
    candidate.embedded =
        data.filter_map(|file| scratch.original_of(&target.root.join(file))).collect();
    if !candidate.embedded.is_empty() {
        candidate.rebuild = target.command.clone();
    }
    Ok(candidate)
}

/// Runs the command until it succeeds, for as long as each failure names missing files to supply.
fn build_with_retries(submission: &Submission, target: &Target) -> Result<BuildOutput, NotRun> {
    let mut retries = 0;
    loop {
        let mut command = Command::new(&target.command[0]);
        command.args(&target.command[1..]);
        let output = submission.execute(command)?;
        if output.succeeded {
            return Ok(output);
        }
        if retries == MAX_RETRIES || !add_missing_files(submission, target, &output)? {
            return Err(why_not_built(submission, &output));
        }
        retries += 1;
    }
}

/// Where Cargo says that it has put the program, which depends on its settings.
fn program_of_cargo(output: &BuildOutput) -> Option<PathBuf> {
    let mut messages = output.stdout.lines().rev().flat_map(str::parse::<Value>);
    messages.find_map(|message| message["executable"].as_str().map(PathBuf::from))
}

/// Supplies the files that the compiler could not find, and tells whether there were any. An input
/// that is compiled in is often not handed in, and a module's file may differ in letter case.
fn add_missing_files(
    submission: &Submission,
    target: &Target,
    output: &BuildOutput,
) -> Result<bool, NotRun> {
    let scratch = submission.scratch;
    let original = |name| scratch.original_of(&target.root.join(name));
    let mut has_added = false;
    // For a missing module, the compiler advises: `create file "src/grid.rs"`.
    for module in output.between("create file \"", "\"").filter_map(original) {
        has_added |= submission.copy_ignoring_letter_case(&module)?;
    }
    for data in output.between("error: couldn't read `", "`: ").filter_map(original) {
        let is_absent = scratch.copy_of(&data).symlink_metadata().is_err();
        if is_absent {
            add_to_copy(submission, &data)?;
            has_added = true;
        }
    }
    Ok(has_added)
}

/// Adds the code and the manifests in and below `folder` to the copy.
pub(super) fn copy_sources(submission: &Submission, folder: &Path) -> Result<(), NotRun> {
    let sources = with_extension(&own_files(folder), &["rs", "toml", "lock"]);
    sources.iter().try_for_each(|source| add_to_copy(submission, source))
}

/// Adds a file to the copy, unless it is there. It is left empty if the original cannot be read. For a
/// student it is always empty, since their code could name any of the teacher's files.
fn add_to_copy(submission: &Submission, original: &Path) -> Result<(), NotRun> {
    let copy = submission.scratch.copy_of(original);
    if copy.exists() {
        return Ok(());
    }
    let contents = if submission.is_student_work() {
        Vec::new()
    } else {
        fs::read(original).unwrap_or_default()
    };
    submission.scratch.put(&copy, Some(&contents))
}

/// Blames the toolchain if the output shows that it lacks something, and the code otherwise.
pub(super) fn why_not_built(submission: &Submission, output: &BuildOutput) -> NotRun {
    let says = |words: &str| output.messages().any(|line| line.contains(words));
    if output.error(submission.scratch).starts_with("error[E0658]") {
        // E0658 is the use of an unstable feature, which a newer compiler may have made stable.
        return NotRun::Toolchain(NEEDS_NEWER.into());
    }
    match MACHINE_FAULTS.iter().find(|(sign, _)| says(sign)) {
        Some(&(_, advice)) if !CODE_FAULTS.into_iter().any(says) => {
            NotRun::Toolchain(advice.into())
        }
        _ => output.failure(submission.scratch),
    }
}
