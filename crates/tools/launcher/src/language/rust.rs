//! Rust. Cargo lists a package's programs, and a file outside a package goes to `rustc`.
//!
//! All is built in the scratch copy, because Cargo writes a lock file, and because a program that
//! has its input compiled in is built again for each case.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use super::candidate::Candidate;
use super::compiler::{BuildOutput, files_read};
use super::files::{has_extension, own_files, with_extension};
use super::submission::{Language, Submission};
use super::toolchains::find_tool;
use crate::NotRun;

pub(super) const RUST: Language =
    Language { name: "Rust", extensions: &["rs"], can_call: false, build };

const ADVICE: &str = "Rust programs need `cargo` and `rustc`; install them with rustup";
const MANIFEST: &str = "Cargo.toml";
/// A file alone does not say which of these it is written for.
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];
/// What Cargo prints when the machine cannot build a package, and what to do about it.
const MACHINE_FAULTS: [(&str, &str); 5] = [
    ("requires rustc", "it needs a newer Rust; install it with `rustup update`"),
    ("feature `edition20", "it needs a newer Rust; install it with `rustup update`"),
    ("failed to download", "Cargo could not download the crates that it uses"),
    ("failed to query replaced source", "Cargo could not download the crates that it uses"),
    ("linker `cc` not found", "Rust programs need a linker; install gcc or clang"),
];

/// How to build one program in the scratch copy.
struct Target {
    /// The original of its main file.
    source: PathBuf,
    command: Vec<OsString>,
    /// The folder that the compiler's paths start from.
    root: PathBuf,
    program: PathBuf,
}

fn build(submission: &Submission, mains: &[PathBuf]) -> Result<Vec<Candidate>, NotRun> {
    let mut results = Vec::new();
    for manifest in manifests(submission) {
        match cargo_targets(submission, &manifest) {
            Ok(targets) => results.extend(targets.iter().map(|target| compile(submission, target))),
            // A package above a file that was named may have nothing to do with it.
            Err(NotRun::DoesNotBuild(_)) if submission.has_neighbours() => {}
            Err(reason) => results.push(Err(reason)),
        }
    }
    if results.is_empty() {
        if submission.has_neighbours() {
            copy_sources(submission, &submission.scratch.home)?;
        }
        results.extend(mains.iter().filter_map(|main| compile_alone(submission, main).transpose()));
    }
    let (candidates, mut reasons): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    if !candidates.is_empty() {
        return Ok(candidates.into_iter().unique_by(|found| found.source.clone()).collect());
    }
    reasons.push(NotRun::NeedsPerson("there is no main function".into()));
    Err(reasons.remove(0))
}

/// The manifests in the submission, or the nearest one above a file that was named.
fn manifests(submission: &Submission) -> Vec<PathBuf> {
    if submission.has_neighbours() {
        let mut above = submission.path.ancestors().map(|folder| folder.join(MANIFEST));
        return above.find(|manifest| manifest.is_file()).into_iter().collect();
    }
    submission.files.iter().filter(|file| file.ends_with(MANIFEST)).cloned().collect()
}

/// The programs of the package that `manifest` describes, as far as they are in the submission.
fn cargo_targets(submission: &Submission, manifest: &Path) -> Result<Vec<Target>, NotRun> {
    let scratch = submission.scratch;
    if !submission.is_class {
        copy_workspace(submission, manifest)?;
    }
    let manifest = scratch.copy_of(manifest);
    let metadata = metadata(submission, &manifest)?;
    let package =
        list(&metadata["packages"]).find(|package| path(&package["manifest_path"]) == manifest);
    let Some(package) = package else { return Ok(Vec::new()) };

    let output = submission.build_folder("cargo")?;
    let mut targets = Vec::new();
    for target in list(&package["targets"]).filter(|target| target["kind"][0] == "bin") {
        let Some(source) = submission.scratch.original_of(path(&target["src_path"])) else {
            continue;
        };
        let is_default =
            package["default_run"].is_null() || package["default_run"] == target["name"];
        if source != submission.path && !(is_default && source.starts_with(submission.path)) {
            continue;
        }
        let name = target["name"].as_str().unwrap_or_default();
        let mut command = vec![find_tool(&["cargo"], ADVICE)?.into(), "build".into()];
        // This is the profile of `cargo run`, with its checks for overflow, but optimised.
        let profile = ["--config=profile.dev.opt-level=2", "--config=profile.dev.debug=false"];
        command.extend(profile.into_iter().chain(["--quiet", "--bin", name]).map(OsString::from));
        command.extend(["--manifest-path".into(), manifest.clone().into()]);
        // Two packages may each have a program of this name.
        let output = output.join(package["name"].as_str().unwrap_or_default());
        command.extend(["--target-dir".into(), output.clone().into()]);
        let program = output.join("debug").join(name).with_extension(EXE_EXTENSION);
        targets.push(Target {
            source,
            command,
            root: path(&metadata["workspace_root"]).into(),
            program,
        });
    }
    Ok(targets)
}

/// Copies the sources of the workspace that a package is in, and of the packages that it names by path.
fn copy_workspace(submission: &Submission, manifest: &Path) -> Result<(), NotRun> {
    copy_sources(submission, manifest.parent().unwrap_or(manifest))?;
    // A package that was put below a stranger's workspace is refused there, but builds in the copy.
    let Ok(metadata) = metadata(submission, manifest) else { return Ok(()) };
    copy_sources(submission, path(&metadata["workspace_root"]))?;
    let dependencies =
        list(&metadata["packages"]).flat_map(|package| list(&package["dependencies"]));
    for folder in dependencies.filter_map(|dependency| dependency["path"].as_str()).unique() {
        copy_sources(submission, folder.as_ref())?;
    }
    Ok(())
}

fn copy_sources(submission: &Submission, folder: &Path) -> Result<(), NotRun> {
    let sources = with_extension(&own_files(folder), &["rs", "toml", "lock"]);
    sources.iter().try_for_each(|source| add_to_copy(submission, source))
}

/// Copies a file if the copy lacks it. If there is no original, it is empty.
fn add_to_copy(submission: &Submission, original: &Path) -> Result<(), NotRun> {
    let copy = submission.scratch.copy_of(original);
    if copy.exists() {
        return Ok(());
    }
    let contents = fs::read(original).ok().filter(|_| !submission.is_class).unwrap_or_default();
    submission.scratch.put(&copy, Some(&contents)).map_err(NotRun::cannot_write)
}

fn metadata(submission: &Submission, manifest: &Path) -> Result<Value, NotRun> {
    let mut cargo = Command::new(find_tool(&["cargo"], ADVICE)?);
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest);
    let output = submission.execute(cargo)?;
    serde_json::from_str(&output.stdout).map_err(|_| why_not_built(submission, &output))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn path(value: &Value) -> &Path {
    value.as_str().unwrap_or_default().as_ref()
}

/// Builds a file that is in no package. It gives `None` for a module, which has no `main`.
fn compile_alone(submission: &Submission, source: &Path) -> Result<Option<Candidate>, NotRun> {
    let root = submission.build_folder("rustc")?;
    let folder = tempfile::tempdir_in(&root).map_err(NotRun::cannot_write)?.keep();
    let mut first_failure = None;
    for edition in EDITIONS {
        let mut command: Vec<OsString> = vec![find_tool(&["rustc"], ADVICE)?.into()];
        let options = ["--crate-name=program", "-Copt-level=2", "-Cdebug-assertions=on"];
        command.extend(options.map(OsString::from));
        command.extend(["--emit=link,dep-info", "--edition", edition].map(OsString::from));
        command.extend(["--out-dir".into(), folder.clone().into()]);
        command.push(submission.scratch.copy_of(source).into());
        let program = folder.join("program").with_extension(EXE_EXTENSION);
        match compile(
            submission,
            &Target { source: source.into(), command, root: root.clone(), program },
        ) {
            Err(NotRun::DoesNotBuild(error)) if error.contains("error[E0601]") => return Ok(None),
            Err(failure @ NotRun::DoesNotBuild(_)) => first_failure.get_or_insert(failure),
            result => return result.map(Some),
        };
    }
    first_failure.map_or(Ok(None), Err)
}

fn compile(submission: &Submission, target: &Target) -> Result<Candidate, NotRun> {
    loop {
        let mut command = Command::new(&target.command[0]);
        command.args(&target.command[1..]);
        let output = submission.execute(command)?;
        if output.succeeded {
            break;
        }
        // An input that is compiled in is often not handed in.
        let missing = unreadable_file(&output)
            .and_then(|name| submission.scratch.original_of(&target.root.join(name)));
        match missing.filter(|original| !submission.scratch.copy_of(original).exists()) {
            Some(original) => add_to_copy(submission, &original)?,
            None => return Err(why_not_built(submission, &output)),
        }
    }
    let mut candidate = submission.candidate(&target.source, vec![target.program.clone().into()]);
    let files = files_read(&target.program.with_extension("d"));
    let data = files.iter().filter(|file| !has_extension(file, &["rs", "toml"]));
    candidate.embedded =
        data.filter_map(|file| submission.scratch.original_of(&target.root.join(file))).collect();
    if !candidate.embedded.is_empty() {
        candidate.rebuild = target.command.clone();
    }
    Ok(candidate)
}

fn unreadable_file(output: &BuildOutput) -> Option<&str> {
    let (_, rest) = output.stderr.split_once("error: couldn't read `")?;
    Some(rest.split_once("`: ")?.0)
}

fn why_not_built(submission: &Submission, output: &BuildOutput) -> NotRun {
    match MACHINE_FAULTS.iter().find(|(sign, _)| output.stderr.contains(sign)) {
        Some(&(_, advice)) => NotRun::Toolchain(advice.into()),
        None => output.failure(submission.scratch),
    }
}
